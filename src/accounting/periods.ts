import { type Budget, DAY, isoTime } from "../core/mod.ts";

/** A UTC day, such as `2027-03-10`. */
export function dayOf(time: number): string {
  return isoTime(time).slice(0, 10);
}

/** The name of the day or the month that `day` is in. */
export function periodOf(day: string, period: Budget["period"]): string {
  return period === "day" ? day : day.slice(0, 7);
}

export function periodEnd(time: number, period: Budget["period"]): number {
  if (period === "day") return startOf(time, DAY) + DAY;
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
}

/** The start of the stretch of `span` milliseconds that holds `time`. */
export function startOf(time: number, span: number): number {
  return Math.floor(time / span) * span;
}
