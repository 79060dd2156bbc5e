import type { Schemas } from "../../../sdk/mod.ts";
import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { ClientFlags, Flags } from "../flags.ts";
import { type Cell, counted, table, time, usd } from "../format.ts";
import { show } from "../terminal.ts";

const NO_PROVIDERS = "No provider is configured.";

export async function health(flags: ClientFlags): Promise<void> {
  const report = await withManagement(flags, ({ api }) => api.getHealth());
  const { status, providerSummary: { healthy, total, degradedCount }, telemetry } = report;
  const { count, errorRate, p50, p95, uptime } = telemetry;
  await show(flags, report, () => [
    `Status: ${status}. ${healthy} of ${counted(total, "provider")} fully in service, ` +
    `${total - healthy - degradedCount} untested.`,
    table(
      ["Provider", "State", "Retry in", "Last failure"],
      report.degradedProviders.map(({ provider, state, retryAfterMs, lastFailureReason }) => [
        provider,
        state,
        `${Math.ceil(retryAfterMs / 1000)} s`,
        lastFailureReason,
      ]),
    ),
    table(
      ["Service", "Healthy", "Detail"],
      report.checks.map(({ name, healthy, detail }) => [name, healthy ? "yes" : "no", detail]),
    ),
    `${counted(count, "request")} routed in ${uptime} s of uptime.` +
    (count ? ` Lately ${percent(errorRate * 100)} failed; p50 ${p50} ms, p95 ${p95} ms.` : ""),
  ]);
  if (status === "degraded") throw new Exit("degraded");
}

export async function quota(flags: ClientFlags): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.listQuotas());
  await show(flags, reply, () => [
    table(
      ["Provider", "Key", "Used", "Total", "Left", "Resets", "Usable"],
      reply.quotas.map((row) => [
        row.provider,
        row.connectionId,
        row.quotaUsed,
        row.quotaTotal,
        row.percentRemaining === null ? null : percent(row.percentRemaining),
        row.resetAt && time(row.resetAt),
        row.usable ? "yes" : "no",
      ]),
    ) || NO_PROVIDERS,
  ]);
}

export async function usage(flags: Flags<"usage">): Promise<void> {
  // The server checks the range, and names the ones it knows.
  const query = { range: flags.range as Schemas["UsageRange"] | undefined };
  const report = await withManagement(flags, ({ api }) => api.getUsage({ query }));
  const { totals, byModel, budget } = report;
  await show(flags, report, () => [
    `Usage in the range ${report.range}: ${counted(totals.requests, "provider call")}, ` +
    `${usd(totals.cost)}.`,
    table(["Model", "Calls", "Errors", "Tokens", "Cost"], byModel.map(usageRow)),
    totals.estimatedCost > 0 ? `${usd(totals.estimatedCost)} of the cost is estimated.` : "",
    totals.unpricedRequests > 0
      ? `The cost leaves out ${counted(totals.unpricedRequests, "call")} with no known price.`
      : "",
    budget
      ? `Budget: ${usd(budget.remaining)} of ${usd(budget.usd)} left until ${
        time(budget.resetsAt)
      }.`
      : "",
  ]);
}

function usageRow({ id, requests, errors, tokens, cost }: Schemas["UsageGroup"]): Cell[] {
  return [id, requests, errors, tokens.total, usd(cost)];
}

function percent(value: number): string {
  return `${Number(value.toFixed(1))}%`;
}
