import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { cpuMicros } from "./processes.ts";
import { median } from "./report.ts";

const CONNECTIONS = 32;
const MOST_PER_SECOND = 100_000;
/** How long after a run's end its last replies are waited for. The rest count as failed. */
const GRACE_SECONDS = 30;

function exchange(client, request, onStart) {
  const chunks = [];
  return new Promise((resolve) =>
    client.dispatch(request, {
      onRequestStart() {},
      onResponseStart() {},
      onResponseData(_, chunk) {
        if (chunks.push(chunk) === 1) onStart?.(chunk);
      },
      onResponseEnd: () =>
        resolve({
          pieces: chunks.length,
          text: chunks.map((chunk) => chunk.toString("latin1")).join(""),
        }),
      onResponseError: (_, error) => resolve({ error }),
    })
  );
}

/**
 * Sends one entry's call, over connections that last `seconds` and the grace period at most. Plain
 * clients without timeouts of their own take a fifth less CPU than undici's `Pool`.
 */
export function connect({ server, call }, seconds, connections = CONNECTIONS) {
  const clients = Array.from(
    { length: connections },
    () => new Client(server.url, { headersTimeout: 0, bodyTimeout: 0 }),
  );
  const idle = [...clients];
  const waiting = [];
  const close = () => Promise.all(clients.map((client) => client.destroy()));
  const overdue = setTimeout(close, (seconds + GRACE_SECONDS) * 1_000);
  const headers = { "content-type": "application/json", ...server.headers, ...call.headers };
  const method = call.body ? "POST" : "GET";
  const tally = { answered: 0, failed: 0, pieces: 0, firstFailure: undefined };
  return {
    tally,
    /** Tells whether the reply held what it should. `onStart` gets its first bytes. */
    async send(onStart) {
      const client = idle.pop() ?? await new Promise((resolve) => waiting.push(resolve));
      const request = { path: call.path, method, headers, body: call.body?.() };
      const { text, pieces = 0, error } = await exchange(client, request, onStart);
      if (waiting.length) waiting.shift()(client);
      else idle.push(client);
      const good = !error && call.holds(text);
      tally[good ? "answered" : "failed"]++;
      tally.pieces += pieces;
      if (!good) tally.firstFailure ??= error?.message ?? text.slice(0, 300);
      return good;
    },
    [Symbol.asyncDispose]() {
      clearTimeout(overdue);
      return close();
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
export async function interleave(entries, { rounds, warmUp, whenWarm }, measure) {
  for (const shared of Map.groupBy(entries, ({ server }) => server.pid).values()) {
    const seconds = warmUp / shared.length;
    if (seconds > 0) { for (const entry of shared) await closedLoop(entry, { seconds }); }
  }
  await whenWarm?.();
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
