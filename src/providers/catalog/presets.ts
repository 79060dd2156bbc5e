import type { Compatibility, ModelUse, Protocol } from "../types.ts";

/** What we know of a hosted provider beyond the snapshot's addresses, limits and prices. */
export interface Preset {
  keyVariable?: string;
  /** Read when `keyVariable` is not set. */
  otherKeyVariable?: string;
  /** The variable also serves other purposes, so it alone does not switch the provider on. */
  sharedKey?: true;
  freeTier?: true;
  compatibility?: Compatibility;
  /** How the base URL ends for each protocol, where that differs among them. */
  paths?: Partial<Record<Protocol, string>>;
  /** A cloud has an address for each customer or region, and is used only when named. */
  cloud?: { name: string; protocol: Protocol; baseUrl: string };
  /** The protocol that a model's id implies, or `null` if no protocol of ours reaches it. */
  findProtocol?(modelId: string): Protocol | null | undefined;
  /** The short list: the model that `auto` takes for each use. */
  auto: ShortList;
}

export type ShortList = Record<ModelUse, string>;

function pick(general: string, fast = general, smart = general): ShortList {
  return { general, coding: general, fast, smart };
}

const KIMI = pick("kimi-k3.1-pro", "kimi-k2.6");
const MINIMAX = pick("MiniMax-M4", "MiniMax-M3.1-Flash");
const GLM = pick("glm-5.4", "glm-5.3-flash");
const MIMO = pick("mimo-v2.6-pro", "mimo-v2.6-flash");
const QWEN = pick("qwen3.8-max", "qwen3.8-flash", "qwen4-max");
const CLAUDE_RESOLD = pick(
  "anthropic/claude-sonnet-5.6",
  "openai/gpt-6-luna",
  "anthropic/claude-opus-5.6",
);

const GPT = { ...pick("gpt-6.1-terra", "gpt-6-luna", "gpt-6.2-sol"), coding: "gpt-6.2-sol" };
const GEMINI = pick("gemini-3.8-flash", "gemini-3.5-flash-lite", "gemini-4-neon");
const OPENCODE_PATHS = {
  openai: "/openai/v1",
  anthropic: "/anthropic/v1",
  gemini: "/google/v1beta",
};

/** OpenAI serves these over the Responses API alone. */
function findOpenAiProtocol(modelId: string): Protocol | undefined {
  return /^(gpt-|o\d).*-(pro|codex)\b|^codex-/.test(modelId) ? "openai-responses" : undefined;
}

/** Bedrock serves these only over its own Converse API, or only at its other host, Mantle. */
const BEDROCK_OUT_OF_REACH = [
  /(^|\.)(amazon|meta|writer|cohere|ai21)\.|pixtral|deepseek\.r1/,
  /claude-(3|\w+-4-20|(opus|sonnet)-4-[1-6])/,
  /^(anthropic\.|xai\.|google\.gemma-4|openai\.gpt-(\d|oss-\d+b$))/,
];

function findBedrockProtocol(modelId: string): Protocol | null | undefined {
  if (BEDROCK_OUT_OF_REACH.some((pattern) => pattern.test(modelId))) return null;
  return modelId.includes("anthropic.") ? "anthropic" : undefined;
}

function findVertexProtocol(modelId: string): Protocol | null | undefined {
  if (modelId.startsWith("claude-")) return "anthropic";
  // Other makers' models are named `maker/model`, and have an endpoint of their own.
  return modelId.includes("/") ? null : undefined;
}

