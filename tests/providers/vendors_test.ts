// What each built-in provider accepts, by its SDK, its AI SDK package and pi-ai 1.11.0, written
// down apart from the table that the product reads.
import { assert, assertEquals, assertFalse, assertGreater } from "@std/assert";
import { textPart } from "../../src/core/mod.ts";
import { catalogModels } from "../../src/providers/catalog/mod.ts";
import { PRESETS } from "../../src/providers/catalog/presets.ts";
import { startProvider } from "../support/provider.ts";
import { createClient, KEY } from "./harness.ts";

const words = (text) => text.split(" ");
const OLD = "max_tokens";
const NEW = "max_completion_tokens";

/** The fields of each protocol's own SDK that a request of ours may have. */
const FIELDS = {
  "openai": "model messages stream stream_options tools tool_choice parallel_tool_calls " +
    "response_format temperature top_p stop seed reasoning_effort",
  "openai-responses": "model input stream store tools tool_choice parallel_tool_calls text " +
    "temperature top_p reasoning include max_output_tokens prompt_cache_key",
  "anthropic": "model system messages stream tools tool_choice thinking output_config " +
    "temperature top_p stop_sequences max_tokens",
  "gemini": "systemInstruction contents tools toolConfig generationConfig",
};

const thinking = { type: "enabled" };
const GPT = { cap: NEW, refuses: "stop temperature top_p", has: { reasoning_effort: "high" } };
const CLAUDE = {
  refuses: "temperature top_p",
  has: { thinking: { type: "adaptive" } },
  holds: ['"effort":"high"', "cache_control", '"additionalProperties":false'],
};
const GEMINI = { holds: ['"thinkingLevel":"HIGH"', "parametersJsonSchema", '"seed":7'] };
const PLAIN = { cap: NEW, has: { reasoning_effort: "high" } };
const KIMI = { cap: OLD, refuses: "temperature top_p", strict: false };
const SESSION = { headers: { "x-opencode-session": "conversation" } };

/** By provider, and then by a pattern for the model. `cap` is its name in Chat Completions. */
const ACCEPTS = [
  [/^openai$/, /./, { ...GPT, has: { ...GPT.has, prompt_cache_key: "conversation" } }],
  [/^azure$/, /./, { ...GPT, headers: { "api-key": KEY } }],
  [/^(anthropic|amazon-bedrock)$/, /./, CLAUDE],
  [/^google/, /./, GEMINI],
  [/^ant-ling$/, /./, { cap: OLD, refuses: "reasoning_effort", has: { thinking } }],
  [/^baseten$/, /./, { ...PLAIN, cap: OLD }],
  [/^(cerebras|groq)$/, /./, { ...PLAIN, strict: false }],
  [/^deepseek$/, /./, {
    cap: OLD,
    refuses: "seed",
    has: { thinking, reasoning_effort: "high", response_format: { type: "json_object" } },
  }],
  [/^(fireworks|huggingface)$/, /./, PLAIN],
  [/^kimi-coding$/, /./, { ...KIMI, has: { reasoning_effort: "high" } }],
  [/^meta$/, /./, { ...PLAIN, cap: OLD }],
  [/^minimax/, /./, { has: { thinking: { type: "adaptive" } } }],
  [/^mistral$/, /./, {
    cap: OLD,
    refuses: "seed stream_options",
    has: { random_seed: 7, reasoning_effort: "high" },
  }],
  [/^moonshotai/, /k2/, {
    ...KIMI,
    refuses: `${KIMI.refuses} seed reasoning_effort`,
    has: { thinking },
  }],
  [/^moonshotai/, /k3/, {
    ...KIMI,
    refuses: `${KIMI.refuses} seed`,
    has: { reasoning_effort: "high" },
  }],
  [/^nvidia$/, /./, {
    cap: OLD,
    refuses: "reasoning_effort",
    strict: false,
    headers: { "nvcf-poll-seconds": "3600" },
  }],
  [/^opencode/, /./, { ...PLAIN, cap: OLD, ...SESSION }],
  [/^openrouter$/, /claude/, {
    cap: OLD,
    refuses: "temperature",
    has: { reasoning: { effort: "high" } },
    holds: ["cache_control"],
  }],
  [/^openrouter$/, /gpt/, {
    cap: OLD,
    refuses: "stop reasoning_effort",
    has: { reasoning: { effort: "high" } },
  }],
  // These have no "high".
  [/^qwen/, /3\.8/, { cap: NEW, has: { enable_thinking: true, reasoning_effort: "xhigh" } }],
  [/^qwen/, /4/, { cap: NEW, has: { enable_thinking: true, reasoning_effort: "high" } }],
  [/^together$/, /./, {
    cap: OLD,
    refuses: "reasoning_effort",
    strict: false,
    has: { reasoning: { enabled: true } },
  }],
  [/^vercel/, /claude/, CLAUDE],
  [/^vercel/, /gpt/, { refuses: "stop_sequences", holds: ["budget_tokens"] }],
  [/^xai$/, /./, { ...PLAIN, refuses: "stop" }],
  [/^xiaomi/, /./, { cap: NEW, refuses: "reasoning_effort", has: { thinking } }],
  [/^zai/, /./, { cap: OLD, has: { thinking, reasoning_effort: "high" } }],
];

