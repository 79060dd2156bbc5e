import { command } from "../support/process.ts";
import { startRouted } from "../support/routed.ts";
import { median } from "./harness/report.ts";

const RUNS = 7;
const GOAL_MS = 200;

async function medianMs(args, options) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const began = performance.now();
    const { code, stderr } = await command(args, options).output();
    if (code !== 0) throw new Error(`${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
    times.push(performance.now() - began);
  }
  return median(times);
}

/** Whole commands, from the start of the process to its exit. */
export async function benchCli() {
  await using server = await startRouted();
  const options = { cwd: server.dataDir, stdin: "null", env: { OMNIROUTE_BASE_URL: server.url } };
  const rows = [];
  for (const args of [["--help"], ["providers"], ["send", "Hello"]]) {
    const ms = await medianMs(args, options);
    rows.push({
      measure: `the command \`${args[0]}\`, start to exit`,
      value: `${ms.toFixed(0)} ms`,
      goal: `< ${GOAL_MS} ms`,
      met: ms < GOAL_MS,
    });
  }
  await server.close();
  await Deno.remove(server.dataDir, { recursive: true });
  return rows;
}

if (import.meta.main) console.table(await benchCli());
