import type { PriceAge } from "../../schemas/routes/catalog.ts";
import { formatUsd } from "../core/mod.ts";

export type Cell = string | number | null;

/** Aligned columns, or nothing when there are no rows. `null` shows as "unknown". */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return rows.length === 0 ? "" : columns([headings.map((text) => text.toUpperCase()), ...rows]);
}

export function columns(rows: readonly (readonly Cell[])[]): string {
  const texts = rows.map((row) =>
    row.map((cell) => String(cell ?? "unknown").replaceAll(/\s+/g, " "))
  );
  const widths = texts.reduce<number[]>(
    (widest, row) => row.map(({ length }, column) => Math.max(length, widest[column] ?? 0)),
    [],
  );
  return texts
    .map((row) => row.map((text, column) => text.padEnd(widths[column] ?? 0)).join("  ").trimEnd())
    .join("\n");
}

export function usd(amount: number | null): string {
  return amount === null ? "unknown" : formatUsd(amount);
}

export function time(timestamp: string): string {
  return timestamp.replace(/\.\d+/, "");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function describePriceAge({ ageDays, source }: PriceAge): string {
  return `${ageDays === 0 ? "less than a day" : counted(ageDays, "day")} old, from ${source}`;
}
