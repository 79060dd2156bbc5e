import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { cpuMicros } from "./processes.ts";
import { median } from "./report.ts";

const CONNECTIONS = 32;
const MOST_PER_SECOND = 100_000;
/** How long after a run's end its last replies are waited for. The rest count as failed. */
const GRACE_SECONDS = 30;

/** Sends one entry's call, over connections that last `seconds` and the grace period at most. */
export function connect({ server, call }, seconds, connections = CONNECTIONS) {
  const pool = new Pool(server.url, { connections });
  const overdue = setTimeout(() => pool.destroy(), (seconds + GRACE_SECONDS) * 1_000);
  const headers = { "content-type": "application/json", ...server.headers, ...call.headers };
  const method = call.body ? "POST" : "GET";
  const tally = { answered: 0, failed: 0, firstFailure: undefined };
  /** Gives the reply's text if it holds what it should. `onStart` gets its first bytes. */
  const send = (onStart) =>
    new Promise((resolve) => {
      const chunks = [];
      const end = (text, good) => {
        tally[good ? "answered" : "failed"]++;
        if (!good) tally.firstFailure ??= text.slice(0, 300);
        resolve(good ? text : undefined);
      };
      pool.dispatch({ path: call.path, method, headers, body: call.body?.() }, {
        onRequestStart() {},
        onResponseStart() {},
        onResponseData(_, chunk) {
          if (chunks.push(chunk) === 1) onStart?.(chunk);
        },
        onResponseEnd() {
          const text = (chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)).toString("latin1");
          end(text, call.holds(text));
        },
        onResponseError: (_, error) => end(error.message, false),
      });
    });
  return {
    send,
    tally,
    [Symbol.asyncDispose]() {
      clearTimeout(overdue);
      return pool.destroy();
    },
  };
}

/** Each connection sends its next request when the last is answered, for `seconds` or `count`. */
export async function closedLoop(
  entry,
  { seconds, count = seconds * MOST_PER_SECOND, connections = CONNECTIONS },
) {
  await using client = connect(entry, seconds, connections);
  const began = performance.now();
  const cpuBefore = cpuMicros(entry.server.pid);
  let sent = 0;
  await Promise.all(Array.from({ length: connections }, async () => {
    while (sent++ < count && performance.now() - began < seconds * 1_000) await client.send();
  }));
  const { answered, failed, firstFailure } = client.tally;
  if (!answered) {
    throw new Error(`${entry.name ?? entry.call.path} gave no answer: ${firstFailure}`);
  }
  const perSecond = answered / (performance.now() - began) * 1_000;
  return {
    answered,
    failed,
    perSecond,
    cpuEach: (cpuMicros(entry.server.pid) - cpuBefore) / answered,
  };
}

/** The time in ms of each of `count` requests, sent one after another. All must be answered. */
export async function oneByOne(entry, count) {
  await using client = connect(entry, count, 1);
  const times = [];
  while (times.length < count) {
    const began = performance.now();
    if (!await client.send()) throw new Error(`A wrong reply: ${client.tally.firstFailure}`);
    times.push(performance.now() - began);
  }
  return times;
}

/** Calls `start` at a fixed rate, whatever has become of the earlier calls, and waits for all. */
export async function atRate({ perSecond, count }, start) {
  const began = performance.now();
  const pending = new Set();
  for (let index = 0; index < count; index++) {
    const wait = began + index * 1_000 / perSecond - performance.now();
    if (wait > 0) await sleep(wait);
    const call = start().then(() => pending.delete(call));
    pending.add(call);
  }
  await Promise.all(pending);
}

/** Latencies in ms at a fixed rate, with the wait for a connection. A failure's is infinite. */
export async function openLoop(entry, { perSecond, seconds }) {
  await using client = connect(entry, seconds);
  await Promise.all(Array.from({ length: CONNECTIONS }, () => client.send()));
  const latencies = [];
  await atRate({ perSecond, count: perSecond * seconds }, async () => {
    const began = performance.now();
    latencies.push(await client.send() ? performance.now() - began : Infinity);
  });
  return latencies;
}

/**
 * Warms every server up for as long, then has the entries take turns at `measure`. Gives each
 * entry with the median of every figure, except `failed`, which is summed.
 */
export async function interleave(entries, { rounds, warmUp }, measure) {
  for (const shared of Map.groupBy(entries, ({ server }) => server.pid).values()) {
    for (const entry of shared) await closedLoop(entry, { seconds: warmUp / shared.length });
  }
  const results = entries.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, entry] of entries.entries()) results[index].push(await measure(entry));
  }
  return results.map((runs, index) => ({
    ...entries[index],
    ...Object.fromEntries(
      Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]),
    ),
    failed: runs.reduce((sum, run) => sum + run.failed, 0),
  }));
}

export const failures = ({ failed }) => failed ? `, ${failed} FAILED` : "";
