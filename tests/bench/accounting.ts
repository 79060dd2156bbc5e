// Reports over a million ledger rows, and the cost of accounting for one call.
import { costAnalysis } from "../../src/skills/cost_analysis.ts";
import { DAY, textPart } from "../../src/core/mod.ts";
import { sql } from "../../src/store/mod.ts";
import { answer, keyed, MANAGER, openBooks, plan } from "../accounting/support.ts";
import { atMost, median } from "./harness/report.ts";

const ROWS = 1_000_000;
const DAYS = 90;
const KEYS = 100;
const MODELS_USED = 200;
const MODELS_OFFERED = 1_000;
const REPORT_GOAL_MS = 50;

/**
 * Writes a burst of settled calls for each day, and has the real fold take them in. The first key
 * uses every model every day, and each of the others three.
 */
async function fill(books) {
  const perDay = Math.ceil(ROWS / DAYS);
  for (let day = 0; day < DAYS; day++) {
    const at = books.clock.now() - (DAYS - day) * DAY;
    await books.db.write([sql(`
      WITH RECURSIVE calls (n) AS (
        VALUES (${day * perDay}) UNION ALL
        SELECT n + 1 FROM calls WHERE n + 1 < ${(day + 1) * perDay}
      ), picks AS (
        SELECT n, CASE n % 10 WHEN 0 THEN 0 ELSE n % ${KEYS} END AS caller,
          CASE n % 10 WHEN 0 THEN n / 10 ELSE n % ${KEYS} + n % 3 END % ${MODELS_USED} AS model
        FROM calls
      )
      INSERT INTO attempts (id, task_id, owner, provider, model, started_at, latency_ms, outcome,
        cost, estimated, input_tokens, output_tokens, node, day, reserved, state)
      SELECT printf('%036d', n), printf('%036d', n), 'key-' || caller, 'p' || (model % 20),
        'm' || model, ${at}, 800, 'ok', 1010000000, 0, 10, 100, 'bench',
        date(${at} / 1000, 'unixepoch'), 0, 'settled' FROM picks`)]);
    await books.reports.attempts(MANAGER, { limit: 1 });
  }
}

async function medianMs(work) {
  const times = [];
  for (let run = 0; run < 11; run++) {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return median(times);
}

async function reportTimes(books) {
  const offers = Array.from({ length: MODELS_OFFERED }, (_, n) => (
    plan({ providerId: `p${n % 20}`, id: `m${n}`, price: { input: 1 + n % 7, output: 2 + n % 9 } })
  ));
  const skill = costAnalysis(books, () => offers);
  const messages = [{ role: "user", parts: [textPart("What would this cost?")] }];
  const analyse = async (caller) => {
    const task = { caller, messages, input: { range: "90d" } };
    const result = await skill.run(task, { earlierTurns: () => Promise.resolve([]) });
    JSON.stringify(result);
    return result.metadata;
  };
  const { totalRequests } = await analyse(MANAGER);
  if (totalRequests < ROWS) throw new Error(`The report covers only ${totalRequests} calls`);
  const key = keyed("key-0");
  return {
    "cost-analysis, all keys": await medianMs(() => analyse(MANAGER)),
    "cost-analysis, one key": await medianMs(() => analyse(key)),
    "usage report, all keys": await medianMs(() => books.reports.usage(MANAGER, { range: "90d" })),
    "ledger page, one key": await medianMs(() => books.reports.attempts(key, { limit: 100 })),
  };
}

async function exportAll(books) {
  const { body } = await books.reports.export(MANAGER, { range: "90d" }, new Map());
  const lines = (await new Response(body).text()).trimEnd().split("\r\n").slice(1);
  const calls = lines.reduce((sum, line) => sum + Number(line.split(",")[5]), 0);
  if (calls < ROWS) throw new Error(`The export covers only ${calls} calls`);
}

/** CPU for reserving, settling and folding one call, with 50 in flight. */
async function microsecondsPerCall(books, caller) {
  const [lanes, each] = [50, 400];
  const [callPlan, result] = [plan(), answer()];
  const before = process.cpuUsage();
  await Promise.all(Array.from({ length: lanes }, async (_, lane) => {
    for (let call = 0; call < each; call++) {
      await books.call(caller, callPlan, result);
      if (lane === 0 && call % 100 === 99) await books.pass(1_000);
    }
  }));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / (lanes * each);
}

export async function benchAccounting() {
  const dataDir = await Deno.makeTempDir();
  try {
    await using books = await openBooks({ dataDir });
    await fill(books);
    const exportMs = await medianMs(() => exportAll(books));
    const rows = Object.entries(await reportTimes(books)).map(([name, ms]) =>
      atMost(`${name}, 1M ledger rows`, ms, REPORT_GOAL_MS, " ms")
    );
    rows.push(atMost("CSV export, 1M calls in 90 days", exportMs, 1_000, " ms"));
    for (const [name, usd, goal] of [["no budget", undefined, 50], ["a key budget", 1e5, 100]]) {
      const micros = await microsecondsPerCall(books, keyed("key-1", usd));
      rows.push(atMost(`accounting for one call, ${name}`, micros, goal, " µs"));
    }
    return rows;
  } finally {
    await Deno.remove(dataDir, { recursive: true });
  }
}
