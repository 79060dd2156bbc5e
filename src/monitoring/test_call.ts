import type { ProviderTest } from "../../schemas/routes/entries.ts";
import { type Accounting, toUsd } from "../accounting/mod.ts";
import type { Config, EntryEditor } from "../config/mod.ts";
import {
  type Caller,
  describeError,
  type Live,
  newId,
  type Runtime,
  SECOND,
  textPart,
} from "../core/mod.ts";
import { explainOutcome } from "../explain/mod.ts";
import { listModels, type Model } from "../providers/mod.ts";
import type { Routing } from "../routing/mod.ts";

const PROMPT = "Reply with the word OK.";
/** The least that every vendor accepts. */
const MAX_OUTPUT_TOKENS = 16;
const LIST_TIMEOUT_MS = 10 * SECOND;

export interface TestServices {
  routing: Routing;
  accounting: Accounting;
  config: Live<Config>;
  runtime: Runtime;
  entries: EntryEditor;
}

function chooseCheapest(models: Model[]): Model | undefined {
  const rate = ({ price }: Model): number => price?.output ?? Number.MAX_VALUE;
  const inAuto = models.filter(({ uses }) => uses.length > 0);
  return (inAuto.length > 0 ? inAuto : models).toSorted((a, b) => rate(a) - rate(b))[0];
}

async function explainNoModels(
  { config, runtime, entries }: TestServices,
  id: string,
): Promise<string> {
  const provider = config.current.providers.find((provider) => provider.id === id);
  if (!provider?.discovery) return "It has no models of its own. Name the one to call.";
  try {
    const listed = await listModels(provider, AbortSignal.timeout(LIST_TIMEOUT_MS), entries.env);
    return listed.length > 0
      ? "Its list of models has not been read yet. Reload, or try again in a moment."
      : "Its server lists no chat model. Declare its models.";
  } catch (error) {
    const cause = runtime.secrets.scrub(describeError(error));
    return `Its server gave no list of models (${cause}). Check its address and key, or declare its models.`;
  }
}

/** Makes one small call to a provider, which `caller` pays for like any other. */
export async function testProvider(
  services: TestServices,
  { providerId, model: named }: { providerId: string; model: string | undefined },
  caller: Caller,
  signal: AbortSignal,
): Promise<ProviderTest> {
  const { routing, accounting } = services;
  const models = routing.eligibleModels(caller)
    .flatMap((listed) => listed.providerId === providerId ? [listed.model] : []);
  // A model's own id may start with its provider's.
  const bare = models.some(({ id }) => id === named) || !named?.startsWith(`${providerId}/`);
  const id = (bare ? named : named?.slice(providerId.length + 1)) ?? chooseCheapest(models)?.id;
  if (id === undefined) {
    const error = await explainNoModels(services, providerId);
    return { ok: false, model: null, latencyMs: 0, cost: 0, error };
  }
  const model = `${providerId}/${id}`;
  const outcome = await routing.route({
    model,
    messages: [{ role: "user", parts: [textPart(PROMPT)] }],
    maxOutputTokens: MAX_OUTPUT_TOKENS,
  }, { account: accounting.account({ taskId: newId(), caller }), signal, probe: true });
  const { ending, latencyMs, spent } = outcome;
  const ok = ending.kind === "answered";
  return {
    ok,
    model,
    latencyMs: Math.round(latencyMs),
    cost: spent.cost === null ? null : toUsd(spent.cost),
    error: ok ? null : explainOutcome(outcome, spent),
  };
}
