import { z } from "zod";
import type {
  BudgetStatus,
  LedgerPage,
  LedgerQuery,
  UsageRange,
  UsageReport,
} from "../../schemas/routes/usage.ts";
import {
  type Budget,
  type Caller,
  type Clock,
  DAY,
  HOUR,
  isoTime,
  MINUTE,
  SECOND,
  visibleOwner,
} from "../core/mod.ts";
import type { Database } from "../store/mod.ts";
import { type Ledger, limitOf } from "./ledger.ts";
import { readLedgerPage } from "./ledger_page.ts";
import { toUsd } from "./money.ts";
import { findPeriodEnd, roundDown } from "./periods.ts";
import { EVERYONE, type Facet, WEEK } from "./rollup.ts";
import { addUp, groupSums, SUM_COLUMNS, Sums, toTotals } from "./totals.ts";

/** A usage report without the parts that only a dashboard needs. */
export type Spend = Omit<UsageReport, "byKey" | "stepSeconds" | "series">;

/** The totals that one report reads. */
interface Window {
  range: UsageRange;
  scope: string;
  from: number;
  to: number;
  /** The span of the finest totals that it needs. */
  step: number;
}

const NamedSums = Sums.extend({ provider: z.string(), name: z.string() });
const TimedSums = Sums.extend({ bucket: z.number() });

const SLICE = "FROM usage_totals WHERE span = ? AND scope = ? AND facet = ? AND bucket >= ?";
const BY_TIME = `SELECT bucket, ${SUM_COLUMNS} ${SLICE} GROUP BY bucket ORDER BY bucket`;
const BY_NAME = `SELECT provider, name, ${SUM_COLUMNS}
  FROM (SELECT * ${SLICE} AND bucket < ? UNION ALL SELECT * ${SLICE}) AS slices
  GROUP BY provider, name`;

const ROLLING = {
  "1h": { length: HOUR, step: MINUTE },
  "1d": { length: DAY, step: HOUR },
  "7d": { length: 7 * DAY, step: DAY },
  "30d": { length: 30 * DAY, step: DAY },
  "90d": { length: 90 * DAY, step: DAY },
};

/** Answers from the totals. Each report first folds in the calls that have just ended. */
export class Reports {
  readonly #db: Database;
  readonly #ledger: Ledger;
  readonly #clock: Clock;

  constructor(db: Database, ledger: Ledger, clock: Clock) {
    this.#db = db;
    this.#ledger = ledger;
    this.#clock = clock;
  }

  async spend(caller: Caller, range: UsageRange): Promise<Spend> {
    await this.#ledger.fold();
    return this.#spend(caller, windowOf(caller, range, this.#clock.now()));
  }

  async usage(caller: Caller, range: UsageRange): Promise<UsageReport> {
    await this.#ledger.fold();
    const window = windowOf(caller, range, this.#clock.now());
    const [spend, keys, series] = await Promise.all([
      this.#spend(caller, window),
      this.#byName(window, caller.manages ? "key" : "all"),
      this.#series(window),
    ]);
    const byKey = groupSums(keys, ({ name }) => caller.manages ? name : caller.owner);
    return { ...spend, byKey, stepSeconds: window.step / SECOND, series };
  }

  async attempts(caller: Caller, query: LedgerQuery): Promise<LedgerPage> {
    await this.#ledger.fold();
    return readLedgerPage(this.#db, visibleOwner(caller), query);
  }

  async #spend(caller: Caller, window: Window): Promise<Spend> {
    const models = await this.#byName(window, "model");
    return {
      range: window.range,
      from: isoTime(window.from),
      to: isoTime(window.to),
      currency: "USD",
      totals: toTotals(addUp(models)),
      byProvider: groupSums(models, ({ provider }) => provider),
      byModel: groupSums(models, ({ provider, name }) => `${provider}/${name}`),
      budget: caller.budget ? await this.budget(caller.owner, caller.budget, window.to) : null,
    };
  }

  /** Reads fine totals up to the first whole week, and weekly ones from there on. */
  #byName({ scope, from, step }: Window, facet: Facet): Promise<z.output<typeof NamedSums>[]> {
    const firstWeek = Math.ceil(from / WEEK) * WEEK;
    const fine = [step, scope, facet, from, firstWeek];
    return this.#db.read(NamedSums, BY_NAME, ...fine, WEEK, scope, facet, firstWeek);
  }

  async #series({ range, scope, from, to, step }: Window): Promise<UsageReport["series"]> {
    const rows = await this.#db.read(TimedSums, BY_TIME, step, scope, "all", from);
    const byBucket = Map.groupBy(rows, ({ bucket }) => bucket);
    const first = range === "all" ? rows[0]?.bucket ?? roundDown(to, step) : from;
    const series: UsageReport["series"] = [];
    for (let start = first; start <= to; start += step) {
      series.push({ start: isoTime(start), ...toTotals(addUp(byBucket.get(start) ?? [])) });
    }
    return series;
  }

  async budget(owner: string, budget: Budget, now = this.#clock.now()): Promise<BudgetStatus> {
    const { spent, reserved } = await this.#ledger.balance(owner, budget, now);
    return {
      usd: budget.usd,
      period: budget.period,
      spent: toUsd(spent),
      reserved: toUsd(reserved),
      remaining: Math.max(0, toUsd(limitOf(budget) - spent - reserved)),
      resetsAt: isoTime(findPeriodEnd(now, budget.period)),
    };
  }
}

function windowOf(caller: Caller, range: UsageRange, now: number): Window {
  const common = { range, scope: visibleOwner(caller) ?? EVERYONE, to: now };
  if (range === "all") return { ...common, from: 0, step: WEEK };
  if (range === "ytd") {
    return { ...common, from: Date.UTC(new Date(now).getUTCFullYear(), 0), step: DAY };
  }
  const { length, step } = ROLLING[range];
  return { ...common, from: roundDown(now - length, step), step };
}
