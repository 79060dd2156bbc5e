import { type Clock, MINUTE, sleep, systemClock } from "../core/mod.ts";
import type { Protocol } from "../providers/mod.ts";
import { type Answer, readRequest, WIRES } from "./wire.ts";

/** How one simulated provider behaves. */
export interface Character {
  id: string;
  name: string;
  protocol: Protocol;
  model: string;
  firstTokenMs: number;
  msPerWord: number;
  /** With none, it sends no rate-limit headers. */
  requestsPerMinute?: number;
  /** Every so many calls, it is overloaded. */
  failsEvery?: number;
}

interface RequestBody {
  model?: string;
  stream?: boolean;
  max_tokens?: number;
  generationConfig?: { maxOutputTokens?: number };
}

const BYTES_PER_TOKEN = 4;

function answerOf({ name, model }: Character, body: RequestBody, promptBytes: number): Answer {
  const words = (`This is a simulated answer from ${name}. No language model was called, but ` +
    "the routing, the failover and the bookkeeping around it are real.").split(/(?= )/);
  const chunks = words.slice(0, body.max_tokens ?? body.generationConfig?.maxOutputTokens);
  const input = Math.ceil(promptBytes / BYTES_PER_TOKEN);
  return {
    model,
    chunks,
    usage: { input, cacheRead: 0, cacheWrite: 0, output: chunks.length, reasoning: 0 },
    finish: chunks.length < words.length ? "length" : "stop",
  };
}

function limitHeaders(protocol: Protocol, limit: number, used: number, resetAt: number): Headers {
  const seconds = String(Math.ceil((resetAt - Date.now()) / 1000));
  const headers = new Headers(used > limit ? { "retry-after": seconds } : {});
  const anthropic = protocol === "anthropic";
  const reset = anthropic ? new Date(resetAt).toISOString() : `${seconds}s`;
  const figures = { limit, remaining: Math.max(0, limit - used), reset };
  for (const [name, value] of Object.entries(figures)) {
    const header = anthropic ? "anthropic-ratelimit-requests-*" : "x-ratelimit-*-requests";
    headers.set(header.replace("*", name), String(value));
  }
  return headers;
}

async function* trickle(
  clock: Clock,
  character: Character,
  answer: Answer,
): AsyncGenerator<string> {
  const { opening, text, closing } = WIRES[character.protocol].frames(answer);
  yield* opening;
  for (const word of text) {
    yield word;
    await sleep(clock, character.msPerWord);
  }
  yield* closing;
}

/** The HTTP handler of one simulated provider. */
export function simulate(character: Character): (request: Request) => Promise<Response> {
  const clock = systemClock();
  const { protocol, requestsPerMinute, failsEvery } = character;
  const wire = WIRES[protocol];
  let calls = 0;
  let window = { used: 0, resetAt: 0 };

  return async (request) => {
    if (request.method !== "POST") return new Response(null, { status: 405 });
    const text = await request.text();
    const body: RequestBody = JSON.parse(text);
    if (Date.now() >= window.resetAt) window = { used: 0, resetAt: Date.now() + MINUTE };
    const used = ++window.used;
    const headers = requestsPerMinute
      ? limitHeaders(protocol, requestsPerMinute, used, window.resetAt)
      : new Headers();
    const refuse = (status: number, message: string): Response =>
      Response.json(wire.error(status, message), { status, headers });
    if (requestsPerMinute && used > requestsPerMinute) return refuse(429, "Simulated rate limit");
    if (failsEvery && ++calls % failsEvery === 0) return refuse(503, "Simulated overload");

    const answer = answerOf(character, body, text.length);
    await sleep(clock, character.firstTokenMs);
    if (!readRequest(new URL(request.url).pathname, body).stream) {
      await sleep(clock, character.msPerWord * answer.chunks.length);
      return Response.json(wire.whole(answer), { headers });
    }
    headers.set("content-type", "text/event-stream");
    const frames = ReadableStream.from(trickle(clock, character, answer));
    return new Response(frames.pipeThrough(new TextEncoderStream()), { headers });
  };
}
