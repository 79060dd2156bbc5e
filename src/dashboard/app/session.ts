import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Client, Schemas } from "./client.ts";

/** What every page is given once the operator is in. */
export interface Session extends Client {
  auth: Schemas["AuthStatus"];
  /** From the link that start-up prints. */
  setupToken: string | undefined;
  /** Reads `auth` again. */
  recheck(): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("A page was rendered outside the session");
  return session;
}
