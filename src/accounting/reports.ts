import { z } from "zod";
import type { BudgetStatus, KeySpendList } from "../../schemas/routes/usage/budgets.ts";
import type { LedgerPage, LedgerQuery } from "../../schemas/routes/usage/ledger.ts";
import type { PeriodQuery } from "../../schemas/routes/usage/period.ts";
import type { UsageReport } from "../../schemas/routes/usage/report.ts";
import {
  type Budget,
  type Caller,
  type Clock,
  DAY,
  isoTime,
  SECOND,
  visibleOwner,
} from "../core/mod.ts";
import type { Database } from "../store/mod.ts";
import { type CsvExport, exportCsv } from "./csv_export.ts";
import type { Ledger } from "./ledger.ts";
import { readLedgerPage, readTaskCost } from "./ledger_page.ts";
import { StoredAmount, toLimit, toUsd } from "./money.ts";
import { findPeriodEnd, findPeriodStart, formatDay, namePeriod, roundDown } from "./periods.ts";
import { type ReportPeriod, resolvePeriod } from "./report_period.ts";
import { EVERYONE, type Facet, WEEK } from "./rollup.ts";
import { addUp, groupSums, SUM_COLUMNS, Sums, toTotals } from "./totals.ts";
import type { KeyNames, Spent } from "./types.ts";

/** A usage report without the parts that only a dashboard needs. */
export type Spend = Omit<UsageReport, "byKey" | "stepSeconds" | "series">;

/** The totals that one report reads. */
interface Selection extends ReportPeriod {
  scope: string;
  now: number;
}

const NamedSums = Sums.extend({ provider: z.string(), name: z.string() });
const TimedSums = Sums.extend({ bucket: z.number() });
const Counter = z.object({ owner: z.string(), period: z.string(), spent: StoredAmount });

const SLICE = `FROM usage_totals
  WHERE span = ? AND scope = ? AND facet = ? AND bucket >= ? AND bucket < ?`;
const BY_TIME = `SELECT bucket, ${SUM_COLUMNS} ${SLICE} GROUP BY bucket ORDER BY bucket`;
const BY_NAME = `SELECT provider, name, ${SUM_COLUMNS}
  FROM (SELECT * ${SLICE} UNION ALL SELECT * ${SLICE} UNION ALL SELECT * ${SLICE}) AS slices
  GROUP BY provider, name`;
const COUNTERS =
  "SELECT owner, period, CAST(spent AS TEXT) AS spent FROM spend WHERE period IN (?, ?)";

