import type { ApiResult, Schemas } from "../../../sdk/mod.ts";
import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { ClientFlags, Flags } from "../flags.ts";
import { table, time, usd } from "../format.ts";
import { note, show } from "../terminal.ts";

type Key = ApiResult<"listKeys">["keys"][number];
type Terms = Schemas["ApiKeyPatch"];

/** What `--clear` does with each option that it can name. */
const CLEARED = new Map<string, Terms>([
  ["manage", { scopes: [] }],
  ["budget", { budget: null }],
  ["rpm", { requestsPerMinute: null }],
  ["tpm", { tokensPerMinute: null }],
  ["allow", { allowedTargets: null }],
  ["default-model", { defaultModel: null }],
  ["expires", { expiresAt: null }],
]);

export async function list(flags: ClientFlags): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.listKeys());
  await show(flags, reply, () => [
    table(
      [
        "Id",
        "Name",
        "Key",
        "Manages",
        "Budget",
        "Per minute",
        "Tokens a minute",
        "Targets",
        "Default",
        "Created",
        "Expires",
      ],
      reply.keys.map((key) => [
        key.id,
        key.name,
        `…${key.hint}`,
        key.scopes.includes("manage") ? "yes" : "no",
        key.budget ? `${usd(key.budget.usd)} a ${key.budget.period}` : "no limit",
        key.requestsPerMinute ?? "no limit",
        key.tokensPerMinute ?? "no limit",
        key.allowedTargets?.join(",") ?? "all",
        key.defaultModel ?? "none",
        time(key.createdAt),
        key.expiresAt ? time(key.expiresAt) : "never",
      ]),
    ) || "There are no keys.",
  ]);
}

export async function create(flags: Flags<"keys create">, name: string): Promise<void> {
  const body = { ...readTerms(flags), name };
  const created = await withManagement(flags, ({ api }) => api.createKey({ body }));
  await show(flags, created, () => [created.key]);
  if (!flags.json) note(`Created key ${created.id}. Keep it now: it is not shown again.`);
}

export async function update(flags: Flags<"keys update">, named: string): Promise<void> {
  const changed = await withManagement(flags, async ({ api }) => {
    const { id, budget } = findKey(await api.listKeys(), named);
    const terms = { ...readTerms(flags, budget), name: flags.name };
    return await api.updateKey({ path: { id }, body: clearTerms(terms, flags.clear ?? []) });
  });
  await show(flags, changed, () => [`Key ${changed.id} is changed.`]);
}

export async function rotate(flags: ClientFlags, named: string): Promise<void> {
  const rotated = await withManagement(flags, async ({ api }) => {
    const { id } = findKey(await api.listKeys(), named);
    return await api.rotateKey({ path: { id } });
  });
  await show(flags, rotated, () => [rotated.key]);
  if (!flags.json) note(`Key ${rotated.id} has a new secret. Keep it now: it is not shown again.`);
}

export async function revoke(flags: ClientFlags, named: string): Promise<void> {
  const { id, reply } = await withManagement(flags, async ({ api }) => {
    const { id } = findKey(await api.listKeys(), named);
    return { id, reply: await api.revokeKey({ path: { id } }) };
  });
  await show(flags, reply, () => [`Key ${id} is revoked.`]);
}

/** The key with this id, or else the only one with this name. */
function findKey({ keys }: { keys: Key[] }, named: string): Key {
  const byId = keys.filter(({ id }) => id === named);
  const [key, another] = byId.length > 0 ? byId : keys.filter(({ name }) => name === named);
  if (key && !another) return key;
  const problem = key ? "Several keys have the name" : "No key has the id or name";
  throw new Exit("failed", `${problem} "${named}". \`keys list\` shows the ids.`);
}

function readTerms(flags: Flags<"keys create">, before?: Terms["budget"]): Terms {
  return {
    scopes: flags.manage ? ["manage"] : undefined,
    budget: readBudget(flags, before),
    requestsPerMinute: flags.rpm,
    tokensPerMinute: flags.tpm,
    allowedTargets: flags.allow,
    defaultModel: flags.defaultModel,
    expiresAt: flags.expires,
  };
}

function readBudget(flags: Flags<"keys create">, before: Terms["budget"]): Terms["budget"] {
  if (flags.budget === undefined && flags.period === undefined) return undefined;
  const usd = flags.budget ?? before?.usd;
  if (usd === undefined) throw new Exit("usage", "--period needs --budget.");
  const period = flags.period?.toLowerCase() ?? before?.period ?? "month";
  if (period === "day" || period === "month") return { usd, period };
  throw new Exit("usage", "--period must be day or month.");
}

function clearTerms(terms: Terms, options: readonly string[]): Terms {
  const given = new Map(Object.entries(terms).filter(([, value]) => value !== undefined));
  const cleared = options.map((option) => {
    const patch = CLEARED.get(option.toLowerCase().replace(/^--/, ""));
    if (!patch) throw new Exit("usage", `--clear takes ${[...CLEARED.keys()].join(", ")}.`);
    if (!Object.keys(patch).some((field) => given.has(field))) return patch;
    throw new Exit("usage", `Either set ${option} or clear it.`);
  });
  if (given.size + cleared.length === 0) throw new Exit("usage", "Give something to change.");
  return Object.assign({ ...terms }, ...cleared);
}
