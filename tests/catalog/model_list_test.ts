// Each list has the shape that the vendor's SDK or API reference gives.
import { assertEquals } from "@std/assert";
import { discoverModels, resolveConfig } from "../../src/config/mod.ts";
import { Secrets } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testRuntime } from "../support/runtime.ts";
import { serveJson } from "./support.ts";

/** The models that `id` offers when its server answers `answer`, without the catalog's others. */
async function discover(id, answer) {
  await using server = serveJson(typeof answer === "function" ? answer : () => answer);
  const providers = { [id]: { baseUrl: `${server.url}/v1` } };
  const config = resolveConfig({ providers }, {}, new Secrets());
  const before = new Set(config.providers[0].models.map(({ id }) => id));
  const found = await discoverModels(config, testRuntime(new ManualClock()));
  return found.providers[0].models.filter(({ id }) => !before.has(id));
}

const ids = (models) => models.map(({ id }) => id);
const usd = (input, output, more) => ({ input, output, ...more });

const LISTS = {
  "together": [[
    { id: "a", type: "chat", context_length: 8192, pricing: { hourly: 0, input: 0.88, output: 2 } },
    { id: "base", type: "language" },
    { id: "e5", type: "embedding" },
  ], { contextWindow: 8192, price: usd(0.88, 2) }],
  "openrouter": [{
    data: [{
      id: "a",
      context_length: 400000,
      architecture: { input_modalities: ["text", "image"], output_modalities: ["text"] },
      top_provider: { max_completion_tokens: 64000 },
      supported_parameters: ["temperature", "reasoning"],
      pricing: {
        prompt: "0.0000003",
        completion: "0.0000025",
        input_cache_read: "0.00000003",
        overrides: [{ min_prompt_tokens: 200000, prompt: "0.0000006" }],
      },
    }, { id: "painter", architecture: { output_modalities: ["image"] } }],
  }, {
    contextWindow: 400000,
    maxOutputTokens: 64000,
    tools: false,
    images: true,
    pdfs: false,
    reasoning: true,
    price: usd(0.3, 2.5, {
      cacheRead: 0.03,
      tiers: [usd(0.6, 2.5, { cacheRead: 0.03, aboveInputTokens: 200000 })],
    }),
  }],
  "vercel-ai-gateway": [{
    data: [{
      id: "a",
      type: "language",
      context_window: 200000,
      max_tokens: 8192,
      tags: ["tool-use"],
      pricing: { input: "0.000003", output: "0.000015" },
    }, { id: "painter", type: "image" }],
  }, { maxOutputTokens: 8192, tools: true, images: false, price: usd(3, 15) }],
  "mistral": [{
    data: [{
      id: "a",
      type: "base",
      max_context_length: 32768,
      capabilities: { completion_chat: true, function_calling: false, vision: false },
    }, { id: "ocr", type: "base", capabilities: { completion_chat: false, ocr: true } }],
  }, { contextWindow: 32768, tools: false, images: false, price: null }],
  "groq": [{
    data: [
      { id: "a", active: true, context_window: 131072, max_completion_tokens: 32768 },
      { id: "old", active: false },
      { id: "whisper-large-v3" },
      { id: "meta-llama/llama-prompt-guard-2-86m" },
    ],
  }, { contextWindow: 131072, maxOutputTokens: 32768 }],
  "anthropic": [{
    data: [{
      id: "a",
      type: "model",
      max_input_tokens: 200000,
      max_tokens: 64000,
      capabilities: { pdf_input: { supported: false }, thinking: { supported: true } },
    }, { id: "old", type: "model", lifecycle: "retired", capabilities: null }],
  }, { contextWindow: 200000, maxOutputTokens: 64000, pdfs: false, reasoning: true }],
  "google": [{
    models: [{
      name: "models/a",
      inputTokenLimit: 32768,
      outputTokenLimit: 8192,
      thinking: true,
      supportedGenerationMethods: ["generateContent"],
    }, { name: "models/aqa", supportedGenerationMethods: ["generateAnswer"] }],
  }, { contextWindow: 32768, maxOutputTokens: 8192, reasoning: true }],
  "fireworks": [{
    data: [
      { id: "a", supports_chat: true, supports_tools: false, supports_image_input: false },
      { id: "painter", supports_chat: false },
    ],
  }, { tools: false, images: false }],
  "moonshotai": [
    { data: [{ id: "a", context_length: 262144, supports_image_in: false }] },
    { contextWindow: 262144, images: false },
  ],
  "vllm": [{ data: [{ id: "a", max_model_len: 4096 }] }, { contextWindow: 4096, price: usd(0, 0) }],
  "lmstudio": [{ data: [{ id: "a" }, { id: "text-embedding-nomic" }] }, { price: usd(0, 0) }],
  "untidy": [
    [null, 7, { id: 7 }, "a", {
      id: "a",
      context_length: "8k",
      capabilities: null,
      pricing: "ask",
    }],
    { contextWindow: null, price: null, images: true, uses: ["general"] },
  ],
};

