// The server's CPU time for a request when one thing is ten times as large.
import { getCall, omnirouteCall, PROMPT, v1Call } from "./harness/calls.ts";
import { closedLoop, failures, interleave, oneByOne } from "./harness/load.ts";
import { atMost, figure, median } from "./harness/report.ts";
import { asManager, Stage } from "./harness/stage.ts";

const ABOUT_TEN_TIMES = 12;
const UNCHANGED = 1.25;
const STORED_TURNS = 50;

const conversation = (length) =>
  Array.from(
    { length },
    (_, index) => ({ role: (length - index) % 2 ? "user" : "assistant", content: PROMPT }),
  );

/** `touching` is a request that depends on the size, and `apart` one that should not. */
const DIMENSIONS = [{
  unit: "bytes of prompt",
  size: 20_000,
  touching: (size) => ["send", omnirouteCall({ prompt: "".padEnd(size, PROMPT) })],
  apart: ["a short send beside them", omnirouteCall()],
}, {
  unit: "messages",
  size: 100,
  touching: (size) => ["send", omnirouteCall({ messages: conversation(size) })],
  apart: ["a short send beside them", omnirouteCall()],
}, {
  unit: "stored tasks",
  size: 10_000,
  start: async (stage, size) => asManager(await stage.withStoredTasks(size)),
  touching: () => ["list", getCall("/api/a2a/tasks", '"completed"')],
  apart: ["send", omnirouteCall()],
}, {
  unit: "models",
  size: 100,
  start: (stage, models) => stage.ours({ models }),
  touching: () => ["send to auto", omnirouteCall()],
  apart: ["send to a named model", omnirouteCall({ model: "p0/m0" })],
}];

function growthRow(measure, [small, large], unit, goal) {
  const row = atMost(measure, large / small, goal, "×");
  return { ...row, value: `${row.value} (${figure(small)} to ${figure(large, unit)})` };
}

async function grow({ unit, size, start = (stage) => stage.ours(), touching, apart }, options) {
  await using stage = await Stage.open(options);
  const sizes = [size, 10 * size];
  const servers = [await start(stage, sizes[0]), await start(stage, sizes[1])];
  const short = { ...options, seconds: options.seconds / 4, warmUp: options.warmUp / 4 };
  const rows = [];
  // Sends add to the stored tasks, so the requests that touch the size go first.
  for (const [request, goal] of [[touching, ABOUT_TEN_TIMES], [() => apart, UNCHANGED]]) {
    const entries = servers.map((server, index) => {
      const [name, call] = request(sizes[index]);
      return { name, server, call };
    });
    const results = await interleave(entries, short, (entry) => closedLoop(entry, short));
    const measure = `${sizes.map((each) => figure(each)).join(" to ")} ${unit}: ${entries[0].name}`;
    const row = growthRow(measure, results.map(({ cpuEach }) => cpuEach), " µs", goal);
    rows.push({ ...row, value: row.value + results.map(failures).join("") });
  }
  return rows;
}

/** Each send lengthens its conversation, so this times the sends around the two lengths. */
async function growStoredConversation(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const converse = () =>
    oneByOne({ server, call: v1Call({ contextId: crypto.randomUUID() }) }, 10 * STORED_TURNS + 10);
  await converse();
  const times = await converse();
  const around = (turn) => median(times.slice(turn - 10, turn + 10));
  const measure = `${STORED_TURNS} to ${10 * STORED_TURNS} stored turns: latency of a send`;
  return growthRow(
    measure,
    [around(STORED_TURNS), around(10 * STORED_TURNS)],
    " ms",
    ABOUT_TEN_TIMES,
  );
}

export async function benchScaling(options) {
  const rows = [];
  for (const dimension of DIMENSIONS) rows.push(...await grow(dimension, options));
  return [...rows, await growStoredConversation(options)];
}
