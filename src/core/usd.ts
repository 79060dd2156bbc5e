/** Money is counted in 10^-12 US dollars. */
export const USD_DECIMALS = 12;

/** Such as `$0.00002` or `$1.50`: no digit is dropped, and there is no exponent. */
export function formatUsd(usd: number): string {
  const plain = String(usd).includes("e")
    ? usd.toFixed(USD_DECIMALS).replace(/0+$/, "")
    : String(usd);
  const [whole, fraction = ""] = plain.split(".");
  return `$${whole}.${fraction.padEnd(2, "0")}`;
}
