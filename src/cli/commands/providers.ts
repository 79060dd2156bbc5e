import { ApiError } from "../../../sdk/mod.ts";
import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { ClientFlags, Flags } from "../flags.ts";
import { counted, table, usd } from "../format.ts";
import { askInSecret, readPipe } from "../input.ts";
import { show } from "../terminal.ts";

export async function list(flags: ClientFlags): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.listProviders());
  await show(flags, reply, () => [
    table(
      ["Provider", "Health", "Available", "Models", "Calls", "Failures", "Latency", "Source"],
      reply.providers.map((provider) => [
        provider.id,
        provider.health,
        provider.available ? "yes" : "no",
        provider.modelCount,
        provider.calls,
        provider.failures,
        provider.latencyMs === null ? null : `${provider.latencyMs} ms`,
        provider.source,
      ]),
    ) || "No provider is configured.",
    ...reply.faults.map(({ name, problem }) => `${name}: ${problem}`),
  ]);
}

export async function get(flags: ClientFlags, id: string): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.getProvider({ path: { id } }));
  await show(flags, reply, () => [
    reply.entry
      ? JSON.stringify(reply.entry, null, 2)
      : `${id} comes from the ${reply.provider?.source}, and is read-only.`,
    reply.problem ?? "",
  ]);
}

export async function set(flags: Flags<"providers set">, id: string): Promise<void> {
  const { baseUrl, entry: fields, askKey } = flags;
  const apiKeys = askKey ? await readKeys() : undefined;
  const reply = await withManagement(flags, async ({ api }) => {
    const before = await api.getProvider({ path: { id } }).catch(unlessMissing);
    const body = {
      ...before?.entry,
      ...fields,
      ...baseUrl && { baseUrl },
      ...apiKeys && { apiKeys },
    };
    return await api.putProvider({ path: { id }, body });
  });
  const models = counted(reply.provider?.modelCount ?? 0, "model");
  await show(flags, reply, () => [`Saved the provider ${id}, with ${models}.`]);
}

export async function test(flags: Flags<"providers test">, id: string): Promise<void> {
  const request = { path: { id }, body: flags.model ? { model: flags.model } : {} };
  const reply = await withManagement(flags, ({ api }) => api.testProvider(request));
  const cost = reply.cost === null ? "an unknown cost" : usd(reply.cost);
  await show(flags, reply, () => [
    reply.error ?? `${reply.model} answered in ${reply.latencyMs} ms, for ${cost}.`,
  ]);
  if (!reply.ok) throw new Exit("failed");
}

export async function models(flags: ClientFlags, provider?: string): Promise<void> {
  const query = provider ? { provider } : {};
  const reply = await withManagement(flags, ({ api }) => api.listModels({ query }));
  await show(flags, reply, () => [
    table(
      ["Model", "Window", "Input, per million", "Output, per million", "In auto"],
      reply.models.map(({ id, contextWindow, price, uses }) => [
        id,
        contextWindow,
        price && usd(price.input),
        price && usd(price.output),
        uses.length > 0 ? "yes" : "no",
      ]),
    ) || "There are no models.",
  ]);
}

export async function remove(flags: ClientFlags, id: string): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.deleteProvider({ path: { id } }));
  await show(flags, reply, () => [`Deleted the provider ${reply.deleted}.`]);
}

export function unlessMissing(error: unknown): undefined {
  if (!(error instanceof ApiError && error.status === 404)) throw error;
}

/** Not from an argument, which the shell's history and the process list would show. */
async function readKeys(): Promise<string[]> {
  const lines = Deno.stdin.isTerminal()
    ? await askInSecret("The provider's API key: ")
    : (await readPipe({ needed: true })).split("\n");
  const keys = lines.map((line) => line.trim()).filter(Boolean);
  if (keys.length === 0) throw new Exit("usage", "No key was given.");
  return keys;
}
