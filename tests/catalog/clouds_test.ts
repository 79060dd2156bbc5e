// The addresses, headers and claims here are those that @ai-sdk/azure 4.0, @ai-sdk/google-vertex
// 5.0 and @ai-sdk/amazon-bedrock 5.0 send, and for Claude on Bedrock those of AWS's user guide.
import { assert, assertEquals, assertFalse, assertStringIncludes, assertThrows } from "@std/assert";
import { Buffer } from "node:buffer";
import { verify } from "node:crypto";
import { WIRES } from "../../src/demo/wire.ts";
import { HOUR, SetupError } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { createServiceAccount, KEY, resolveOne, serveJson } from "./support.ts";

const ACCOUNT = createServiceAccount();
const answerTo = async (server, model) => {
  const { result, error } = (await server.send("Hi", { model })).body;
  return result?.artifacts[0]?.content ?? JSON.stringify(error ?? result);
};

Deno.test("a cloud's address comes from the variables that its SDKs read", () => {
  const azure = "https://mine.openai.azure.com/openai/v1";
  const bedrock = "https://bedrock-runtime.eu-west-1.amazonaws.com/openai/v1";
  const vertex = (host, project, location) =>
    `https://${host}.googleapis.com/v1/projects/${project}/locations/${location}/publishers/google`;
  const cases = [
    ["azure", { AZURE_RESOURCE_NAME: "mine" }, azure],
    ["azure", { AZURE_OPENAI_RESOURCE_NAME: " Mine " }, azure],
    ["azure", { AZURE_OPENAI_ENDPOINT: "https://mine.openai.azure.com/" }, azure],
    ["azure", { AZURE_OPENAI_BASE_URL: "https://mine.openai.azure.com/openai" }, azure],
    ["azure", { AZURE_OPENAI_ENDPOINT: `${azure}/responses` }, azure],
    ["bedrock", { AWS_REGION: "eu-west-1", AWS_DEFAULT_REGION: "us-east-1" }, bedrock],
    ["bedrock", { AWS_DEFAULT_REGION: "eu-west-1" }, bedrock],
    ["vertex", {}, vertex("aiplatform", "rivers", "global")],
    ["vertex", { GOOGLE_CLOUD_LOCATION: "EU" }, vertex("aiplatform.eu.rep", "rivers", "eu")],
    [
      "vertex",
      { GOOGLE_VERTEX_LOCATION: "us-east5", GOOGLE_VERTEX_PROJECT: "lakes" },
      vertex("us-east5-aiplatform", "lakes", "us-east5"),
    ],
  ];
  for (const [id, env, expected] of cases) {
    const entry = id === "vertex" ? { serviceAccount: ACCOUNT.text } : { apiKeys: [KEY] };
    assertEquals(resolveOne({ [id]: entry }, env).baseUrl, expected);
  }
});

Deno.test("a cloud's missing or faulty setting is named, with no secret", () => {
  const keyed = { apiKeys: [KEY] };
  const withKey = (fields) => ({ serviceAccount: createServiceAccount(fields).text });
  const cases = [
    [{ azure: keyed }, {}, "Set AZURE_RESOURCE_NAME"],
    [{ azure: {} }, { AZURE_RESOURCE_NAME: "mine" }, "Set AZURE_API_KEY"],
    [{ azure: keyed }, { AZURE_RESOURCE_NAME: "other.example/" }, "AZURE_RESOURCE_NAME: must be"],
    [{ bedrock: keyed }, {}, "Set AWS_REGION"],
    [{ bedrock: {} }, { AWS_REGION: "us-east-1" }, "Set AWS_BEARER_TOKEN_BEDROCK"],
    [{ vertex: {} }, {}, "Set GOOGLE_APPLICATION_CREDENTIALS"],
    [{ vertex: {} }, { GOOGLE_APPLICATION_CREDENTIALS: "gone.json" }, "a file that exists"],
    [{ vertex: {} }, { GOOGLE_APPLICATION_CREDENTIALS: ACCOUNT.text }, "a file that exists"],
    [{ vertex: { serviceAccount: "key.json" } }, {}, "${file:"],
    [{ vertex: { serviceAccount: ACCOUNT.text.slice(0, -9) } }, {}, "must hold a service account"],
    [{ vertex: withKey({ private_key: "PRIVATE KEY" }) }, {}, "must hold a service account"],
    [{ vertex: withKey({ token_uri: "http://id.example/token" }) }, {}, "would travel unencrypted"],
    [{ vertex: { serviceAccount: ACCOUNT.text, ...keyed } }, {}, "cannot be used with"],
  ];
  for (const [providers, env, expected] of cases) {
    const { message } = assertThrows(() => resolveOne(providers, env), SetupError);
    assertStringIncludes(message, expected);
    assertFalse(message.includes(KEY) || message.includes("PRIVATE KEY"), message);
  }
});

