import { assertEquals, assertFalse } from "@std/assert";
import { HOUR, textPart } from "../../src/core/mod.ts";
import { KEY, rig } from "./harness.ts";

const QUOTA = "You exceeded your current quota, please check your plan and billing details.";
const google = (quotaId) => ({
  message: QUOTA,
  status: "RESOURCE_EXHAUSTED",
  details: [{ violations: [{ quotaId }] }, { retryDelay: "33s" }],
});

/** By class: the status, the body's `error`, and the headers. */
const CASES = {
  "credit-gone": [
    [429, { type: "insufficient_quota", message: QUOTA }],
    [429, { code: "project_spend_limit_exceeded" }],
    [429, { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } }],
    [400, { message: "Your credit balance is too low to access the Anthropic API." }],
    [400, { message: "You have reached your specified workspace API usage limits." }],
    [400, { message: "Error: your credit balance is too low" }],
    [400, {
      message: "litellm.BadRequestError: AnthropicException - Your credit balance is too low",
    }],
    [400, { message: 'Error code: 400 - {"error":{"message":"Your credit balance is too low"}}' }],
    [400, { message: "Billing hard limit has been reached", code: "billing_hard_limit_reached" }],
    [429, { message: "Your prepayment credits are depleted.", status: "RESOURCE_EXHAUSTED" }],
    [429, { message: "Your project has exceeded its monthly spending cap." }],
    [402, { message: "Insufficient Balance" }],
    [403, { message: "Key limit exceeded (total limit)." }],
    [200, { type: "billing_error" }],
    [429, { message: "Your coding plan has expired" }],
    [400, { message: "Please top up to continue." }],
    [403, { message: "Sorry, your account balance is insufficient", code: 30001 }],
    [403, "Your newly created team doesn't have any credits yet."],
    [403, { code: "AccountOverdueError", message: "The request failed" }],
    [403, { code: "insufficient_user_quota", message: "用户额度不足" }],
    [429, { code: "1113", message: "余额不足或无可用资源包,请充值。" }],
    [429, {
      type: "exceeded_current_quota_error",
      message: "Your account is suspended, please check your plan and billing details",
    }],
    [400, { type: "budget_exceeded", message: "Budget has been exceeded! Current cost: 5" }],
    [400, { message: "You have run out of credits. Add more in the console." }],
    [400, { message: "Request failed", metadata: { upstream: { why: "Not enough funds" } } }],
    [500, { message: "upstream: {'error': {'code': 'Arrearage', 'param': None}}" }],
  ],
  "bad-key": [
    [401, "Unauthorized"],
    [403, { message: "The security token included in the request is invalid." }],
    [400, "Incorrect API key provided: xa***ab."],
    [400, { message: "This organization has been disabled." }],
    [400, { status: "INVALID_ARGUMENT", details: [{ reason: "API_KEY_INVALID" }] }],
    [400, { status: "FAILED_PRECONDITION" }],
    [403, { message: "Your API key was reported as leaked." }],
    [400, { message: "API key expired. Please renew the API key." }],
    [400, { code: "InvalidApiKey" }],
  ],
  "context-overflow": [
    [400, "Trying to keep the first 6000 tokens when context the overflows."],
    [400, { message: "Total tokens of image and text exceed max message tokens." }],
    [400, { code: "context_length_exceeded" }],
    [400, { code: 400, type: "exceed_context_size_error" }],
    [400, { message: "prompt is too long: 210000 tokens > 200000 maximum" }],
    [400, { message: "input length and `max_tokens` exceed context limit: 178959 + 64000" }],
    [400, { message: "Invalid request: Your request exceeded model token limit: 262144" }],
    [413, { type: "request_too_large" }],
    ...[
      "Prompt exceeds max length",
      "decoded body exceeds 4194304 bytes",
      "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)",
      "This model's maximum prompt length is 131072 but the request contains 537812 tokens.",
      "Please reduce the length of the messages or completion.",
      "The input (9000 tokens) is longer than the model's context length (8192 tokens).",
      "prompt token count of 9000 exceeds the limit of 8192",
      "Prompt contains 9000 tokens, too large for model with 8192 maximum context length",
      "Prompt has 9000 tokens, but the configured context size is 8192 tokens",
      "Range of input length should be [1, 30720]",
      "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8193.",
      "too many tokens: total number of tokens in the prompt cannot exceed 4081",
      "Total tokens of the conversation are over what this model can take",
    ].map((message) => [400, { message }]),
    [500, { message: "This model's maximum context length is 8192 tokens." }],
    [200, { message: "Your input exceeds the context window of this model." }],
  ],
  "content-filter": [
    [403, { message: 'm requires moderation on OpenAI. Your input was flagged for "harassment"' }],
    [403, "Content violates usage guidelines. Failed check: SAFETY_CHECK_TYPE_BIO"],
    [400, {
      message: "Invalid prompt: your prompt was flagged as potentially violating our policy.",
    }],
    [500, { message: "input new_sensitive (1026)" }],
    [400, { code: "content_policy_violation" }],
    [400, { message: "Output blocked by content filtering policy" }],
    [200, { type: "invalid_request_error", message: "Output blocked by content filtering policy" }],
    [403, { message: "Your input was flagged by moderation" }],
    [400, {
      code: "data_inspection_failed",
      message: "Input data may contain inappropriate content.",
    }],
    [400, { message: "Content Exists Risk" }],
  ],
  "model-unavailable": [
    [400, { message: "The provided model identifier is invalid." }],
    [404, {}],
    [403, {}],
    [400, { code: "model_not_found" }],
    [400, { code: "model_decommissioned" }],
    [400, { type: "invalid_model" }],
    [400, { message: "x/y is not a valid model ID" }],
  ],
  "daily-quota": [
    [429, google("GenerateRequestsPerDayPerProjectPerModel")],
    [429, { message: "Rate limit reached on requests per day (RPD)" }],
    [429, { message: "Rate limit exceeded: limit_rpd/some-model" }],
    [429, {}, { "x-ratelimit-remaining-requests": "0", "x-ratelimit-reset-requests": "2h" }],
  ],
  "rate-limit": [
    [429, google("GenerateRequestsPerMinutePerProjectPerModel")],
    [429, { message: "Too many tokens: reduce the length of the messages" }],
    [402, { metadata: { limit_source: "openrouter_in_flight_budget" } }, { "retry-after": "2" }],
    [402, { message: "Busy" }, { "retry-after": "1" }],
    [200, { code: 429 }],
    [200, { type: "rate_limit_error" }],
    [429, { message: "Usage limit exceeded, try again in 30 seconds" }],
    [429, { message: "Rate limit reached. Top up to raise it." }],
    [400, { message: "Provider returned error", metadata: { raw: '{"error":{"code":429}}' } }],
    [400, { code: "Throttling.RateQuota" }],
    [429, { message: "Rate limit reached. Add a payment method to raise your limit." }],
    [429, { message: "Rate limit exceeded for API key: 20 requests a minute with no credits" }],
    [429, {
      message: "You exceeded your current quota, please check your plan and billing details.",
    }],
  ],
  "unfit-request": [
    [402, { message: "This request requires more credits, or fewer max_tokens." }],
    [429, { message: "Request too large for gpt on tokens per min (TPM): Limit 30000" }],
    ...["Extra usage is", "Usage credits are"].map((subject) => [429, {
      type: "rate_limit_error",
      message: `${subject} required for long context requests.`,
    }]),
  ],
  "broken": [408, 409, 498, 500, 502, 503, 504, 529].map((
    status,
  ) => [status, { message: "" }]),
  "refused": [
    [400, { message: "`temperature` and `top_p` cannot both be specified for this model." }],
    [400, { message: "temperature: range: 0..1" }],
    [400, { message: "max_tokens is too large. This model supports at most 16384 tokens" }],
    [400, { message: "Unsupported parameter: 'stop'" }],
    [400, { message: "Bad parameter", code: "unsupported_parameter" }],
    [400, { message: "Unrecognized request argument supplied: top_p" }],
    [422, { message: { detail: [{ type: "extra_forbidden" }] } }],
    [200, { type: "invalid_request_error", message: "Something went wrong" }],
    [200, { message: "Eh?" }],
    [418, {}],
    [404, { message: "No endpoints found that support tool use." }],
    [400, { message: "Invalid 'messages[1].name': string too long. Maximum length is 64." }],
    [400, { message: "thinking.budget_tokens: the thinking budget exceeded its range" }],
    [400, { message: "messages: text content blocks must be non-empty" }],
    [422, { detail: [{ msg: "Input should be a string", input: "insufficient balance" }] }],
    [400, { message: "messages: roles must alternate" }],
    [422, { message: { detail: [{ type: "missing" }] } }],
    // A caller's words, quoted back, must not lock the key out for everyone.
    [400, { message: "Invalid stop: 'insufficient_quota credit balance is too low'" }],
    [400, { message: "Error: 'your credit balance is too low' is no valid stop" }],
    [400, { message: "Invalid stop: 'Incorrect API key provided'" }],
    [400, { message: "Invalid stop: x/y is not a valid model ID" }],
    [400, { message: "Invalid stop: your credit balance is too low" }],
  ],
};

