import { setTimeout as delay } from "node:timers/promises";
import type { Access } from "../access/mod.ts";
import type { Accounting } from "../accounting/mod.ts";
import { NO_OWNER, SECOND } from "../core/mod.ts";
import type { Routing } from "../routing/mod.ts";
import { Gauge, type MetricOptions } from "./prometheus.ts";

const PATIENCE_MS = 3 * SECOND;
const BREAKER_STATES = ["closed", "open", "half-open"] as const;

export interface StateSources {
  access: Access;
  accounting: Accounting;
  routing: Routing;
}

/** Declares the gauges of breakers and budgets, and gives the function that brings them up to date. */
export function declareStateGauges(
  { access, accounting, routing }: StateSources,
  metric: (name: string, help: string, ...labelNames: string[]) => MetricOptions,
): () => Promise<void> {
  const breakers = new Gauge(
    metric("breaker_state", "1 for the state it is in.", "provider", "state"),
  );
  const keyLabels = ["key_id", "key", "period"];
  const limits = new Gauge(metric("budget_limit_usd", "A key's budget.", ...keyLabels));
  const spending = new Gauge(metric("budget_spent_usd", "Spent in this period.", ...keyLabels));

  return async () => {
    const reads = access.issuer.listKeys(false).flatMap(({ id, name, budget }) => {
      if (!budget) return [];
      const labels = { key_id: id, key: name, period: budget.period };
      return accounting.reports.budget(id, budget).then((status) => ({ labels, ...status }));
    });
    // The other metrics matter most while the store is away.
    const late = delay(PATIENCE_MS, [], { ref: false });
    const budgets = await Promise.race([Promise.all(reads).catch(() => []), late]);
    for (const gauge of [breakers, limits, spending]) gauge.reset();
    for (const { labels, usd, spent } of budgets) {
      limits.set(labels, usd);
      spending.set(labels, spent);
    }
    for (const { id, breaker } of routing.status({ owner: NO_OWNER, manages: true }).providers()) {
      for (const state of BREAKER_STATES) {
        breakers.set({ provider: id, state }, Number(state === breaker.state));
      }
    }
  };
}