const PROMPT = {
  messages: ["system", "user"].map((role) => ({ role, parts: [textPart("Hi")] })),
  tools: [{ name: "f", parameters: { type: "object" }, strict: true }],
  toolChoice: "auto",
  reasoningEffort: "high",
  maxOutputTokens: 2000,
  temperature: 0.2,
  topP: 0.9,
  seed: 7,
  stop: ["END"],
  responseFormat: { type: "json_schema", json_schema: { schema: { type: "object" } } },
  cachePrompt: true,
  stream: true,
};

for (const [id, { auto, cloud }] of Object.entries(PRESETS)) {
  Deno.test(`${id} is sent only what it accepts, also behind a proxy`, async () => {
    await using fake = await startProvider();
    const baseUrl = cloud?.protocol === "openai" ? fake.url.replace("/v1", "/openai/v1") : fake.url;
    await using p = createClient({ baseUrl, apiKeys: [KEY], models: {} }, { id });
    for (const model of new Set(Object.values(auto))) {
      const [, , rules] = ACCEPTS.find(([ids, models]) => ids.test(id) && models.test(model));
      const { cap, refuses = "", has = {}, holds = [], headers = {}, strict } = rules;
      assertEquals((await p.ask({ ...PROMPT, model })).failure, undefined, model);
      const call = fake.calls.at(-1);
      const text = JSON.stringify(call.body);
      const accepted = [...words(FIELDS[call.protocol]), cap, ...Object.keys(has)]
        .filter((field) => !words(refuses).includes(field));
      assertEquals(Object.keys(call.body).filter((field) => !accepted.includes(field)), [], model);
      assertGreater(text.search(/tokens":2000/i), 0, model);
      for (const [field, value] of Object.entries(has)) {
        assertEquals(call.body[field], value, `${model} ${field}`);
      }
      for (const [name, value] of Object.entries(headers)) {
        assertEquals(call.headers[name], value, model);
      }
      for (const piece of holds) assert(text.includes(piece), `${model} ${piece}`);
      if (strict === false) assertFalse(text.includes("strict"), model);
    }
  });
}

Deno.test("Grok's reasoning is known to be billed beyond its cap", async () => {
  await using p = createClient({ apiKeys: [KEY], models: {} }, { id: "xai" });
  assert(
    p.provider.models.filter((model) => model.reasoning).every((model) =>
      model.capExcludesReasoning
    ),
  );
});

Deno.test("Alibaba is sent the cap that each model takes, and one that no cap binds is known", async () => {
  // The model, the name of its cap, and whether it reasons beyond that by default.
  const cases = [
    ["qwen3.5-plus", NEW, false],
    ["qwen3.7-max", NEW, false],
    ["qwen4-max", NEW, false],
    ["deepseek-v4-pro", NEW, false],
    ["glm-5.2", NEW, false],
    ["kimi-k2.5", NEW, false],
    ["MiniMax-M2.5", NEW, false],
    ["qwen-plus", OLD, false],
    ["qwen3-max", OLD, false],
    ["qwq-plus", OLD, true],
    ["qwen3-32b", OLD, true],
  ];
  await using fake = await startProvider();
  const models = Object.fromEntries(cases.map(([id]) => [id, {}]));
  const listed = JSON.stringify(cases.map(([id]) => ({ id, reasoning: true })));
  for (const id of ["alibaba", "alibaba-cn"]) {
    await using p = createClient({ baseUrl: fake.url, apiKeys: [KEY], models }, { id });
    const catalog = catalogModels(id, new Map([[id, { models: listed }]]));
    for (const [model, cap, uncapped] of cases) {
      await p.ask({ model, maxOutputTokens: 2000 });
      const caps = [OLD, NEW].filter((field) => fake.calls.at(-1).body[field] === 2000);
      const { capExcludesReasoning = false } = catalog.find((known) => known.id === model);
      assertEquals([model, caps, capExcludesReasoning], [model, [cap], uncapped]);
    }
  }
});

Deno.test("Claude on Vertex AI is named in the path", async () => {
  await using fake = await startProvider();
  const models = { "claude-x@2027": { protocol: "anthropic" } };
  await using p = createClient({ baseUrl: fake.url, apiKeys: [KEY], models }, {
    id: "google-vertex",
  });
  assertEquals((await p.ask({ stream: true })).text, "Hello");
  const { path, body } = fake.calls[0];
  assert(path.endsWith("/models/claude-x@2027:streamRawPredict"), path);
  assertEquals([body.model, body.anthropic_version], [undefined, "vertex-2023-10-16"]);
});
