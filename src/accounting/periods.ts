import { type Budget, DAY, isoTime } from "../core/mod.ts";

/** A UTC day, such as `2027-03-10`. */
export function formatDay(time: number): string {
  return isoTime(time).slice(0, 10);
}

/** The name of the day or the month that `day` is in. */
export function namePeriod(day: string, period: Budget["period"]): string {
  return period === "day" ? day : day.slice(0, 7);
}

export function findPeriodStart(time: number, period: Budget["period"]): number {
  return period === "day" ? roundDown(time, DAY) : new Date(roundDown(time, DAY)).setUTCDate(1);
}

export function findPeriodEnd(time: number, period: Budget["period"]): number {
  const start = new Date(findPeriodStart(time, period));
  return period === "day" ? start.getTime() + DAY : start.setUTCMonth(start.getUTCMonth() + 1);
}

/** The start of the stretch of `span` milliseconds that holds `time`. */
export function roundDown(time: number, span: number): number {
  return Math.floor(time / span) * span;
}
