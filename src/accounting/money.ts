import { z } from "zod";
import type { Picodollars } from "./types.ts";

const DECIMALS = 12;
const PER_USD = 10 ** DECIMALS;

/** The most that one call can cost or reserve and still be exact: about $9,007. */
export const MOST_PER_CALL: Picodollars = Number.MAX_SAFE_INTEGER;

/** A sum of money, selected with `CAST(… AS TEXT)` because it may not fit a double. */
export const StoredAmount = z.string().transform((digits) => BigInt(digits));

export function toPicodollars(usd: number): Picodollars {
  return Math.round(usd * PER_USD);
}

/** The double nearest to the exact amount, so that it prints with no stray digits. */
export function toUsd(amount: Picodollars | bigint): number {
  return typeof amount === "bigint" ? Number(`${amount}e-${DECIMALS}`) : amount / PER_USD;
}

/** Such as `$0.00002` or `$1.50`: no digit is dropped, and there is no exponent. */
export function formatUsd(usd: number): string {
  const plain = String(usd).includes("e") ? usd.toFixed(DECIMALS).replace(/0+$/, "") : String(usd);
  const [whole, fraction = ""] = plain.split(".");
  return `$${whole}.${fraction.padEnd(2, "0")}`;
}
