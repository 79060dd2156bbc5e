// Where vendors depart from their protocol. The facts are from their SDKs, the AI SDK's provider
// packages and pi-ai.
import { ReasoningEffort } from "../../schemas/turn.ts";
import type { Prompt } from "./prompt.ts";
import type { Model, ModelQuirks, Protocol, Provider } from "./types.ts";

/** How one model at one provider must be asked. */
export interface Quirks extends ModelQuirks {
  /** The field of Chat Completions that turns reasoning on and off, beside `reasoning_effort`. */
  reasoningSwitch?: "thinking" | "enable_thinking" | "reasoning.enabled" | "reasoning.effort";
  /** False where reasoning is only on or off. */
  effortField?: boolean;
  seedField?: "random_seed";
  /** False where `tool_choice: "required"` is refused. */
  requiredToolChoice?: boolean;
  /** False where a tool's `strict` is refused. */
  strictTools?: boolean;
  /** Fields that it refuses in a caller's own body, and that cannot change an answer. */
  refusedHints?: readonly string[];
  /** The tool call ids that it accepts, where they are not its protocol's. */
  callIds?: RegExp;
  /** How Chat Completions or Responses is asked to cache a prompt. */
  caching?: "cache_control" | "prompt_cache_key";
  /** The header that names the conversation, by which it keeps a cache warm. */
  sessionHeader?: string;
  headers?: Readonly<Record<string, string>>;
  /** False where a file cannot be given by its URL. */
  fileUrls?: boolean;
  /** Whether `enable_thinking` turns on reasoning that the output cap does not bound. */
  thinkingEscapesCap?: boolean;
  /** Vertex AI serves Gemini and Claude in slightly different forms. */
  vertex?: boolean;
}

const ANY = /(?:)/;
const OPENAI_REASONER = /(^|\/)(o\d|gpt-([5-9]|\d\d\b(?!-turbo))|gpt-daybreak)/;
const CLAUDE_BEFORE_ADAPTIVE = /claude-(3|\w+-4([.-][015])?([-@]\d{8}|$|-v\d|-batch))/;
/**
 * The models for which Alibaba's API reference lists `max_completion_tokens`. The others have only
 * `max_tokens`, which leaves reasoning out.
 */
const ALIBABA_CAPS_REASONING =
  /^(qwen(3\.[5-9]-(max|plus|flash)|[4-9])|deepseek-v[4-9]|glm-[5-9]|kimi-k(2\.[5-9]|[3-9])|minimax-m(2\.[5-9]|[3-9]))/i;
const ALIBABA_REASONS_ON_REQUEST = /^(qwen3?-(vl-)?(max|plus|flash|turbo)|deepseek-v3)/;

