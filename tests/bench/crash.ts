// Kills the server 50 times under load on each engine. PostgreSQL needs TEST_DATABASE_URL.
import { crashRepeatedly } from "../cluster/crash.ts";
import { ENGINES, hasPostgres } from "../support/postgres.ts";

const KILLS = 50;
const RECOVERY_GOAL_MS = 30_000;

const FAULTS = {
  lost: "finished tasks lost",
  unbilled: "finished tasks without their ledger row",
  working: "tasks left working",
  reserved: "reservations left open",
  unbalanced: "keys whose spend differs from the ledger",
};

export async function benchCrash(seed = Date.now()) {
  const rows = [];
  for (const engine of ENGINES.filter((engine) => engine === "SQLite" || hasPostgres)) {
    const { faults, completed, interrupted, recoveryMs } = await crashRepeatedly({
      engine,
      kills: KILLS,
      seed,
    });
    const add = (measure, value, goal, met) =>
      rows.push({ measure: `${engine}, ${KILLS} kills: ${measure}`, value: `${value}`, goal, met });
    add(
      `tasks finished / interrupted (seed ${seed})`,
      `${completed} / ${interrupted}`,
      "> 0",
      interrupted > 0,
    );
    for (const [name, measure] of Object.entries(FAULTS)) {
      add(measure, faults[name], "0", faults[name] === 0);
    }
    add(
      "recovery after the last start",
      `${(recoveryMs / 1_000).toFixed(1)} s`,
      "< 30 s",
      recoveryMs < RECOVERY_GOAL_MS,
    );
  }
  return rows;
}

if (import.meta.main) {
  console.table(await benchCrash(Deno.args[0] && Number(Deno.args[0]) || undefined));
}