for (const [expected, cases] of Object.entries(CASES)) {
  Deno.test(`errors that mean ${expected}`, async () => {
    await using p = await rig("openai");
    for (const [status, error, headers] of cases) {
      for (const body of [{ error }, [{ error }]]) {
        const { failure, billable } = await p.given({ status, body, headers });
        assertEquals([failure.class, billable], [expected, false], JSON.stringify(body));
      }
    }
  });
}

Deno.test("every way of saying when to retry is read", async () => {
  await using p = await rig("openai");
  const now = p.clock.now();
  const wait = async (headers, error = {}) =>
    (await p.given({ status: 429, headers, body: { error } })).failure.retryAfterMs;
  assertEquals(await wait({}), undefined);
  assertEquals(await wait({ "retry-after": "soon" }), undefined);
  assertEquals(await wait({ "retry-after": "-1" }), undefined);
  assertEquals(await wait({ "retry-after": "1.5" }), 1500);
  assertEquals(await wait({ "retry-after": "9", "retry-after-ms": "20" }), 20);
  assertEquals(await wait({ "retry-after": new Date(now + 7000).toUTCString() }), 7000);
  const spent = { "x-ratelimit-remaining-tokens": "0", "x-ratelimit-reset-tokens": "1h2m3.5s" };
  assertEquals(await wait(spent), 3_723_500);
  assertEquals(await wait({}, google("PerMinute")), 33_000);
  for (
    const [message, ms] of [
      ["Try again in 1m2.5s.", 62_500],
      ["Please retry after 20 seconds", 20_000],
      ["try again in 350ms", 350],
      ["Wait 2 minutes", 120_000],
    ]
  ) {
    assertEquals(await wait({}, { message }), ms);
  }
  // The clock stands at 04:00 Pacific.
  assertEquals(await wait({}, google("PerDay")), 20 * HOUR);
});