Deno.test("Azure gets its key as api-key, and serves only the deployments that are named", async () => {
  await using azure = await startProvider();
  const env = { AZURE_OPENAI_ENDPOINT: new URL(azure.url).origin, AZURE_OPENAI_API_KEY: KEY };
  const models = { production: { extends: "gpt-4o" }, heavy: { extends: "gpt-5.5-pro", uses: [] } };
  await using server = await startServer({ env, config: { providers: { azure: { models } } } });
  const { metadata } = (await server.send("Hi", { max_tokens: 50 })).body.result;
  assertEquals(await answerTo(server, "azure/heavy"), "Hello");
  const [{ headers, body }] = azure.calls;
  assertEquals(azure.calls.map(({ path, model }) => [path, model]), [
    ["/openai/v1/chat/completions", "production"],
    ["/openai/v1/responses", "heavy"],
  ]);
  assertEquals([headers["api-key"], headers.authorization], [KEY, undefined]);
  assertEquals([body.max_completion_tokens, metadata.cost_envelope.actual], [50, 0.000075]);
  assertEquals(server.config.current.providers[0].models.length, 2);
});

Deno.test("Bedrock serves Claude over Messages, and the rest over Chat Completions", async () => {
  await using bedrock = await startProvider();
  const env = {
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: new URL(bedrock.url).origin,
    AWS_BEARER_TOKEN_BEDROCK: KEY,
  };
  await using server = await startServer({ env, config: { providers: { bedrock: {} } } });
  for (const model of ["global.anthropic.claude-sonnet-5-5", "openai.gpt-oss-120b-1:0"]) {
    assertEquals(await answerTo(server, `bedrock/${model}`), "Hello");
  }
  const seen = bedrock.calls
    .map(({ path, model, headers }) => [path, model, headers["x-api-key"], headers.authorization]);
  assertEquals(seen, [
    ["/anthropic/v1/messages", "global.anthropic.claude-sonnet-5-5", KEY, undefined],
    ["/openai/v1/chat/completions", "openai.gpt-oss-120b-1:0", undefined, `Bearer ${KEY}`],
  ]);
});

Deno.test("Bedrock, which lists no models there, offers only those that it serves to a key", () => {
  const { models, discovery } = resolveOne({ bedrock: { apiKeys: [KEY] } }, {
    AWS_REGION: "us-east-1",
  });
  assertEquals(discovery, undefined);
  assertEquals(models.filter(({ uses }) => uses.length > 0).length, 3);
  for (const { id, protocol = "openai" } of models) {
    assertEquals(protocol, id.includes("claude") ? "anthropic" : "openai", id);
    assertFalse(/nova|llama|claude-3|^anthropic\./.test(id), id);
  }
});

