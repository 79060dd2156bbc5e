import type { Clock } from "../../core/mod.ts";
import type { Cluster } from "../../store/mod.ts";
import type { Health } from "./health.ts";
import { CooldownNotice } from "./cooldown.ts";

const COOLDOWN = "routing-cooldown";
const RESET = "routing-reset";
const CATCH_UP = "routing-catch-up";

/**
 * Keeps cooldowns and lockouts the same on every node. Returns a function that resets a provider
 * on all of them.
 */
export function shareCooldowns(
  health: Health,
  cluster: Cluster,
  clock: Clock,
): (providerId: string) => void {
  const resetHere = (providerId: string): void => {
    const host = health.hosts.get(providerId);
    if (host) health.reset(host);
  };
  const tellAll = (): void => {
    for (const host of health.hosts.values()) {
      host.activeCooldowns(clock.now()).forEach(health.onCooldown);
    }
  };
  health.onCooldown = (notice) => cluster.broadcast(COOLDOWN, JSON.stringify(notice));
  cluster.listen(COOLDOWN, (payload) => {
    const notice = CooldownNotice.safeParse(JSON.parse(payload));
    if (notice.success) health.adopt(notice.data, clock.now());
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