Deno.test("each vendor's rate-limit headers become quota readings", async () => {
  await using p = await rig("openai");
  const now = p.clock.now();
  const cases = [
    ["x-ratelimit-*-requests", "120ms", "requests", now + 120],
    [
      "anthropic-ratelimit-input-tokens-*",
      new Date(now + 5000).toJSON(),
      "input-tokens",
      now + 5000,
    ],
    ["x-ratelimit-*", String(now + 9000), "requests", now + 9000],
    ["x-ratelimit-*-tokens-minute", "2.5", "tokens-minute", now + 2500],
    ["x-ratelimit-*-req-minute", "", "requests-minute", null],
  ];
  for (const [name, reset, unit, resetAt] of cases) {
    const headers = Object.fromEntries(
      Object.entries({ limit: "60", remaining: "59", reset })
        .map(([part, value]) => [name.replace("*", part), value]),
    );
    assertEquals((await p.given({ headers })).quota, [{ unit, limit: 60, remaining: 59, resetAt }]);
  }
  assertEquals((await p.ask()).quota, []);
});

Deno.test("errors under a 200 are found in any field", async () => {
  await using p = await rig("openai");
  const choices = [{ delta: { content: "Hi" }, finish_reason: "stop" }];
  const cases = [
    ["credit-gone", {
      choices: null,
      base_resp: { status_code: 1008, status_msg: "insufficient balance" },
    }],
    ["credit-gone", { success: false, code: 1113, msg: "Insufficient balance" }],
    ["rate-limit", { choices: [{ ...choices[0], error: { code: 429 } }] }],
    ["broken", { choices, x_groq: { error: "over capacity" } }],
    ["broken", { error: { type: "server_error" } }],
    ["refused", { choices, errors: [{ message: "Eh?" }] }],
    ["refused", { choices: [{ delta: { error: "Eh?" }, finish_reason: "stop" }] }],
    [undefined, {
      choices,
      error: null,
      errors: [],
      base_resp: { status_code: 0, status_msg: "" },
    }],
  ];
  for (const [expected, payload] of cases) {
    const raw = `data: ${JSON.stringify(payload)}\n\n`;
    assertEquals((await p.given({ raw }, { stream: true })).failure?.class, expected, raw);
    assertEquals((await p.given({ body: payload })).failure?.class, expected, raw);
  }
});

