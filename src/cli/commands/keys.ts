import type { Schemas } from "../../../sdk/mod.ts";
import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { ClientFlags, Flags } from "../flags.ts";
import { table, time, usd } from "../format.ts";
import { note, show } from "../terminal.ts";

export async function list(flags: ClientFlags): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.listKeys());
  await show(flags, reply, () => [
    table(
      ["Id", "Name", "Key", "Manages", "Budget", "Per minute", "Targets", "Created"],
      reply.keys.map((key) => [
        key.id,
        key.name,
        `…${key.hint}`,
        key.scopes.includes("manage") ? "yes" : "no",
        key.budget ? `${usd(key.budget.usd)} a ${key.budget.period}` : "no limit",
        key.requestsPerMinute ?? "no limit",
        key.allowedTargets?.join(",") ?? "all",
        time(key.createdAt),
      ]),
    ) || "There are no keys.",
  ]);
}

export async function create(flags: Flags<"keys create">, name: string): Promise<void> {
  const body: Schemas["NewApiKey"] = {
    name,
    scopes: flags.manage ? ["manage"] : [],
    budget: budgetOf(flags),
    requestsPerMinute: flags.rpm ?? null,
    allowedTargets: flags.allow ?? null,
  };
  const created = await withManagement(flags, ({ api }) => api.createKey({ body }));
  await show(flags, created, () => [created.key]);
  if (!flags.json) note(`Created key ${created.id}. Keep it now: it is not shown again.`);
}

export async function revoke(flags: ClientFlags, id: string): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.revokeKey({ path: { id } }));
  await show(flags, reply, () => [`Key ${id} is revoked.`]);
}

function budgetOf(flags: Flags<"keys create">): Schemas["ApiKey"]["budget"] {
  if (flags.budget === undefined) {
    if (flags.period) throw new Exit("usage", "--period needs --budget.");
    return null;
  }
  const period = flags.period?.toLowerCase() ?? "month";
  if (period === "day" || period === "month") return { usd: flags.budget, period };
  throw new Exit("usage", "--period must be day or month.");
}
