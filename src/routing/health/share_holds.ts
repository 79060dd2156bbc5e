import { z } from "zod";
import type { Clock } from "../../core/mod.ts";
import type { Cluster } from "../../store/mod.ts";
import { activeHolds, type Health } from "./health.ts";
import { HoldCause } from "./hold.ts";

const HOLD = "routing-hold";
const RESET = "routing-reset";
const CATCH_UP = "routing-catch-up";

const News = z.object({
  provider: z.string(),
  connection: z.string(),
  model: z.string().optional(),
  cause: HoldCause,
  until: z.number(),
});

/**
 * Keeps cooldowns and lockouts the same on every node. Returns a function that resets a provider
 * on all of them.
 */
export function shareHolds(
  health: Health,
  cluster: Cluster,
  clock: Clock,
): (providerId: string) => void {
  const resetHere = (providerId: string): void => {
    const host = health.hosts.get(providerId);
    if (host) health.reset(host);
  };
  const tellAll = (): void => {
    for (const host of health.hosts.values()) activeHolds(host, clock.now()).forEach(health.onHold);
  };
  health.onHold = (news) => cluster.broadcast(HOLD, JSON.stringify(news));
  cluster.listen(HOLD, (payload) => {
    const news = News.safeParse(JSON.parse(payload));
    if (news.success) health.adopt(news.data);
  });
  cluster.listen(RESET, resetHere);
  cluster.listen(CATCH_UP, tellAll);
  cluster.onReconnect(() => {
    tellAll();
    cluster.broadcast(CATCH_UP, "");
  });
  cluster.broadcast(CATCH_UP, "");
  return (providerId) => {
    resetHere(providerId);
    cluster.broadcast(RESET, providerId);
  };
}
