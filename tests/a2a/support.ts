import { assertEquals, assertExists } from "@std/assert";
import { V03_METHODS } from "../../schemas/rpc/v03.ts";
import { V1_METHODS } from "../../schemas/rpc/v1.ts";
import { startRouted } from "../support/routed.ts";
import { testSkill } from "../support/skill.ts";

export const OPERATOR = { OMNIROUTE_API_KEY: "operator-key-for-tests" };

/** A server whose one model, a/m, is played by `provider`. */
export const startAgent = ({ behaviour, ...options } = {}) => startRouted(behaviour, options);

export async function newKey(server, name) {
  return server.as((await server.post("/api/keys", { name })).body.key);
}

/** Server options that make `run` the default skill. */
export function withSkill(run, more = {}) {
  const skill = testSkill("custom", run, more);
  return { skills: [skill], defaultSkill: skill.id };
}

/** Asks once, then answers with all that was said. */
export function interview({ messages }) {
  if (messages.length === 1) return { inputRequired: "Which colour?" };
  const parts = messages.flatMap((message) => message.parts);
  return { artifacts: [{ name: "transcript", parts }], metadata: { turns: messages.length } };
}

/** Each version's own words, so that one test can speak both. */
export const V03 = {
  name: "0.3",
  methods: V03_METHODS,
  role: "user",
  text: (text) => ({ kind: "text", text }),
  data: (data) => ({ kind: "data", data }),
  file: (bytes, mimeType) => ({ kind: "file", file: { bytes, mimeType } }),
  link: (uri, mimeType) => ({ kind: "file", file: { uri, mimeType } }),
  detached: { blocking: false },
  inlineHook: (pushNotificationConfig) => ({ pushNotificationConfig }),
  hook: (taskId, pushNotificationConfig) => ({ taskId, pushNotificationConfig }),
  hookRef: (id, pushNotificationConfigId) => ({ id, pushNotificationConfigId }),
  hooksOf: (result) => result.map(({ pushNotificationConfig }) => pushNotificationConfig),
  unwrap: (event) => event,
};

export const V1 = {
  name: "1.0",
  methods: V1_METHODS,
  role: "ROLE_USER",
  text: (text) => ({ text }),
  data: (data) => ({ data }),
  file: (raw, mediaType) => ({ raw, mediaType }),
  link: (url, mediaType) => ({ url, mediaType }),
  detached: { returnImmediately: true },
  inlineHook: (taskPushNotificationConfig) => ({ taskPushNotificationConfig }),
  hook: (taskId, config) => ({ taskId, ...config }),
  hookRef: (taskId, id) => ({ taskId, id }),
  hooksOf: (result) => result.configs,
  unwrap: (event) => Object.values(event)[0],
};

export function testInEachVersion(name, body) {
  for (const version of [V03, V1]) Deno.test(`${name} (${version.name})`, () => body(version));
}

/** Parsing drops unknown fields, so an equal result shows that none was sent. */
export function conforming(schema, value) {
  assertEquals(schema.parse(value), value);
  return value;
}

/** Calls `client`'s server in one version. Every result is checked against its schema. */
export function speak(version, client) {
  const { methods, unwrap } = version;
  const params = (content, { configuration, metadata, ...ids } = {}) => {
    const parts = typeof content === "string" ? [version.text(content)] : content;
    const message = { messageId: crypto.randomUUID(), role: version.role, parts, ...ids };
    return { message, configuration, metadata };
  };
  const call = async (method, given) => {
    const { body } = await client.rpc(methods[method].name, given);
    assertEquals(body.error, undefined);
    return conforming(methods[method].result, body.result);
  };
  const events = async (method, given, options) => {
    const frames = await client.stream(methods[method].name, given, options);
    return (async function* () {
      for await (const { result } of frames) {
        yield unwrap(conforming(methods[method].result, result));
      }
    })();
  };
  const send = async (content, more) => unwrap(await call("send", params(content, more)));
  return {
    params,
    call,
    send,
    /** A send that does not wait. */
    start: (content, more = {}) =>
      send(content, { ...more, configuration: { ...version.detached, ...more.configuration } }),
    get: (id, more) => call("get", { id, ...more }),
    stream: (content, more, options) => events("stream", params(content, more), options),
    subscribe: (id) => events("subscribe", { id }),
    /** The error that a call gets, whether as JSON or as the one frame of a stream. */
    async refusal(method, given) {
      const { body } = await client.rpc(methods[method].name, given);
      const { error } = typeof body === "string" ? JSON.parse(body.slice("data: ".length)) : body;
      assertExists(error);
      return error;
    },
  };
}

/** In the spelling of 0.3. */
export function stateOf({ status }) {
  return status?.state.replace("TASK_STATE_", "").replace("_", "-").toLowerCase();
}

export function textIn(parts) {
  return parts.map(({ text = "" }) => text).join("");
}

/** The first artifact's text, as a client has it after these tasks and events. */
export function answerOf(...events) {
  return events.reduce((text, { artifacts, artifact, append }) => {
    if (artifact) return (append ? text : "") + textIn(artifact.parts);
    return artifacts ? textIn(artifacts[0]?.parts ?? []) : text;
  }, "");
}

/** Reads up to the first event that meets `test`, and leaves the stream open. */
export async function readUntil(events, test) {
  const read = [];
  do read.push((await events.next()).value); while (!test(read.at(-1)));
  return read;
}

export const isChunk = (event) => "artifact" in event;

/** A webhook receiver on loopback. `answer` gives the response to each post. */
export function startReceiver(answer = () => new Response()) {
  const posts = [];
  const stopped = Promise.withResolvers();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname, search } = new URL(request.url);
    const post = {
      path: pathname + search,
      headers: new Headers(request.headers),
      body: await request.json(),
    };
    posts.push(post);
    return await Promise.race([answer(post, posts.length), stopped.promise]);
  });
  const { port } = server.addr;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    posts,
    [Symbol.asyncDispose]() {
      stopped.resolve(new Response(null, { status: 503 }));
      return server.shutdown();
    },
  };
}
