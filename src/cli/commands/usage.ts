import type { Schemas } from "../../../sdk/mod.ts";
import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { Flags } from "../flags.ts";
import { type Cell, counted, table, time, usd } from "../format.ts";
import { show, write } from "../terminal.ts";

const FIGURES = ["Calls", "Errors", "Tokens", "Cost"];

export async function report(flags: Flags<"usage">): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.getUsage({ query: toQuery(flags) }));
  const { range, from, to, totals, byModel, byKey, budget } = reply;
  await show(flags, reply, () => [
    `Usage${range ? ` in the range ${range},` : ""} from ${from} to ${to}: ` +
    `${counted(totals.requests, "provider call")}, ${usd(totals.cost)}.`,
    table(["Model", ...FIGURES], byModel.map((group) => toRow(group.id, group))),
    table(["Key", ...FIGURES], byKey.map((key) => toRow(key.name ?? (key.id || "none"), key))),
    totals.estimatedCost > 0 ? `${usd(totals.estimatedCost)} of the cost is estimated.` : "",
    totals.cacheSavings > 0 ? `Caching saved ${usd(totals.cacheSavings)}.` : "",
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

export async function exportCsv(flags: Flags<"usage export">): Promise<void> {
  if (flags.json) throw new Exit("usage", "An export is CSV. For JSON, use `usage --json`.");
  await write(await withManagement(flags, ({ api }) => api.exportUsage({ query: toQuery(flags) })));
}

/** The server checks the period, and names the ranges that it knows. */
function toQuery(
  { range, from, to }: Flags<"usage">,
): { range?: Schemas["UsageRange"]; from?: string; to?: string } {
  return { range: range as Schemas["UsageRange"] | undefined, from, to };
}

function toRow(name: string, { requests, errors, tokens, cost }: Schemas["UsageGroup"]): Cell[] {
  return [name, requests, errors, tokens.total, usd(cost)];
}
