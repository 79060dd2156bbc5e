import { assertEquals } from "@std/assert";
import { HOUR } from "../../src/core/mod.ts";
import { rig } from "./harness.ts";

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
    [200, { type: "billing_error" }],
  ],
  "bad-key": [
    [401, "Unauthorized"],
    [400, "Incorrect API key provided: xa***ab."],
    [400, { message: "This organization has been disabled." }],
    [400, { status: "INVALID_ARGUMENT", details: [{ reason: "API_KEY_INVALID" }] }],
    [400, { status: "FAILED_PRECONDITION" }],
    [403, { message: "Your API key was reported as leaked." }],
  ],
  "context-overflow": [
    [400, { code: "context_length_exceeded" }],
    [400, { code: 400, type: "exceed_context_size_error" }],
    [400, { message: "prompt is too long: 210000 tokens > 200000 maximum" }],
    [400, { message: "input length and `max_tokens` exceed context limit: 178959 + 64000" }],
    [400, { message: "Invalid request: Your request exceeded model token limit: 262144" }],
    [413, { type: "request_too_large" }],
  ],
  "content-filter": [
    [400, { code: "content_policy_violation" }],
    [400, { message: "Output blocked by content filtering policy" }],
    [200, { type: "invalid_request_error", message: "Output blocked by content filtering policy" }],
    [403, { message: "Your input was flagged by moderation" }],
  ],
  "model-unavailable": [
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
  ],
  "unfit-request": [
    [402, { message: "This request requires more credits, or fewer max_tokens." }],
    [429, { message: "Request too large for gpt on tokens per min (TPM): Limit 30000" }],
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
