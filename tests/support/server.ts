import { EventSourceParserStream } from "eventsource-parser/stream";
import { createServer } from "../../src/mod.ts";

/** The frames of an event stream, parsed as JSON. */
export async function* framesOf(response, signal) {
  const events = response.body.pipeThrough(new TextDecoderStream(), { signal })
    .pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) yield JSON.parse(data);
}

/** OmniRoute params for one prompt. */
export function ask(content, metadata, skill) {
  return { skill, messages: [{ role: "user", content }], metadata };
}

/**
 * Calls the server at `url`, with `key` as the bearer token. Every function takes last the options
 * `{ headers, signal }`, and all but `fetch` and `stream` give `{ status, headers, body }`.
 */
export function clientFor(url, key) {
  const send = (method, path, body, { headers, ...init } = {}) =>
    fetch(url + path, {
      method,
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: typeof body === "string" || body === undefined ? body : JSON.stringify(body),
      ...init,
    });
  const request = async (...call) => {
    const response = await send(...call);
    const text = await response.text();
    const isJson = /json/.test(response.headers.get("content-type")) && text !== "";
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(text) : text,
    };
  };
  const envelope = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
  const rpc = (method, params, options) =>
    request("POST", "/a2a", envelope(method, params), options);
  return {
    url,
    fetch: send,
    request,
    get: (path, options) => request("GET", path, undefined, options),
    post: (path, body, options) => request("POST", path, body, options),
    rpc,
    /** An OmniRoute `message/send`. */
    send: (content, metadata, skill) => rpc("message/send", ask(content, metadata, skill)),
    /** Opens a JSON-RPC stream and gives an async iterator over its frames. */
    stream: async (method, params, options) =>
      framesOf(await send("POST", "/a2a", envelope(method, params), options), options?.signal),
    as: (otherKey) => clientFor(url, otherKey),
  };
}

/**
 * The real server on a free port, switched on, with a data folder of its own and no environment.
 * Takes the options of `createServer`. Use it with `await using`.
 */
export async function startServer(options = {}) {
  const dataDir = options.dataDir ?? await Deno.makeTempDir();
  const logs = [];
  const server = await createServer({
    port: 0,
    enable: true,
    config: options.configFile ? undefined : {},
    // No test may ask a real name server about a webhook.
    resolveHost: () => Promise.resolve([]),
    writeLog: (line) => logs.push(line),
    ...options,
    dataDir,
  });
  return { ...server, ...clientFor(server.url, options.env?.OMNIROUTE_API_KEY), dataDir, logs };
}