Deno.test("whatever a caller writes, and however it is quoted back, no key is shut off", async () => {
  await using p = await rig("openai");
  const planted = [
    "Your credit balance is too low",
    "insufficient_quota",
    "payment",
    "API key",
    "model_not_found",
    "rate limit exceeded",
    "x' . Incorrect API key provided. '",
    '{"error":{"code":"insufficient_quota"}}',
    '{"error":{"status":401}}',
    '{"status_code":  "429"}',
    '{"error":{"type":"authentication_error"}}',
    '{"error":{"code":"insufficient\\u005fquota"}}',
    '{"raw":"{\\"code\\":402}"}',
  ];
  const quotings = [
    (x) => x,
    (x) => `Invalid ${x}`,
    (x) => `${x} is required`,
    (x) => `Bad: '${x}'`,
  ];
  for (const words of planted) {
    for (const quote of quotings) {
      for (const status of [400, 500]) {
        const messages = [{ role: "user", parts: [textPart(words)] }];
        const body = { error: { message: quote(words) } };
        const { failure } = await p.given({ status, body }, { messages });
        assertEquals(failure.class, status === 400 ? "refused" : "broken", quote(words));
      }
    }
  }
});

Deno.test("a refusal teaches what would pass, and only about what was sent", async () => {
  const format = { responseFormat: { type: "json_object" } };
  const cases = [
    [
      "max_tokens: 64000 > 8192, which is the maximum allowed number of output tokens for claude-3-5-haiku-20241022",
      { maxOutputTokens: 64_000 },
      { maxOutputTokens: 8192 },
    ],
    [
      "maxOutputTokens value of 9000 but the supported range is from 1 (inclusive) to 8193 (exclusive)",
      { maxOutputTokens: 9000 },
      { maxOutputTokens: 8192 },
    ],
    ["This model supports at most 16,384 completion tokens, whereas you provided 20,000.", {
      maxOutputTokens: 20_000,
    }, { maxOutputTokens: 16_384 }],
    [
      "Unsupported value: 'temperature' does not support 0.2 with this model.",
      { temperature: 0.2 },
      { sampling: false },
    ],
    ["Unsupported value: 'temperature' does not support 0.2 with this model.", {}, undefined],
    ["temperature must be at most 2", { temperature: 9 }, undefined],
    ['Unknown name "seed": Cannot find field.', { seed: 1 }, { seed: false }],
    ["JSON mode is not enabled for this model", format, { structuredOutput: "none" }],
    ["Unrecognized request argument supplied: stream_options", { stream: true }, {
      streamOptions: false,
    }],
    ['"llama3" does not support thinking', { reasoningEffort: "low" }, { efforts: [] }],
    [
      "reasoning_effort: 'max' is not supported. Supported values are: 'low', 'medium', and 'high'.",
      { reasoningEffort: "max" },
      { efforts: ["low", "medium", "high"] },
    ],
    ["thinking is enabled but reasoning_content is missing in assistant tool call message", {}, {
      echoReasoning: true,
    }],
    [
      "Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.",
      { reasoningEffort: "low" },
      { protocol: "openai-responses" },
    ],
  ];
  await using p = await rig("openai");
  for (const [message, prompt, learned] of cases) {
    assertEquals(
      (await p.given({ status: 400, message }, prompt)).failure.learned,
      learned,
      message,
    );
  }
});

Deno.test("an error's body is kept for the caller, without the key", async () => {
  await using p = await rig("anthropic");
  const { failure } = await p.given({ status: 400, message: `No, ${KEY}` });
  assertEquals(failure.body.error, { type: "invalid_request_error", message: "No, [secret]" });
  assertFalse(JSON.stringify(failure).includes(KEY));
});
