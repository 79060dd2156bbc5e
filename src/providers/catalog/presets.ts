import type { Compatibility, ModelUse } from "../types.ts";

/** What we know of a hosted provider beyond the snapshot's addresses, limits and prices. */
export interface Preset {
  keyVariable: string;
  /** Read when `keyVariable` is not set. */
  otherKeyVariable?: string;
  /** The variable also serves other purposes, so it alone does not switch the provider on. */
  sharedKey?: true;
  freeTier?: true;
  compatibility?: Compatibility;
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

export const PRESETS: Readonly<Record<string, Preset>> = {
  "openai": {
    keyVariable: "OPENAI_API_KEY",
    compatibility: { maxTokensField: "max_completion_tokens" },
    auto: { ...pick("gpt-6.1-terra", "gpt-6-luna", "gpt-6.2-sol"), coding: "gpt-6.2-sol" },
  },
  "anthropic": {
    keyVariable: "ANTHROPIC_API_KEY",
    auto: pick("claude-sonnet-5-6", "claude-haiku-5-5", "claude-opus-5-6"),
  },
  "google": {
    keyVariable: "GEMINI_API_KEY",
    otherKeyVariable: "GOOGLE_API_KEY",
    freeTier: true,
    auto: pick("gemini-3.8-flash", "gemini-3.5-flash-lite", "gemini-4-neon"),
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
    auto: pick("glm-5.3", "deepseek-v4.1-flash", "kimi-k3.1-pro"),
  },
  "opencode-go": { keyVariable: "OPENCODE_API_KEY", sharedKey: true, auto: GLM },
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

/** Servers that run on the operator's own hardware: no key, no charge, and their own models. */
export const LOCAL_SERVERS: ReadonlyMap<string, { name: string; baseUrl: string }> = new Map([
  ["ollama", { name: "Ollama", baseUrl: "http://127.0.0.1:11434/v1" }],
  ["llama.cpp", { name: "llama.cpp", baseUrl: "http://127.0.0.1:8080/v1" }],
]);

/** Other names that people use for a provider. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ["gemini", "google"],
  ["llamacpp", "llama.cpp"],
  ["llama-cpp", "llama.cpp"],
]);
