import {
  DEFAULT_RANGE,
  type PeriodQuery,
  type UsageRange,
} from "../../schemas/routes/usage/period.ts";
import { DAY, HOUR, MINUTE } from "../core/mod.ts";
import { findPeriodStart, roundDown } from "./periods.ts";
import { WEEK } from "./rollup.ts";

/** The stretch of time that one report covers. */
export interface ReportPeriod {
  /** `null` when it was given by its dates. */
  range: UsageRange | null;
  from: number;
  /** The first moment after it; `undefined` when it runs up to now. */
  end: number | undefined;
  /** The span of the finest totals that it needs. */
  step: number;
}

const ROLLING = {
  "1h": { length: HOUR, step: MINUTE },
  "1d": { length: DAY, step: HOUR },
  "7d": { length: 7 * DAY, step: DAY },
  "30d": { length: 30 * DAY, step: DAY },
  "90d": { length: 90 * DAY, step: DAY },
};

export function resolvePeriod({ range, from, to }: PeriodQuery, now: number): ReportPeriod {
  if (from === undefined && to === undefined) {
    range ??= DEFAULT_RANGE;
    return { range, end: undefined, ...resolveRange(range, now) };
  }
  const start = from === undefined ? 0 : Date.parse(from);
  const end = to === undefined ? undefined : Date.parse(to) + DAY;
  const open = end === undefined || end > now;
  // A period that has not begun still ends after it starts.
  const closedAt = open && start > now ? end ?? start + DAY : open ? undefined : end;
  return { range: null, from: start, end: closedAt, step: DAY };
}

function resolveRange(
  range: UsageRange,
  now: number,
): { from: number; end?: number; step: number } {
  const today = findPeriodStart(now, "day");
  const month = findPeriodStart(now, "month");
  switch (range) {
    case "today":
      return { from: today, step: HOUR };
    case "yesterday":
      return { from: today - DAY, end: today, step: HOUR };
    case "this-month":
      return { from: month, step: DAY };
    case "last-month":
      return { from: findPeriodStart(month - 1, "month"), end: month, step: DAY };
    case "ytd":
      return { from: new Date(month).setUTCMonth(0), step: DAY };
    case "all":
      return { from: 0, step: WEEK };
    default: {
      const { length, step } = ROLLING[range];
      return { from: roundDown(now - length, step), step };
    }
  }
}