export const PRESETS: Readonly<Record<string, Preset>> = {
  "openai": {
    keyVariable: "OPENAI_API_KEY",
    compatibility: { maxTokensField: "max_completion_tokens" },
    findProtocol: findOpenAiProtocol,
    auto: GPT,
  },
  "anthropic": {
    keyVariable: "ANTHROPIC_API_KEY",
    auto: pick("claude-sonnet-5-6", "claude-haiku-5-5", "claude-opus-5-6"),
  },
  "google": {
    keyVariable: "GEMINI_API_KEY",
    otherKeyVariable: "GOOGLE_API_KEY",
    freeTier: true,
    auto: GEMINI,
  },
  "azure": {
    keyVariable: "AZURE_API_KEY",
    otherKeyVariable: "AZURE_OPENAI_API_KEY",
    cloud: {
      name: "Azure OpenAI",
      protocol: "openai",
      baseUrl: "https://${AZURE_RESOURCE_NAME}.openai.azure.com/openai/v1",
    },
    paths: { openai: "/openai/v1" },
    compatibility: { maxTokensField: "max_completion_tokens", authHeader: "api-key" },
    findProtocol: findOpenAiProtocol,
    auto: GPT,
  },
  "amazon-bedrock": {
    keyVariable: "AWS_BEARER_TOKEN_BEDROCK",
    cloud: {
      name: "Amazon Bedrock",
      protocol: "openai",
      baseUrl: "https://bedrock-runtime.${AWS_REGION}.amazonaws.com/openai/v1",
    },
    paths: { openai: "/openai/v1", anthropic: "/anthropic/v1" },
    compatibility: { maxTokensField: "max_completion_tokens" },
    findProtocol: findBedrockProtocol,
    auto: pick(
      "global.anthropic.claude-sonnet-5-5",
      "global.anthropic.claude-haiku-5-5",
      "global.anthropic.claude-opus-5-5",
    ),
  },
  "google-vertex": {
    cloud: {
      name: "Google Vertex AI",
      protocol: "gemini",
      baseUrl:
        "https://aiplatform.googleapis.com/v1/projects/${GOOGLE_CLOUD_PROJECT}/locations/${GOOGLE_CLOUD_LOCATION:-global}/publishers/google",
    },
    paths: { gemini: "/publishers/google", anthropic: "/publishers/anthropic" },
    findProtocol: findVertexProtocol,
    auto: GEMINI,
  },
  "ant-ling": { keyVariable: "ANT_LING_API_KEY", auto: pick("Ling-3.1-flash", "Ling-3.0-flash") },
  "baseten": {
    keyVariable: "BASETEN_API_KEY",
    auto: pick("zai-org/GLM-5.4", "zai-org/GLM-5.3-Flash", "moonshotai/Kimi-K3.1-Pro"),
  },
  "cerebras": {
    keyVariable: "CEREBRAS_API_KEY",
    freeTier: true,
    compatibility: { maxTokensField: "max_completion_tokens" },
    auto: pick("gpt-oss-120b"),
  },
  "deepseek": {
    keyVariable: "DEEPSEEK_API_KEY",
    auto: pick("deepseek-flash", "deepseek-flash", "deepseek-v4-pro"),
  },
  "fireworks": {
    keyVariable: "FIREWORKS_API_KEY",
    auto: pick(
      "accounts/fireworks/models/glm-5p3",
      "accounts/fireworks/models/glm-5p3-flash",
      "accounts/fireworks/models/kimi-k3p1-pro",
    ),
  },
  "groq": {
    keyVariable: "GROQ_API_KEY",
    freeTier: true,
    compatibility: { maxTokensField: "max_completion_tokens" },
    auto: pick("openai/gpt-oss-120b", "openai/gpt-oss-20b"),
  },
  "huggingface": {
    keyVariable: "HF_TOKEN",
    sharedKey: true,
    freeTier: true,
    auto: pick("zai-org/GLM-5.3", "openai/gpt-oss-120b"),
  },
  "kimi-coding": { keyVariable: "KIMI_API_KEY", auto: pick("k3.1-pro", "kimi-for-coding") },
  "meta": { keyVariable: "META_API_KEY", auto: pick("muse-spark-1.3", "muse-ember-1.1") },
  "minimax": { keyVariable: "MINIMAX_API_KEY", auto: MINIMAX },
  "minimax-cn": { keyVariable: "MINIMAX_CN_API_KEY", auto: MINIMAX },
  "mistral": {
    keyVariable: "MISTRAL_API_KEY",
    freeTier: true,
    compatibility: { streamOptions: false },
    auto: pick("mistral-large-latest", "mistral-small-latest"),
  },
  "moonshotai": { keyVariable: "MOONSHOT_API_KEY", auto: KIMI },
  "moonshotai-cn": { keyVariable: "MOONSHOT_API_KEY", sharedKey: true, auto: KIMI },
  "nvidia": {
    keyVariable: "NVIDIA_API_KEY",
    freeTier: true,
    auto: pick("nvidia/nemotron-3.5-super-vl-120b-a12b", "nvidia/nemotron-3.5-lightning-30b-a3b"),
  },
  "opencode": {
    keyVariable: "OPENCODE_API_KEY",
    paths: OPENCODE_PATHS,
    auto: pick("glm-5.3", "deepseek-v4.1-flash", "kimi-k3.1-pro"),
  },
  "opencode-go": {
    keyVariable: "OPENCODE_API_KEY",
    sharedKey: true,
    paths: OPENCODE_PATHS,
    auto: GLM,
  },
  "openrouter": { keyVariable: "OPENROUTER_API_KEY", freeTier: true, auto: CLAUDE_RESOLD },
  "qwen-token-plan": { keyVariable: "QWEN_TOKEN_PLAN_API_KEY", auto: QWEN },
  "qwen-token-plan-cn": { keyVariable: "QWEN_TOKEN_PLAN_CN_API_KEY", auto: QWEN },
  "qwen-token-plan-individual": { keyVariable: "QWEN_TOKEN_PLAN_INDIVIDUAL_API_KEY", auto: QWEN },
  "qwen-token-plan-individual-cn": {
    keyVariable: "QWEN_TOKEN_PLAN_INDIVIDUAL_CN_API_KEY",
    auto: QWEN,
  },
  "together": {
    keyVariable: "TOGETHER_API_KEY",
    auto: pick("zai-org/GLM-5.3", "zai-org/GLM-5.3-Flash", "moonshotai/Kimi-K3.1-Pro"),
  },
  "vercel-ai-gateway": { keyVariable: "AI_GATEWAY_API_KEY", auto: CLAUDE_RESOLD },
  "xai": { keyVariable: "XAI_API_KEY", auto: pick("grok-4.3", "grok-4.3", "grok-4.7") },
  "xiaomi": { keyVariable: "XIAOMI_API_KEY", auto: MIMO },
  "xiaomi-token-plan-ams": { keyVariable: "XIAOMI_TOKEN_PLAN_AMS_API_KEY", auto: MIMO },
  "xiaomi-token-plan-cn": { keyVariable: "XIAOMI_TOKEN_PLAN_CN_API_KEY", auto: MIMO },
  "xiaomi-token-plan-sgp": { keyVariable: "XIAOMI_TOKEN_PLAN_SGP_API_KEY", auto: MIMO },
  "zai": { keyVariable: "ZAI_API_KEY", auto: GLM },
  "zai-coding-cn": { keyVariable: "ZAI_CODING_CN_API_KEY", auto: GLM },
};

