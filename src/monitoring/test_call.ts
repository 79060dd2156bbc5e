import type { ProviderTest } from "../../schemas/routes/entries.ts";
import { type Accounting, toUsd } from "../accounting/mod.ts";
import { type Caller, newId, textPart } from "../core/mod.ts";
import { explainOutcome } from "../explain/mod.ts";
import type { Model } from "../providers/mod.ts";
import type { Routing } from "../routing/mod.ts";

const PROMPT = "Reply with the word OK.";
/** The least that every vendor accepts. */
const MAX_OUTPUT_TOKENS = 16;
const NO_MODELS = "It has no models: its server gave no list. Check its address and key, or " +
  "declare its models.";

export interface TestServices {
  routing: Routing;
  accounting: Accounting;
}

function chooseCheapest(models: Model[]): Model | undefined {
  const rate = ({ price }: Model): number => price?.output ?? Number.MAX_VALUE;
  const inAuto = models.filter(({ uses }) => uses.length > 0);
  return (inAuto.length > 0 ? inAuto : models).toSorted((a, b) => rate(a) - rate(b))[0];
}

/** Makes one small call to a provider, which `caller` pays for like any other. */
export async function testProvider(
  { routing, accounting }: TestServices,
  { providerId, model: named }: { providerId: string; model: string | undefined },
  caller: Caller,
  signal: AbortSignal,
): Promise<ProviderTest> {
  const models = routing.eligibleModels(caller)
    .flatMap((listed) => listed.providerId === providerId ? [listed.model] : []);
  // A model's own id may start with its provider's.
  const bare = models.some(({ id }) => id === named) || !named?.startsWith(`${providerId}/`);
  const id = (bare ? named : named?.slice(providerId.length + 1)) ?? chooseCheapest(models)?.id;
  if (id === undefined) return { ok: false, model: null, latencyMs: 0, cost: 0, error: NO_MODELS };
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
