/**
 * A scriptable provider on loopback. It speaks whichever of the four protocols it is called in.
 *
 *     await using a = await startProvider({ text: "Hi" });        // its standing behaviour
 *     const config = { providers: { a: a.entry({ price: { input: 1, output: 2 } }) } }; // a/m
 *     a.queue({ status: 429 }, { chunks: ["x", "y"], cut: true }); // the next two calls
 *     a.set({ hold: "mid-stream" });                               // a new standing behaviour
 *     const call = await a.nextCall();
 *     call.release();                                              // or a.release(), for all
 *     await until(() => call.closed);
 *
 * A behaviour is an object, or a function of the call that gives one. Its fields, all optional:
 *
 * | field                   | meaning                                                              |
 * | ----------------------- | -------------------------------------------------------------------- |
 * | text, chunks            | the answer, whole or as its stream events; "Hello" by default        |
 * | toolCalls               | [{ name, args, id }], after the text, which is then none by default; |
 * |                         | `args` is an object, or a string to send as it is (streams, OpenAI)  |
 * | reasoning, signature    | shown before the text; what signs it (in Gemini's, the first call)   |
 * | lenient                 | true takes a history that the vendor would refuse                    |
 * | usage                   | { input: 10, output: 5, cacheRead, cacheWrite, reasoning }, or null  |
 * | finish, model           | "stop", "length", "filter" or the vendor's own word; the model named |
 * | status, message         | an HTTP error in the protocol's own form                             |
 * | body, headers           | the whole body (JSON, or a string); extra headers on any reply       |
 * | hold                    | waits for `release`: "headers", "first-token" or "mid-stream"        |
 * | streamError             | a status or a payload, sent as an error event after `chunks`         |
 * | cut, drop               | after `chunks`, ends the body early, or destroys the socket          |
 * | drop: "headers"         | destroys the socket with no reply                                    |
 * | raw                     | strings or bytes, an iterable of them (even endless), written as is  |
 *
 * `calls` holds `{ path, headers, body, protocol, model, stream, key, tools, results, refusal,
 * closed, release }`. `tools` are those declared, as `{ name, parameters }`, and `results` the tool
 * results that the request ends with, as text. So a loop is:
 *
 *     a.set(({ results }) => results.length ? { text: "Done" } : { toolCalls: [{ name: "f" }] });
 *
 * A history that the vendor would refuse (`vendor_rules.ts`) gets its 400, and `refusal` says why.
 * That includes a signature which this server did not give. `closed` turns true when the socket
 * closes before the reply has ended. `GET /models` lists the option `models` and is not recorded.
 * The option `protocol` only goes into `entry()`.
 */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { frame, readRequest, WIRES } from "../../src/demo/wire.ts";
import { until } from "./until.ts";
import { findRefusal } from "./vendor_rules.ts";

const USAGE = { input: 10, output: 5, cacheRead: 0, cacheWrite: 0, reasoning: 0 };

let callsMade = 0;
const makeCallId = () => `call_${++callsMade}`;

/** Lets a reader in this process take what was written, so that each write is a read of its own. */
export const turn = () => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

/** The body as what is sent before the first token, the first token, and the rest. */
function script(behaviour, call) {
  const { reasoning, signature, text = behaviour.toolCalls ? undefined : "Hello" } = behaviour;
  const { chunks = text === undefined ? [] : [text], finish = "stop", model = call.model } =
    behaviour;
  const { status = 200, message = `Simulated ${status}`, streamError, cut, drop } = behaviour;
  const wire = WIRES[call.protocol];
  const usage = behaviour.usage === null ? null : { ...USAGE, ...behaviour.usage };
  const toolCalls = behaviour.toolCalls?.map(({ name, args = {}, id = makeCallId() }) => (
    { id, name, arguments: typeof args === "string" ? args : JSON.stringify(args) }
  ));
  const answer = { model, chunks, reasoning, signature, toolCalls, usage, finish };
  const error = typeof streamError === "number"
    ? wire.error(streamError, "Simulated error")
    : streamError;
  const body = behaviour.body ?? (status === 200 ? undefined : wire.error(status, message));
  if (call.stream && body === undefined) {
    const { opening, text: [first = "", ...more], closing } = wire.frames(answer);
    const errorEvent = error &&
      frame(error, /anthropic|responses/.test(call.protocol) ? "error" : undefined);
    const ending = error ? [errorEvent] : cut || drop ? [] : closing;
    return { events: true, opening: opening.join(""), first, rest: [...more, ending.join("")] };
  }
  const payload = body ?? error ?? wire.whole(answer);
  const whole = typeof payload === "string" ? payload : JSON.stringify(payload);
  const rest = cut || drop ? [] : [whole.slice(1)];
  return { events: false, opening: "", first: whole.slice(0, 1), rest };
}

