import { type AgentStatus, statusRoute } from "../../../schemas/routes/status.ts";
import { type AgentCards, omniroute } from "../../a2a/mod.ts";
import { isoTime } from "../../core/mod.ts";
import type { Tasks } from "../../tasks/mod.ts";
import type { Api } from "../api.ts";
import type { EventStreams } from "../event_streams.ts";

export interface StatusOptions {
  tasks: Tasks;
  streams: EventStreams;
  cards: AgentCards;
  enabled(): boolean;
}

export function mountStatus(api: Api, { tasks, streams, cards, enabled }: StatusOptions): void {
  async function taskFigures(): Promise<AgentStatus["tasks"]> {
    const { byState, lastChangeAt } = await tasks.counts();
    const counts = { submitted: 0, working: 0, completed: 0, failed: 0, cancelled: 0 };
    for (const [state, count] of byState) counts[omniroute.encodeState(state)] += count;
    return {
      counts,
      total: byState.values().reduce((sum, count) => sum + count, 0),
      activeStreams: streams.open,
      lastTaskAt: lastChangeAt === null ? null : isoTime(lastChangeAt),
    };
  }

  api.route(statusRoute, async (c) => {
    const figures = await taskFigures();
    const card = enabled() ? cards.v03(api.gatekeeper.baseUrl(c.req.raw, c.env)) : null;
    const status: AgentStatus = {
      status: card ? "ok" : "disabled",
      online: card !== null,
      enabled: card !== null,
      tasks: figures,
      agent: card &&
        { name: card.name, description: card.description, version: card.version, url: card.url },
      capabilities: card && card.capabilities,
      skills: card?.skills ?? [],
    };
    return c.json(status, 200);
  });
}
