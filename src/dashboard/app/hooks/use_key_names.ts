import { useSession } from "../session.ts";
import { CALM_MS, useQuery } from "./use_query.ts";

/** The owners of tasks and spend that are no API key. */
const OTHER_OWNERS = [["", "No key"], ["operator", "OMNIROUTE_API_KEY"], [
  "login",
  "Dashboard login",
]] as const;

/** Gives the name of whoever owns a decision or some spend. */
export function useKeyNames(): (id: string, otherwise?: string | null) => string {
  const { api } = useSession();
  const { data = new Map<string, string>(OTHER_OWNERS) } = useQuery(CALM_MS, [], async () => {
    const [live, revoked] = await Promise.all([
      api.listKeys(),
      api.listKeys({ query: { revoked: "true" } }),
    ]);
    return new Map<string, string>([
      ...OTHER_OWNERS,
      ...live.keys.map(({ id, name }) => [id, name] as const),
      ...revoked.keys.map(({ id, name }) => [id, `${name} (revoked)`] as const),
    ]);
  });
  return (id, otherwise) => data.get(id) ?? otherwise ?? `…${id.slice(-6)}`;
}
