// Blocking sends and streams at full load, beside the floor and the peers.
import { freshDatabase, hasPostgres } from "../support/postgres.ts";
import { omnirouteCall, PROMPT } from "./harness/calls.ts";
import { closedLoop, failures, interleave } from "./harness/load.ts";
import { cpuMicros } from "./harness/processes.ts";
import { atLeast, figure, skipped } from "./harness/report.ts";
import {
  FLOOR,
  inEachDialect,
  OFFICIAL,
  OFFICIAL_SQL,
  PORTKEY,
  Stage,
  withNewKey,
} from "./harness/stage.ts";

/** Above this share of their core, the load generator and the provider may set the pace. */
const SATURATED = 0.9;
const LONG_PROMPT_CHARS = 20_000;

export function race(stage, entries, options) {
  const cpu = () => [cpuMicros(Deno.pid), cpuMicros(stage.provider.pid)];
  return interleave(entries, options, async (entry) => {
    const before = cpu();
    const result = await closedLoop(entry, options);
    const micros = result.answered / result.perSecond * 1e6;
    const [load, provider] = cpu().map((after, index) => (after - before[index]) / micros);
    return { ...result, load, provider };
  });
}

export function rateRow(result) {
  const { name, perSecond, cpuEach, load, provider } = result;
  const share = (part) => figure(Math.round(100 * part), "%");
  const value = `${figure(perSecond, "/s")}, ${figure(cpuEach, " µs")} each` +
    ` (CPU: server ${share(cpuEach * perSecond / 1e6)}, load ${share(load)}, provider ${
      share(provider)
    })` +
    (load + provider > SATURATED ? ", held back by the load's core" : "");
  return { measure: name, value: value + failures(result) };
}

/** A row for each of `ours` against the result named `other`, if that one ran. */
export function against(results, ours, other, goal) {
  const rate = (wanted) => results.find(({ name }) => name === wanted)?.perSecond;
  if (!rate(other)) return [];
  return ours.map(({ name }) =>
    atLeast(`${name} against ${other}`, rate(name) / rate(other), goal, "×")
  );
}

export async function benchSend(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const dialects = inEachDialect(server);
  const budgeted = {
    name: "OmniRoute, a key with a budget",
    server: await withNewKey(server, { budget: { usd: 1_000_000, period: "month" } }),
    call: omnirouteCall(),
  };
  const peers = await stage.peers({}, [OFFICIAL, OFFICIAL_SQL, PORTKEY]);
  const entries = [await stage.floor(), ...dialects, budgeted, ...peers];
  const results = await race(stage, entries, options);
  return [
    ...results.map(rateRow),
    ...stage.skipped,
    ...against(results, dialects, FLOOR, 0.55),
    ...against(results, dialects, OFFICIAL, 2.5),
  ];
}

export async function benchLongPrompts(options) {
  await using stage = await Stage.open(options);
  // One character beyond Latin-1, as most real prompts have, makes V8 store two bytes for each.
  const call = { prompt: "“".padEnd(LONG_PROMPT_CHARS, PROMPT) };
  const ours = inEachDialect(await stage.ours(), call);
  const entries = [await stage.floor(call), ...ours, ...await stage.peers(call)];
  return [...(await race(stage, entries, options)).map(rateRow), ...stage.skipped];
}

/** Apart from the others, because the database is out of reach of their network namespace. */
export async function benchSendOnPostgres(options) {
  const name = "OmniRoute, on PostgreSQL";
  if (!hasPostgres) return [skipped(name, "TEST_DATABASE_URL is not set")];
  await using database = await freshDatabase();
  await using stage = await Stage.open(options);
  const server = await stage.ours({ env: { DATABASE_URL: database.url } });
  return (await race(stage, [{ name, server, call: omnirouteCall() }], options)).map(rateRow);
}

export async function benchStreams(options, pace) {
  await using stage = await Stage.open(options, pace);
  const call = { stream: true };
  const dialects = inEachDialect(await stage.ours(), call);
  const entries = [await stage.floor(call), ...dialects, ...await stage.peers(call)];
  const results = await race(stage, entries, options);
  return [...results.map(rateRow), ...stage.skipped, ...against(results, dialects, PORTKEY, 3)];
}

export const benchBursts = (options) => benchStreams(options, { together: true });
