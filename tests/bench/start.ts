// From launching the process, on an empty data folder, to its first answer.
import { setTimeout as sleep } from "node:timers/promises";
import { omnirouteCall } from "./harness/calls.ts";
import { oneByOne } from "./harness/load.ts";
import { residentMb } from "./harness/processes.ts";
import { atMost, median } from "./harness/report.ts";
import { Stage } from "./harness/stage.ts";

/** The first launches fill Deno's caches. */
const UNCOUNTED = 2;
const IDLE_MS = 1_000;

export async function benchStart(options) {
  await using stage = await Stage.open(options);
  const times = [];
  const memory = [];
  for (let launch = -UNCOUNTED; launch < options.rounds; launch++) {
    const began = performance.now();
    await using server = await stage.asOperator();
    await oneByOne({ server, call: omnirouteCall() }, 1);
    if (launch < 0) continue;
    times.push(performance.now() - began);
    await sleep(IDLE_MS);
    memory.push(residentMb(server.pid));
  }
  return [
    atMost("start to first answer", median(times), 500, " ms"),
    atMost("memory when idle after it", median(memory), 100, " MB"),
  ];
}
