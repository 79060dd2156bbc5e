import { z } from "zod";
import { type Budget, USD_DECIMALS } from "../core/mod.ts";
import type { Picodollars, Spent } from "./types.ts";

const PER_USD = 10 ** USD_DECIMALS;

/** The most that one call can cost or reserve and still be exact: about $9,007. */
export const MOST_PER_CALL: Picodollars = Number.MAX_SAFE_INTEGER;

/** A sum of money, selected with `CAST(… AS TEXT)` because it may not fit a double. */
export const StoredAmount = z.string().transform((digits) => BigInt(digits));

// Leaves room in a BIGINT for the sums that are compared with it.
const LARGEST_LIMIT = 9e18;

export function toLimit(budget: Budget): Picodollars {
  return Math.min(toPicodollars(budget.usd), LARGEST_LIMIT);
}

export function toPicodollars(usd: number): Picodollars {
  return Math.round(usd * PER_USD);
}

/** The double nearest to the exact amount, so that it prints with no stray digits. */
export function toUsd(amount: Picodollars | bigint): number {
  return typeof amount === "bigint" ? Number(`${amount}e-${USD_DECIMALS}`) : amount / PER_USD;
}

/** With all twelve decimals, which a double cannot hold for a large sum. */
export function formatExactUsd(amount: bigint): string {
  const digits = String(amount < 0n ? -amount : amount).padStart(USD_DECIMALS + 1, "0");
  return `${amount < 0n ? "-" : ""}${digits.slice(0, -USD_DECIMALS)}.${
    digits.slice(-USD_DECIMALS)
  }`;
}

export const NOTHING_SPENT: Spent = { cost: 0, estimated: false, saved: 0 };

export function addSpent(a: Spent, b: Spent): Spent {
  const cost = a.cost === null || b.cost === null ? null : a.cost + b.cost;
  return { cost, estimated: a.estimated || b.estimated, saved: (a.saved ?? 0) + (b.saved ?? 0) };
}
