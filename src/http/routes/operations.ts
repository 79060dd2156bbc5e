import {
  livenessRoute,
  metricsRoute,
  readinessRoute,
  reloadRoute,
} from "../../../schemas/routes/operations.ts";
import type { Reloaded } from "../../config/mod.ts";
import { AgentError, SECOND, SetupError } from "../../core/mod.ts";
import type { Metrics } from "../../monitoring/mod.ts";
import type { Database } from "../../store/mod.ts";
import type { Api } from "../api.ts";

export interface Operations {
  db: Database;
  metrics: Metrics;
  draining(): boolean;
  reload(): Promise<Reloaded>;
}

export function mountOperations(api: Api, { db, metrics, draining, reload }: Operations): void {
  let storeCheck: Promise<boolean> | undefined;

  api.route(livenessRoute, (c) => c.json({ status: "ok" } as const, 200));

  api.route(readinessRoute, async (c) => {
    // The route is public, so callers share one check and are not told why it failed.
    storeCheck ??= db.check().then(() => true, () => false).finally(() => storeCheck = undefined);
    if (!draining() && await storeCheck) return c.json({ status: "ok" } as const, 200);
    const message = draining() ? "The server is shutting down" : "The store is unavailable";
    throw new AgentError("unavailable", message, { retryAfterMs: SECOND });
  });

  api.route(metricsRoute, async (c) => {
    const headers = { "Content-Type": "text/plain; version=0.0.4; charset=utf-8" };
    return c.text(await metrics.render(), 200, headers);
  });

  api.route(reloadRoute, async (c) => {
    const { config, ...more } = await reload().catch((error: unknown) => {
      throw error instanceof SetupError ? new AgentError("invalid-params", error.message) : error;
    });
    const providers = config.providers.map(({ id }) => id);
    return c.json({ providers, combos: Object.keys(config.combos), ...more }, 200);
  });
}
