import { type Clock, MINUTE, sleep, systemClock } from "../core/mod.ts";
import type { Protocol } from "../providers/mod.ts";
import { sampleValue } from "./sample_value.ts";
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
  tool_choice?: unknown;
  toolConfig?: unknown;
  response_format?: { json_schema?: { schema?: unknown } };
  output_config?: { format?: { schema?: unknown } };
  generationConfig?: { maxOutputTokens?: number; responseJsonSchema?: unknown };
}

const BYTES_PER_TOKEN = 4;
const LONGEST_RESULT = 200;

/** The schema that the answer must fit, wherever the protocol puts it. */
function findSchema({ response_format, output_config, generationConfig }: RequestBody): unknown {
  return response_format?.json_schema?.schema ?? output_config?.format?.schema ??
    generationConfig?.responseJsonSchema;
}

function composeText({ name }: Character, body: RequestBody, results: string[]): string {
  const schema = findSchema(body);
  if (schema) return JSON.stringify(sampleValue(schema));
  const told = results.map((result) => ` The tool said: ${result.slice(0, LONGEST_RESULT)}`);
  return `This is a simulated answer from ${name}. No language model was called, but ` +
    `the routing, the failover and the bookkeeping around it are real.${told.join("")}`;
}

/** Calls the first tool that it is offered, and answers once it has the result. */
function composeAnswer(character: Character, body: RequestBody, promptBytes: number): Answer {
  const { model, protocol } = character;
  const { tools: [tool], results } = WIRES[protocol].readToolUse(body);
  const input = Math.ceil(promptBytes / BYTES_PER_TOKEN);
  const usage = { input, cacheRead: 0, cacheWrite: 0, reasoning: 0 };
  const forbidden = /"(none|NONE)"/.test(JSON.stringify([body.tool_choice, body.toolConfig]));
  if (tool && results.length === 0 && !forbidden) {
    const written = JSON.stringify(sampleValue(tool.parameters));
    const toolCalls = [{ id: `call_${promptBytes}`, name: tool.name, arguments: written }];
    const output = Math.ceil(written.length / BYTES_PER_TOKEN);
    return { model, chunks: [], toolCalls, usage: { ...usage, output }, finish: "stop" };
  }
  const words = composeText(character, body, results).split(/(?= )/);
  const chunks = words.slice(0, body.max_tokens ?? body.generationConfig?.maxOutputTokens);
  const finish = chunks.length < words.length ? "length" : "stop";
  return { model, chunks, usage: { ...usage, output: chunks.length }, finish };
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

    const answer = composeAnswer(character, body, text.length);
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
