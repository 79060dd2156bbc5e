import { isObject, type Metadata, type Signature } from "../core/mod.ts";
import { fitPrompt } from "./fit_prompt.ts";
import { CallIds, prepareHistory } from "./history.ts";
import type { Prompt } from "./prompt.ts";
import type { ModelRequest } from "./protocols/adapter.ts";
import { ADAPTERS } from "./protocols/mod.ts";
import { findProtocol, findQuirks } from "./quirks.ts";
import type { Call } from "./types.ts";

export interface ProviderRequest {
  /** What follows the base URL. */
  path: string;
  /** Those that depend on the call. */
  headers: Record<string, string> | undefined;
  body: Metadata;
  /** The prompt's settings that the body lacks, if there are any. */
  ignored: string[] | undefined;
}

/** The settings that may be left out: their names for a caller, and the fields that carry them. */
const HINTS = [
  ["temperature", "temperature", ["temperature"]],
  ["topP", "top_p", ["top_p", "topP"]],
  ["seed", "seed", ["seed", "random_seed"]],
  ["reasoningEffort", "reasoning_effort", [
    "reasoning_effort",
    "reasoning",
    "thinking",
    "enable_thinking",
    "thinkingConfig",
    "effort",
  ]],
] as const;

function listIgnored(prompt: Prompt, body: Metadata): string[] | undefined {
  const isSent = (field: string): boolean =>
    [body, body.generationConfig, body.output_config]
      .some((settings) => isObject(settings) && settings[field] !== undefined);
  const ignored = HINTS.filter(([setting, , fields]) =>
    prompt[setting] !== undefined && prompt[setting] !== "none" && !fields.some(isSent)
  );
  return ignored.length > 0 ? ignored.map(([, name]) => name) : undefined;
}

function findOptions({ providerOptions }: Prompt, providerId: string): Metadata | undefined {
  return providerOptions && Object.entries(providerOptions)
    .find(([id]) => id.trim().toLowerCase() === providerId.toLowerCase())?.[1];
}

/** Lays `over` on `base`. Objects merge, other values replace, and `undefined` changes nothing. */
function merge(base: Metadata, over: Metadata | undefined): Metadata {
  if (!over) return base;
  const merged = { ...base };
  for (const field in over) {
    const value = over[field];
    if (value === undefined || field === "__proto__") continue;
    const under = merged[field];
    merged[field] = isObject(under) && isObject(value) ? merge(under, value) : value;
  }
  return merged;
}

/** The operator's headers win, but lists of beta features add up. */
function buildHeaders(
  { call, quirks }: ModelRequest,
  callers: Readonly<Record<string, string>> = {},
): Record<string, string> {
  const { headers: operators, anthropicVersion } = call.provider.compatibility ?? {};
  const betas = [operators?.["anthropic-beta"], callers["anthropic-beta"]].filter(Boolean).join();
  return {
    ...callers,
    ...quirks.sessionHeader && { [quirks.sessionHeader]: call.conversationKey() },
    ...quirks.headers,
    ...anthropicVersion && { "anthropic-version": anthropicVersion },
    ...operators,
    ...betas && { "anthropic-beta": betas },
  };
}

/** What to send for a call. Without `signed`, it carries no signature, not even the model's own. */
export function buildRequest(call: Call, signed: boolean): ProviderRequest {
  const { provider, model, prompt: given } = call;
  const protocol = findProtocol(provider, model);
  const adapter = ADAPTERS[protocol];
  const quirks = findQuirks(provider, model);
  const prompt = fitPrompt(given, protocol, model, quirks);
  const request: ModelRequest = { call, quirks, prompt, stream: call.onEvents !== undefined };
  const native = given.native?.protocol === protocol ? given.native : undefined;

  function encode(): Metadata {
    // The caller's own body cannot stand where the model needs other messages.
    if (
      native && adapter.fitNative && (prompt.messages === given.messages || native.untranslatable)
    ) {
      return adapter.fitNative(request, native.bodyFor?.(signed ? provider.id : "") ?? native.body);
    }
    const accepts = (signature: Signature): boolean =>
      signed && signature.provider === provider.id && signature.protocol === protocol &&
      signature.model === model.id;
    const ids = new CallIds(quirks.callIds ?? adapter.callIds);
    return adapter.encode(request, prepareHistory(prompt.messages, ids, accepts));
  }

  const layers = [
    findOptions(given, provider.id),
    provider.extraBody,
    model.extraBody,
    adapter.pin(request),
  ];
  const body = layers.reduce<Metadata>(merge, encode());
  return {
    path: adapter.path(request),
    headers: native || quirks.sessionHeader || quirks.headers
      ? buildHeaders(request, native?.headers)
      : undefined,
    body,
    ignored: listIgnored(given, body),
  };
}