Deno.test("Vertex streams Claude, and fits a Messages client's own body", async () => {
  const calls = [];
  await using google = serveJson(async ({ pathname }, request) => {
    if (pathname === "/token") return { access_token: "token", expires_in: 3599 };
    calls.push({ method: pathname.split("/").at(-1), ...await request.json() });
    const events = [
      { type: "message_start", message: { usage: { input_tokens: 3 } } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Hello" } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
      { type: "message_stop" },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}  \n\n`);
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  });
  const serviceAccount = createServiceAccount({ token_uri: `${google.url}/token` }).text;
  const vertex = { baseUrl: google.url, serviceAccount, models: { "claude-x@2027": {} } };
  await using server = await startServer({ config: { providers: { vertex } } });
  const messages = [{ role: "user", content: "Hi" }];
  for (const path of ["/v1/messages", "/v1/chat/completions"]) {
    const request = { model: "vertex/claude-x@2027", max_tokens: 9, stream: true, messages };
    const { body } = await server.post(path, request);
    assert(/"Hello".*"(end_turn|stop)"/s.test(body), body);
    assertEquals(calls.pop(), {
      method: "claude-x@2027:streamRawPredict",
      anthropic_version: "vertex-2023-10-16",
      max_tokens: 9,
      stream: true,
      messages,
    });
  }
});

Deno.test("a proxy that is merely named after a cloud is treated as any other server", () => {
  const { compatibility, discovery, models } = resolveOne({
    bedrock: { baseUrl: "http://proxy:4000/v1" },
  });
  assert(discovery && !compatibility.maxTokensField && models.every(({ protocol }) => !protocol));
});

Deno.test("Vertex trades a signed claim for a token, and serves Gemini and Claude", async () => {
  const [claims, calls] = [[], []];
  let revoked = false;
  await using google = serveJson(async ({ pathname }, request) => {
    if (pathname !== "/token") {
      calls.push({
        pathname,
        token: request.headers.get("authorization"),
        ...await request.json(),
      });
      const usage = { input: 10, output: 5, cacheRead: 0, cacheWrite: 0, reasoning: 0 };
      return WIRES[pathname.includes("claude") ? "anthropic" : "gemini"]
        .whole({ model: "m", chunks: ["Hello"], usage, finish: "stop" });
    }
    const form = await request.formData();
    const [header, payload, signature] = form.get("assertion").split(".");
    const decode = (part) => Buffer.from(part, "base64url");
    const signed = verify(
      "sha256",
      Buffer.from(`${header}.${payload}`),
      publicKey,
      decode(signature),
    );
    if (
      revoked || !signed || form.get("grant_type") !== "urn:ietf:params:oauth:grant-type:jwt-bearer"
    ) {
      const refusal = { error: "invalid_grant", error_description: "Invalid JWT Signature." };
      return Response.json(refusal, { status: 400 });
    }
    claims.push({ ...JSON.parse(decode(header)), ...JSON.parse(decode(payload)) });
    return { access_token: `token-${claims.length}`, expires_in: 3599, token_type: "Bearer" };
  });
  const { text, publicKey } = createServiceAccount({ token_uri: `${google.url}/token` });
  const keyFile = await Deno.makeTempFile();
  await Deno.writeTextFile(keyFile, text);
  const clock = new ManualClock();
  const iat = clock.now() / 1000;
  await using server = await startServer({
    clock,
    env: { GOOGLE_APPLICATION_CREDENTIALS: keyFile },
    config: { providers: { vertex: { baseUrl: google.url, models: { "claude-x@2027": {} } } } },
  });
  assertEquals(await answerTo(server, "vertex/gemini-3.8-flash"), "Hello");
  assertEquals(await answerTo(server, "vertex/claude-x@2027"), "Hello");
  clock.advance(HOUR);
  await answerTo(server, "vertex/gemini-3.8-flash");

  assertEquals(claims[0], {
    alg: "RS256",
    typ: "JWT",
    kid: "key-1",
    iss: "router@rivers.iam.gserviceaccount.com",
    scope: "https://www.googleapis.com/auth/cloud-platform",
    aud: `${google.url}/token`,
    iat,
    exp: iat + 3600,
  });
  const publishers = "/v1/projects/rivers/locations/global/publishers";
  assertEquals(calls.map(({ pathname, token }) => [pathname, token]), [
    [`${publishers}/google/models/gemini-3.8-flash:generateContent`, "Bearer token-1"],
    [`${publishers}/anthropic/models/claude-x@2027:rawPredict`, "Bearer token-1"],
    [`${publishers}/google/models/gemini-3.8-flash:generateContent`, "Bearer token-2"],
  ]);
  assertEquals([calls[1].model, calls[1].anthropic_version], [undefined, "vertex-2023-10-16"]);

  revoked = true;
  clock.advance(HOUR);
  assertStringIncludes(await answerTo(server, "vertex/gemini-3.8-flash"), "Invalid JWT Signature");
});

Deno.test("a cloud that is added at run time takes its address from the environment", async () => {
  const env = { OMNIROUTE_API_KEY: "operator-key-for-tests", AWS_BEARER_TOKEN_BEDROCK: KEY };
  await using server = await startServer({ env: { ...env, AWS_REGION: "eu-west-1" } });
  const put = async (entry) => {
    await server.request("PUT", "/api/providers/bedrock", entry);
    const [{ baseUrl, connections }] = server.config.current.providers;
    return [new URL(baseUrl).host, connections[0].apiKey];
  };
  assertEquals(await put({}), ["bedrock-runtime.eu-west-1.amazonaws.com", KEY]);
  const moved = { baseUrl: "http://127.0.0.1:9/openai/v1", noAuth: true };
  assertEquals(await put(moved), ["127.0.0.1:9", undefined]);
  const { status } = await server.request("PUT", "/api/providers/bedrock", {
    baseUrl: moved.baseUrl,
  });
  assertEquals(status, 400);
});
