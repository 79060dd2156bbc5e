/** Money is counted in 10^-12 US dollars. */
export const USD_DECIMALS = 12;

/** Such as `$0.00002` or `$1.50`: no digit is dropped, and there is no exponent. */
export function formatUsd(usd: number): string {
  const shortest = String(usd);
  const plain = shortest.includes("e") ? usd.toFixed(USD_DECIMALS).replace(/0+$/, "") : shortest;
  const point = plain.indexOf(".");
  return `$${point < 0 ? `${plain}.00` : plain.padEnd(point + 3, "0")}`;
}