const FOREVER = roundDown(Number.MAX_SAFE_INTEGER, WEEK);
/** The series of a longer period starts with its first call. */
const LONGEST_PADDED = 370 * DAY;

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

  async spend(caller: Caller, query: PeriodQuery): Promise<Spend> {
    return this.#spend(caller, await this.#select(caller, query));
  }

  async usage(caller: Caller, query: PeriodQuery, names?: KeyNames): Promise<UsageReport> {
    const selection = await this.#select(caller, query);
    const [spend, keys, series] = await Promise.all([
      this.#spend(caller, selection),
      this.#byName(selection, caller.manages ? "key" : "all"),
      this.#series(selection),
    ]);
    const byKey = groupSums(keys, ({ name }) => caller.manages ? name : caller.owner)
      .map((group) => ({ ...group, name: names?.get(group.id) ?? null }));
    return { ...spend, byKey, stepSeconds: selection.step / SECOND, series };
  }

  async export(caller: Caller, query: PeriodQuery, names: KeyNames): Promise<CsvExport> {
    const { from, end, now } = await this.#select(caller, query);
    const days = { from: roundDown(from, DAY), end: end ?? findPeriodEnd(now, "day") };
    return exportCsv(this.#db, visibleOwner(caller), days, names);
  }

  async attempts(caller: Caller, query: LedgerQuery, names?: KeyNames): Promise<LedgerPage> {
    await this.#ledger.fold();
    return readLedgerPage(this.#db, visibleOwner(caller), query, names);
  }

  /** For a task whose own account was lost with its node. */
  taskCost(taskId: string): Promise<Spent | undefined> {
    return readTaskCost(this.#db, taskId);
  }

  /** What each of `keys` has spent today and this month, budget or not. */
  async keySpend(keys: readonly { id: string; name: string }[]): Promise<KeySpendList> {
    await this.#ledger.fold();
    const day = formatDay(this.#clock.now());
    const month = namePeriod(day, "month");
    const counters = await this.#db.read(Counter, COUNTERS, day, month);
    const spent = new Map(counters.map((row) => [`${row.period} ${row.owner}`, toUsd(row.spent)]));
    return {
      day,
      month,
      keys: keys.map(({ id, name }) => ({
        keyId: id,
        name,
        today: spent.get(`${day} ${id}`) ?? 0,
        thisMonth: spent.get(`${month} ${id}`) ?? 0,
      })),
    };
  }

  async budget(owner: string, budget: Budget, now = this.#clock.now()): Promise<BudgetStatus> {
    const period = namePeriod(formatDay(now), budget.period);
    const { spent, reserved } = await this.#ledger.readCounters(owner, period);
    return {
      usd: budget.usd,
      period: budget.period,
      spent: toUsd(spent),
      reserved: toUsd(reserved),
      remaining: Math.max(0, toUsd(BigInt(toLimit(budget)) - spent - reserved)),
      startedAt: isoTime(findPeriodStart(now, budget.period)),
      resetsAt: isoTime(findPeriodEnd(now, budget.period)),
    };
  }

  async #select(caller: Caller, query: PeriodQuery): Promise<Selection> {
    await this.#ledger.fold();
    const now = this.#clock.now();
    return { ...resolvePeriod(query, now), scope: visibleOwner(caller) ?? EVERYONE, now };
  }

  async #spend(caller: Caller, selection: Selection): Promise<Spend> {
    const { range, from, end, now } = selection;
    const models = await this.#byName(selection, "model");
    return {
      range,
      from: isoTime(from),
      to: isoTime(end === undefined ? now : end - 1),
      currency: "USD",
      totals: toTotals(addUp(models)),
      byProvider: groupSums(models, ({ provider }) => provider),
      byModel: groupSums(models, ({ provider, name }) => `${provider}/${name}`),
      budget: caller.budget ? await this.budget(caller.owner, caller.budget, now) : null,
    };
  }

  /** Reads weekly totals for the whole weeks, and finer ones on either side of those. */
  #byName(selection: Selection, facet: Facet): Promise<z.output<typeof NamedSums>[]> {
    const { scope, from, end = FOREVER, step } = selection;
    const firstWeek = Math.min(Math.ceil(from / WEEK) * WEEK, end);
    const afterWeeks = Math.max(roundDown(end, WEEK), firstWeek);
    const slices = [[step, from, firstWeek], [WEEK, firstWeek, afterWeeks], [
      step,
      afterWeeks,
      end,
    ]];
    const values = slices.flatMap(([span = step, ...buckets]) => [span, scope, facet, ...buckets]);
    return this.#db.read(NamedSums, BY_NAME, ...values);
  }

  async #series({ scope, from, end, now, step }: Selection): Promise<UsageReport["series"]> {
    const rows = await this.#db.read(TimedSums, BY_TIME, step, scope, "all", from, end ?? FOREVER);
    const byBucket = Map.groupBy(rows, ({ bucket }) => bucket);
    const last = Math.min(now, (end ?? FOREVER) - 1);
    const first = last - from > LONGEST_PADDED ? rows[0]?.bucket ?? roundDown(last, step) : from;
    const series: UsageReport["series"] = [];
    for (let start = first; start <= last; start += step) {
      series.push({ start: isoTime(start), ...toTotals(addUp(byBucket.get(start) ?? [])) });
    }
    return series;
  }
}