/** Patterns for the vendor and the model's id. Every row that matches applies, in order. */
const TABLE: [vendor: RegExp, model: RegExp, quirks: Quirks][] = [
  [/^openai$/, /^(gpt-[4-9]|o\d)/, { caching: "prompt_cache_key" }],
  [/^(openai|azure|opencode.*|openrouter|vercel.*)$/, OPENAI_REASONER, { stop: false }],
  [/^(huggingface|fireworks|qwen.*|xiaomi.*|xai)$/, ANY, {
    maxTokensField: "max_completion_tokens",
  }],
  [/^alibaba/, ALIBABA_REASONS_ON_REQUEST, { thinkingEscapesCap: true }],
  [/^alibaba/, ALIBABA_CAPS_REASONING, { maxTokensField: "max_completion_tokens" }],
  [/^(cerebras|groq|kimi-coding|moonshotai.*|nvidia|together)$/, ANY, { strictTools: false }],
  [
    /^(ant-ling|baseten|cerebras|deepseek|fireworks|kimi-coding|moonshotai.*|nvidia|opencode.*|qwen.*|together|xai|zai.*)$/,
    ANY,
    { refusedHints: ["store"] },
  ],
  [/^(cerebras|groq|mistral)$/, ANY, { echoReasoning: false }],
  [/./, /grok/i, { stop: false }],
  [/^xai$/, ANY, { stop: false }],

  [/^(deepseek|zai.*|xiaomi.*|ant-ling)$/, ANY, { reasoningSwitch: "thinking" }],
  [/^(xiaomi.*|ant-ling|together|nvidia)$/, ANY, { effortField: false }],
  [/^(deepseek|xiaomi.*|kimi-coding|moonshotai.*)$/, ANY, { echoReasoning: true }],
  [/^(opencode.*|fireworks)$/, /deepseek|kimi/, { echoReasoning: true }],
  [/^(azure|openrouter)$/, /deepseek-v4|kimi-k2\.6/, { echoReasoning: true }],
  [/^kimi-coding$/, /for-coding-highspeed/, { reasoningSwitch: "thinking", effortField: false }],
  [/^deepseek$/, ANY, { structuredOutput: "json", seed: false }],
  [/^zai/, ANY, { structuredOutput: "json" }],
  [/^opencode/, /deepseek/, { structuredOutput: "json" }],
  [/^opencode-go$/, /deepseek/, { reasoningSwitch: "thinking" }],
  [/^moonshotai/, ANY, { seed: false }],
  [/^(moonshotai.*|opencode.*)$/, /^kimi-/, { sampling: false }],
  [/^kimi-coding$/, ANY, { sampling: false }],
  [/^moonshotai/, /^kimi-k2/, { reasoningSwitch: "thinking", effortField: false }],
  [/^moonshotai/, /^kimi-k2\.[67]/, { requiredToolChoice: false }],
  [/^qwen/, ANY, { reasoningSwitch: "enable_thinking" }],
  [/^qwen/, /^(kimi-k2|qwen3\.[67])/, { effortField: false }],
  [/^together$/, ANY, { reasoningSwitch: "reasoning.enabled" }],
  [/^mistral$/, ANY, {
    seedField: "random_seed",
    streamOptions: false,
    refusedHints: ["store", "user", "safety_identifier"],
    callIds: /^[a-zA-Z0-9]{9}$/,
    sessionHeader: "x-affinity",
  }],

  [/^openrouter$/, ANY, { reasoningSwitch: "reasoning.effort", sessionHeader: "x-session-id" }],
  [/^openrouter$/, /^~?anthropic\//, { caching: "cache_control" }],
  [/^opencode/, ANY, { sessionHeader: "x-opencode-session" }],
  [/^(baseten|fireworks)$/, ANY, { sessionHeader: "x-session-affinity" }],
  [/^nvidia$/, ANY, { headers: { "nvcf-poll-seconds": "3600" } }],
  [/^(amazon-bedrock|google-vertex)$/, /claude/, { fileUrls: false }],
  [/^google-vertex$/, ANY, { vertex: true }],

  [ANY, CLAUDE_BEFORE_ADAPTIVE, { adaptiveThinking: false }],
  [/^(opencode.*|vercel.*|fireworks)$/, /^(?!gemini|.*claude)/, { adaptiveThinking: false }],
  [/^minimax/, /M2|M3(?!\.)/, { adaptiveThinking: false }],
  [ANY, /gemini-[12]\./, { adaptiveThinking: false }],
];

export function findProtocol(provider: Provider, model: Model): Protocol {
  return model.protocol ?? provider.protocol;
}

/** xAI bills a model's reasoning on top of the output cap, whoever resells it. */
export function capExcludesReasoning(modelId: string): boolean {
  return /grok-(?!2|3(?!-mini))(?!.*non-reasoning)/i.test(modelId);
}

/** Whether Alibaba has no cap for the reasoning that this model does by default. */
export function reasonsUncapped(vendor: string, { id, reasoning }: Model): boolean {
  return reasoning && vendor.startsWith("alibaba") && !ALIBABA_CAPS_REASONING.test(id) &&
    !ALIBABA_REASONS_ON_REQUEST.test(id);
}

/** The model as a budget must see it, since a field that we only pass on can make it reason. */
export function applyThinkingSwitch(provider: Provider, model: Model, prompt: Prompt): Model {
  if (!findQuirks(provider, model).thinkingEscapesCap) return model;
  const { native, providerOptions = {} } = prompt;
  const thinks = [
    provider.extraBody,
    model.extraBody,
    native?.body,
    ...Object.values(providerOptions),
  ]
    .some((fields) => fields?.enable_thinking);
  return thinks ? { ...model, reasoning: true, capExcludesReasoning: true } : model;
}

function computeQuirks(provider: Provider, model: Model): Quirks {
  const { vendor = "", compatibility } = provider;
  const rows = TABLE.filter(([vendors, models]) => vendors.test(vendor) && models.test(model.id));
  const quirks: Quirks = Object.assign({}, ...rows.map(([, , quirks]) => quirks));
  return {
    ...quirks,
    sampling: quirks.sampling ?? model.sampling,
    stop: model.stop ?? quirks.stop,
    seed: model.seed ?? quirks.seed,
    systemRole: model.systemRole,
    structuredOutput: model.structuredOutput ?? quirks.structuredOutput,
    efforts: model.efforts,
    adaptiveThinking: model.adaptiveThinking ?? quirks.adaptiveThinking,
    echoReasoning: model.echoReasoning ?? quirks.echoReasoning,
    streamOptions: model.streamOptions ?? compatibility?.streamOptions ?? quirks.streamOptions,
    maxTokensField: compatibility?.maxTokensField ?? model.maxTokensField ?? quirks.maxTokensField,
  };
}

const computed = new WeakMap<Model, { provider: Provider; quirks: Quirks }>();

/** The table's rows, under what the config says and what errors have revealed. */
export function findQuirks(provider: Provider, model: Model): Quirks {
  const known = computed.get(model);
  if (known?.provider === provider) return known.quirks;
  const quirks = computeQuirks(provider, model);
  computed.set(model, { provider, quirks });
  return quirks;
}

/** The accepted level nearest to `wanted`; of two, the higher. Only "none" turns reasoning off. */
export function clampEffort(
  wanted: ReasoningEffort | undefined,
  accepted: readonly ReasoningEffort[] | undefined,
): ReasoningEffort | undefined {
  if (!wanted || !accepted || accepted.includes(wanted)) return wanted;
  const { options } = ReasoningEffort;
  const distance = (effort: ReasoningEffort): number =>
    Math.abs(options.indexOf(effort) - options.indexOf(wanted) - 0.25);
  return accepted.filter((effort) => effort !== "none")
    .sort((a, b) => distance(a) - distance(b))[0];
}
