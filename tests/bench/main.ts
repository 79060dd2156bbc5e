import { cpus, totalmem } from "node:os";
import { Argument, Command, InvalidArgumentError } from "commander";
import { installPeers, LOOPBACK_ONLY, nodeVersion } from "./harness/peers.ts";
import { chooseCores, fromRoot, outputOf, pinnedTo } from "./harness/processes.ts";
import { markdownTable } from "./harness/report.ts";
import { SUITES } from "./suites.ts";

const positive = (text) => {
  if (Number(text) > 0 && Number(text) <= 3_600) return Number(text);
  throw new InvalidArgumentError("Expected a number above 0, and at most 3600.");
};

const program = new Command("deno task bench")
  .addArgument(
    new Argument("[suite...]", "without one, all but the long suites").choices([
      ...Object.keys(SUITES),
      "all",
    ]),
  )
  .option("--seconds <n>", "the length of one round", positive, 2)
  .option("--rounds <n>", "how many rounds each server gets", positive, 3)
  .option("--warm-up <n>", "seconds for each server (default: six rounds, at most 12)", positive)
  .option("--soak-minutes <n>", "the length of the soak", positive, 8)
  .parse(Deno.args, { from: "user" });

function chosenSuites(names) {
  if (names.includes("all")) return Object.keys(SUITES);
  return names.length ? names : Object.keys(SUITES).filter((name) => !SUITES[name].long);
}

function describeMachine({ cores, seconds, rounds }) {
  const commit = outputOf(["git", "describe", "--always", "--dirty"], fromRoot("")) ?? "unknown";
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const load = `load average ${Deno.loadavg()[0].toFixed(1)}`;
  const runtimes = `Deno ${Deno.version.deno}, Node ${nodeVersion() ?? "absent"}`;
  const pinning = cores
    ? `server on core ${cores.server}, load on core ${cores.load}`
    : "not pinned to cores";
  return [
    `- Machine: ${
      cpus()[0].model
    }, ${cpus().length} cores, ${memory}, ${Deno.build.target}, ${load}`,
    `- Versions: commit ${commit}, ${runtimes}, @a2a-js/sdk 1.3.0, Portkey 1.15.2`,
    `- Rounds: ${rounds} of ${seconds} s, ${pinning}`,
  ].join("\n");
}

/** A part leads a process group, so that one signal ends every server it started. */
async function runPart(part, partArgs, wrapper) {
  const scratch = await Deno.makeTempDir({ prefix: "omniroute-bench-" });
  const rowsFile = `${scratch}/rows.json`;
  const runner = fromRoot("tests/bench/harness/run_part.ts");
  const deno = [
    Deno.execPath(),
    "run",
    "-A",
    "--no-lock",
    runner,
    part,
    JSON.stringify(partArgs),
    rowsFile,
  ];
  const [command, ...args] = [...wrapper, ...deno];
  const child = new Deno.Command(command, {
    args,
    env: { TMPDIR: scratch },
    stdin: "null",
    detached: true,
  }).spawn();
  const cleanUp = () => {
    try {
      Deno.kill(-child.pid, "SIGKILL");
    } catch { /* The group has already ended. */ }
    Deno.removeSync(scratch, { recursive: true });
  };
  addEventListener("unload", cleanUp);
  const { success } = await child.status;
  if (!success) Deno.exitCode = 1;
  const rows = success
    ? JSON.parse(await Deno.readTextFile(rowsFile))
    : [{ measure: part, value: "BROKE: see the error above" }];
  removeEventListener("unload", cleanUp);
  cleanUp();
  return rows;
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  Deno.addSignalListener(signal, () => Deno.exit(130));
}

const names = chosenSuites(program.args);
const given = program.opts();
const missing = names.some((name) => SUITES[name].withPeers) ? installPeers() : {};
const options = {
  ...given,
  warmUp: given.warmUp ?? Math.min(6 * given.seconds, 12),
  cores: chooseCores(),
  missing,
};
const onLoadCore = pinnedTo(options.cores?.load, []);
const cutOff = missing.portkey ? [] : LOOPBACK_ONLY;

console.log(describeMachine(options));
for (const name of names) {
  const { title, withPeers = [], underLoad = [], plain = [] } = SUITES[name];
  console.log(`\n### ${title} (\`${name}\`)\n`);
  const rows = [];
  for (const part of withPeers) {
    rows.push(...await runPart(part, [options], [...cutOff, ...onLoadCore]));
  }
  for (const part of underLoad) rows.push(...await runPart(part, [options], onLoadCore));
  for (const part of plain) rows.push(...await runPart(part, [], []));
  console.log(markdownTable(rows));
}
