// How the time to stream an answer grows with its length, from a provider to a client.
import { OMNIROUTE_METHODS } from "../../schemas/rpc/omniroute.ts";
import { V03_METHODS } from "../../schemas/rpc/v03.ts";
import { V1_METHODS } from "../../schemas/rpc/v1.ts";
import { frame } from "../../src/demo/wire.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { median } from "./harness/report.ts";

const SHORT = 2_000;
const LONG = 20_000;
/** Ten times the chunks in ten times the time is linear, and a hundred would be quadratic. */
const GOAL_RATIO = 15;
const ROUNDS = 5;
const CHUNKS_PER_WRITE = 20;
const WORD = "word ";

const METHODS = {
  "OmniRoute": OMNIROUTE_METHODS.stream,
  "A2A 0.3": V03_METHODS.stream,
  "A2A 1.0": V1_METHODS.stream,
};

function* providerStream(chunks) {
  const piece = frame({ choices: [{ delta: { content: WORD } }] }).repeat(CHUNKS_PER_WRITE);
  for (let sent = 0; sent < chunks; sent += CHUNKS_PER_WRITE) yield piece;
  yield `${frame({ choices: [{ delta: {}, finish_reason: "stop" }] })}data: [DONE]\n\n`;
}

async function medianMs(provider, server, { name, example }, chunks) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    provider.queue({ raw: providerStream(chunks) });
    const began = performance.now();
    const { body } = await server.rpc(name, example);
    times.push(performance.now() - began);
    const whole = body.split(WORD).length - 1 === chunks && /completed/i.test(body);
    if (!whole) throw new Error(`The stream did not complete with ${chunks} chunks`);
  }
  return median(times);
}

export async function benchStreaming() {
  await using provider = await startProvider();
  await using server = await startServer({ config: { providers: { a: provider.entry() } } });
  const rows = [];
  for (const [dialect, method] of Object.entries(METHODS)) {
    // The long ones come first, so that warming up is not counted against the short.
    const longMs = await medianMs(provider, server, method, LONG);
    const shortMs = await medianMs(provider, server, method, SHORT);
    const ratio = longMs / shortMs;
    rows.push({
      measure: `${dialect}: streaming 20,000 chunks against 2,000`,
      value: `${ratio.toFixed(1)}× (${longMs.toFixed(0)} ms, ${shortMs.toFixed(1)} ms)`,
      goal: `at most ${GOAL_RATIO}×`,
      met: ratio <= GOAL_RATIO,
    });
  }
  return rows;
}

if (import.meta.main) console.table(await benchStreaming());
