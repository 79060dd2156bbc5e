import type { Access } from "../../access/mod.ts";
import type { Accounting, BudgetEvent } from "../../accounting/mod.ts";
import { formatUsd, isoTime } from "../../core/mod.ts";
import type { Routing } from "../../routing/mod.ts";
import { type AlertFacts, Alerts, type AlertServices } from "./alerts.ts";
import { enterState } from "./rows.ts";
import { watchProviders } from "./watch_providers.ts";
import { watchStore } from "./watch_store.ts";

export type { Alerts };

export interface AlertSources extends AlertServices {
  access: Access;
  accounting: Accounting;
  routing: Routing;
}

/** Starts to watch budgets, providers and the store. */
export async function startAlerts(sources: AlertSources): Promise<Alerts> {
  const { access, accounting, routing, runtime: { clock } } = sources;
  const alerts = new Alerts(sources);
  accounting.onBudgetEvent((event) => {
    const { type, keyId, period, budget } = event;
    const name = access.issuer.listNames().get(keyId) ?? keyId;
    // A budget that is changed can run low again.
    const guard = enterState(`budget ${keyId} ${period} ${type}`, String(budget.usd), clock.now());
    alerts.raise(guard, describeBudgetEvent(event, name));
  });
  await watchProviders(alerts, routing, sources);
  watchStore(alerts, sources);
  return alerts;
}

function describeBudgetEvent(event: BudgetEvent, keyName: string): AlertFacts {
  const { type, keyId, budget, spentUsd, resetsAt } = event;
  const what = type === "refused" ? "was refused for lack of budget" : "has used 80% of its budget";
  const text = `The key "${keyName}" ${what}: it has spent ${formatUsd(spentUsd)} of ` +
    `${formatUsd(budget.usd)} a ${budget.period}. The budget starts again on ` +
    `${isoTime(resetsAt).slice(0, "2027-03-10".length)} (UTC).`;
  return { kind: `budget-${type}`, text, keyId, budgetUsd: budget.usd, spentUsd };
}
