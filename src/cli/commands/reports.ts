import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { ClientFlags } from "../flags.ts";
import { counted, table, time } from "../format.ts";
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

function percent(value: number): string {
  return `${Number(value.toFixed(1))}%`;
}
