// Half of full load for eight times as long as anything is retained.
import { DatabaseSync } from "node:sqlite";
import { mixedCall } from "./harness/calls.ts";
import { closedLoop, openLoop } from "./harness/load.ts";
import { residentMb } from "./harness/processes.ts";
import { atMost, figure, median, percentile } from "./harness/report.ts";
import { Stage } from "./harness/stage.ts";

const INTERVALS = 8;
const MOST_GROWTH = 1.1;
const MOST_SPIKE = 5;

const FILE_BYTES =
  "SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size";
const LEDGER_BYTES =
  "SELECT SUM(pgsize) AS bytes FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name = 'ledger'";

function megabytes({ databaseFile }, query) {
  using db = new DatabaseSync(databaseFile, { readOnly: true });
  return db.prepare(query).get().bytes / 1e6;
}

function p99OfEachSecond(times, perSecond) {
  return Array.from(
    { length: Math.ceil(times.length / perSecond) },
    (_, second) => percentile(times.slice(second * perSecond, (second + 1) * perSecond), 0.99),
  );
}

export async function benchSoak(options) {
  const minutes = options.soakMinutes / INTERVALS;
  const seconds = 60 * minutes;
  await using stage = await Stage.open(options);
  const call = mixedCall();
  const trial = { server: await stage.ours(), call };
  await closedLoop(trial, { seconds: options.warmUp });
  const perSecond = Math.round((await closedLoop(trial, options)).perSecond / 2);
  await trial.server[Symbol.asyncDispose]();

  const tasks = { ttlMinutes: minutes / 2, contextMinutes: minutes, sweepSeconds: seconds };
  const server = await stage.ours({ config: { tasks } });
  const intervals = [];
  while (intervals.length < INTERVALS) {
    const times = await openLoop({ server, call }, { perSecond, seconds });
    intervals.push({
      memoryMb: residentMb(server.pid),
      fileMb: megabytes(server, FILE_BYTES),
      p50: median(times),
      p99s: p99OfEachSecond(times, perSecond),
      failed: times.filter((ms) => ms === Infinity).length,
    });
  }
  await server[Symbol.asyncDispose]();

  // Measuring the ledger reads all of it, so that waits for the end. It grows at a steady rate.
  const ledgerStep = megabytes(server, LEDGER_BYTES) / INTERVALS;
  intervals.forEach((interval, index) =>
    interval.otherMb = interval.fileMb - ledgerStep * (index + 1)
  );
  const growth = (key) => intervals.at(-1)[key] / intervals[INTERVALS / 2 - 1][key];
  const p99s = intervals.slice(1).flatMap((interval) => interval.p99s);
  return [
    { measure: "load, over the three dialects", value: figure(perSecond, "/s") },
    ...intervals.map(({ memoryMb, fileMb, otherMb, p50, p99s }, index) => ({
      measure: `until minute ${figure(minutes * (index + 1))}`,
      value:
        `${figure(memoryMb, " MB")}; p50 ${figure(p50, " ms")}; p99 ${
          figure(median(p99s), " ms")
        }, in the worst second ${figure(Math.max(...p99s), " ms")}; ` +
        `database ${figure(fileMb, " MB")}, ${figure(otherMb, " MB")} without the ledger`,
    })),
    atMost("failed requests", intervals.reduce((sum, { failed }) => sum + failed, 0), 0),
    atMost("memory, the end against halfway", growth("memoryMb"), MOST_GROWTH, "×"),
    atMost(
      "database without the ledger, the end against halfway",
      growth("otherMb"),
      MOST_GROWTH,
      "×",
    ),
    atMost(
      "p99, the worst second against the median one",
      Math.max(...p99s) / median(p99s),
      MOST_SPIKE,
      "×",
    ),
  ];
}