async function respond(behaviour, call, response, released) {
  const { hold, drop, raw, status = 200 } = behaviour;
  const write = (piece) =>
    piece.length > 0 &&
    Promise.race([new Promise((sent) => response.write(piece, sent)), call.ended]).then(turn);
  if (hold === "headers") await released;
  if (drop === "headers") return response.destroy();
  const { events, opening, first, rest } = script(behaviour, call);
  const type = events ? "text/event-stream" : "application/json";
  response.writeHead(status, { "content-type": type, ...behaviour.headers });
  if (!events && !hold && !drop && !raw) return response.end(first + rest.join(""));
  response.flushHeaders();
  if (!raw) {
    await write(opening);
    if (hold === "first-token") await released;
    await write(first);
    if (hold === "mid-stream") await released;
  }
  const isWhole = typeof raw === "string" || raw instanceof Uint8Array;
  for await (const piece of isWhole ? [raw] : raw ?? rest) {
    if (call.closed) return;
    await write(piece);
  }
  if (drop) response.destroy();
  else response.end();
}

export async function startProvider(options = {}) {
  const { protocol = "openai", models = ["m"] } = options;
  let standing = options;
  let awaited = 0;
  const queued = [];
  const calls = [];
  const signatures = new Set();

  async function handle(request, response) {
    const { url: path, headers } = request;
    if (request.method === "GET") {
      return response.end(JSON.stringify({ data: models.map((id) => id.id ? id : { id }) }));
    }
    const body = await json(request);
    const { promise: released, resolve: release } = Promise.withResolvers();
    const key = headers.authorization?.replace("Bearer ", "") ?? headers["x-api-key"] ??
      headers["x-goog-api-key"];
    const call = { path, headers, body, ...readRequest(path, body), key, closed: false, release };
    Object.assign(call, WIRES[call.protocol].readToolUse(body));
    call.ended = once(response, "close").then(() => {
      call.closed = !response.writableEnded;
      release();
    });
    calls.push(call);
    const next = queued.shift() ?? standing;
    let behaviour = typeof next === "function" ? await next(call) : next;
    signatures.add(behaviour.signature);
    call.refusal = behaviour.lenient ? undefined : findRefusal(call, signatures);
    if (call.refusal) behaviour = { status: 400, message: call.refusal };
    await respond(behaviour, call, response, released);
  }

  const server = createServer({ keepAliveTimeout: 0, noDelay: true }, (request, response) => {
    handle(request, response).catch((error) => {
      if (!request.socket.destroyed) throw error;
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const close = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });

  return {
    url,
    calls,
    /** A config entry with one model, "m", that has these facts; `more` adds provider fields. */
    entry: (facts = {}, more = {}) => ({ protocol, baseUrl: url, models: { m: facts }, ...more }),
    set: (behaviour) => void (standing = behaviour),
    queue: (...behaviours) => void queued.push(...behaviours),
    /** Waits for the earliest call that `nextCall` has not yet given. */
    nextCall() {
      const index = awaited++;
      return until(() => calls[index]);
    },
    release: () => calls.forEach((call) => call.release()),
    close,
    [Symbol.asyncDispose]: close,
  };
}