Deno.test("each vendor's list gives its chat models, and what they can do", async () => {
  for (const [vendor, [list, expected]] of Object.entries(LISTS)) {
    const models = await discover(vendor, list);
    assertEquals(ids(models), ["a"], vendor);
    assertEquals({ ...models[0], ...expected }, models[0], vendor);
  }
});

Deno.test("a listed price counts only when its unit is sure", async () => {
  const cases = [
    [{ prompt: 2, completion: 8, currency: "USD", unit: "per_million_tokens" }, usd(2, 8)],
    [{ prompt: 2, completion: 8 }, null],
    [{ prompt: "2", completion: "8" }, null],
    [{ prompt: "0.002", completion: "0.008", unit: "1k tokens" }, null],
    [{ prompt: "0.000002", completion: "0.000008", currency: "EUR" }, null],
    [{ prompt: "-1", completion: "-1" }, null],
    [{ prompt: "0", completion: "0" }, null],
  ];
  const data = cases.map(([pricing], index) => ({ id: `m${index}`, pricing }));
  const models = await discover("nebius", { data });
  assertEquals(models.map(({ price }) => price), cases.map(([, price]) => price));
});

Deno.test("a list is read to its last page", async () => {
  const all = ["a", "b", "c", "d", "e"];
  const byCursor = (name) => ({ searchParams }) => {
    const page = all.slice(all.indexOf(searchParams.get(name)) + 1).slice(0, 2);
    return {
      data: page.map((id) => ({ id })),
      has_more: page.at(-1) !== "e",
      last_id: page.at(-1),
    };
  };
  const byToken = ({ searchParams }) => {
    const at = Number(searchParams.get("pageToken"));
    const models = all.slice(at, at + 2).map((id) => ({ name: `models/${id}` }));
    return { models, nextPageToken: at < 4 ? String(at + 2) : undefined };
  };
  assertEquals(ids(await discover("anthropic", byCursor("after_id"))), all);
  assertEquals(ids(await discover("mine", byCursor("after"))), all);
  assertEquals(ids(await discover("google", byToken)), all);
  assertEquals(ids(await discover("mine", { data: [{ id: "a" }], has_more: true })), ["a"]);
  const endless = () => ({ data: [{ id: crypto.randomUUID() }], has_more: true });
  assertEquals(await discover("mine", endless), []);
});

Deno.test("of a reseller's models, auto takes those on the built-in short lists", async () => {
  const inAuto = async (...names) =>
    (await discover("nebius", { data: names.map((id) => ({ id })) }))
      .filter(({ uses }) => uses.length > 0).map(({ id, uses }) => [id, uses]);
  assertEquals(await inAuto("obscure-1b", "Anthropic/claude-opus-5.6", "z/GLM-5.4"), [
    ["Anthropic/claude-opus-5.6", ["smart"]],
    ["z/GLM-5.4", ["general", "coding", "smart"]],
  ]);
  assertEquals(await inAuto("obscure-1b"), [["obscure-1b", ["general"]]]);
});

Deno.test("a reseller's Grok is known to reason past its output cap", async () => {
  const models = await discover("nebius", { data: [{ id: "x-ai/grok-9" }, { id: "other" }] });
  assertEquals(models.map((model) => model.capExcludesReasoning), [true, undefined]);
});
