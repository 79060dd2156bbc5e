import { createClient } from "../../sdk/mod.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";

export const KEY = "operator-key-for-the-sdk";

/** The real server with a key, before the providers `a` and `b`, which the combo `both` joins. */
export async function startWorld({ config, facts, ...options } = {}) {
  const stack = new AsyncDisposableStack();
  const a = stack.use(await startProvider({ chunks: ["Grüße ", "aus ", "東京"] }));
  const b = stack.use(await startProvider({ chunks: ["Another ", "answer"] }));
  const price = { input: 1, output: 2 };
  const server = stack.use(
    await startServer({
      env: { OMNIROUTE_API_KEY: KEY },
      config: {
        providers: { a: a.entry({ price, ...facts }), b: b.entry({ price }) },
        combos: { both: { strategy: "priority", targets: ["a/m", "b/m"] } },
        ...config,
      },
      ...options,
    }),
  );
  const connect = (more) => createClient({ baseUrl: server.url, apiKey: KEY, ...more });
  return {
    a,
    b,
    server,
    connect,
    client: connect(),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

export const TO_A = { prompt: "Hello", metadata: { model: "a/m" } };

/**
 * A `fetch` whose event streams pass one byte at a time. The stream of the nth request breaks when
 * `breaks(text so far, n)` says "end" or "error". `methods` lists the JSON-RPC methods sent.
 */
export function brittleFetch(breaks) {
  const methods = [];
  async function* trickle(body, n) {
    const decoder = new TextDecoder();
    let text = "";
    for await (const chunk of body) {
      for (const byte of chunk) {
        const piece = Uint8Array.of(byte);
        yield piece;
        const how = await breaks(text += decoder.decode(piece, { stream: true }), n);
        if (how === "error") throw new TypeError("connection reset");
        if (how) return;
      }
    }
  }
  async function send(request) {
    const n = methods.push((await request.clone().json()).method) - 1;
    const response = await fetch(request);
    if (response.headers.get("content-type") !== "text/event-stream") return response;
    return new Response(ReadableStream.from(trickle(response.body, n)), response);
  }
  return { fetch: send, methods };
}