/**
 * The hosted providers that stop writing and billing a stream when its connection closes, by the
 * list in OpenRouter's guide to streaming. It names Bedrock, Google, Groq, Mistral and others as
 * billing the whole answer.
 */
export const STOP_ON_DISCONNECT: readonly string[] = [
  "anthropic",
  "azure",
  "chutes",
  "cloudflare-workers-ai",
  "cohere",
  "deepinfra",
  "deepseek",
  "fireworks",
  "friendli",
  "novita-ai",
  "openai",
  "together",
  "xai",
];

/** Servers that run on the operator's own hardware: no charge, and their own models. */
export const LOCAL_SERVERS = [
  { id: "ollama", name: "Ollama", baseUrl: "http://127.0.0.1:11434/v1", keyVariables: [] },
  { id: "llama.cpp", name: "llama.cpp", baseUrl: "http://127.0.0.1:8080/v1", keyVariables: [] },
  { id: "vllm", name: "vLLM", baseUrl: "http://127.0.0.1:8000/v1", keyVariables: ["VLLM_API_KEY"] },
  {
    id: "lmstudio",
    name: "LM Studio",
    baseUrl: "http://127.0.0.1:1234/v1",
    keyVariables: ["LMSTUDIO_API_KEY"],
  },
];

/** Other names for a provider: those that people use, and those that models.dev does. */
export const ALIASES: Readonly<Record<string, readonly string[]>> = {
  "amazon-bedrock": ["bedrock"],
  "ant-ling": ["bailing"],
  "azure": ["azure-openai"],
  "fireworks": ["fireworks-ai"],
  "google": ["gemini"],
  "google-vertex": ["vertex"],
  "kimi-coding": ["kimi-code-plan-cn", "kimi-for-coding"],
  "llama.cpp": ["llamacpp", "llama-cpp"],
  "lmstudio": ["lm-studio"],
  "minimax": ["minimax-coding-plan"],
  "minimax-cn": ["minimax-cn-coding-plan"],
  "together": ["togetherai"],
  "vercel-ai-gateway": ["vercel"],
  "zai": ["zai-coding-plan"],
  "zai-coding-cn": ["zhipuai-coding-plan"],
};
