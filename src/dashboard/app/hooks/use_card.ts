import type { Schemas } from "../client.ts";
import { useSession } from "../session.ts";
import { ONCE, type Query, useQuery } from "./use_query.ts";

export type AgentCard = Schemas["AgentCard"] | Schemas["V1AgentCard"];

/** Unlike the status route, the card lists the skills also while A2A is off. */
export function useCard(): Query<AgentCard> {
  const { api } = useSession();
  return useQuery(ONCE, [], () => api.getAgentCard());
}
