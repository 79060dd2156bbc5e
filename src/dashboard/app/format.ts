const SECOND = 1_000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** The ledger counts in picodollars. */
const MONEY_DECIMALS = 12;

function dollars(usd: number, decimals: number): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: decimals };
  return `$${usd.toLocaleString("en-US", digits)}`;
}

export function exactUsd(usd: number): string {
  return dollars(usd, MONEY_DECIMALS);
}

/** Cents, or three significant digits where those say more: no cost is rounded to nothing. */
export function shortUsd(usd: number): string {
  const decimals = 2 - Math.floor(Math.log10(usd));
  return dollars(usd, Math.min(MONEY_DECIMALS, Math.max(2, decimals)));
}

export function count(value: number): string {
  return value.toLocaleString("en-US");
}

export function compact(value: number): string {
  return value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** A share that is neither none nor all never reads as 0% or 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return share.toLocaleString("en-US", { style: "percent", maximumFractionDigits: 1 });
}

export function latency(ms: number): string {
  if (ms >= MINUTE) return span(ms);
  return ms < SECOND ? `${Math.round(ms)} ms` : `${Number((ms / SECOND).toPrecision(3))} s`;
}

/** The two largest units of a length of time, such as `4 min 5 s`. */
export function span(ms: number): string {
  const whole = Math.max(0, Math.ceil(ms / SECOND)) * SECOND;
  const units = [[DAY, "d"], [HOUR, "h"], [MINUTE, "min"], [SECOND, "s"]] as const;
  const parts = units.map(([size, name], index) => ({
    amount: Math.floor(whole % (units[index - 1]?.[0] ?? Infinity) / size),
    name,
  }));
  const first = parts.findIndex(({ amount }) => amount > 0);
  if (first < 0) return "0 s";
  return parts.slice(first, first + 2).filter(({ amount }) => amount > 0)
    .map(({ amount, name }) => `${amount} ${name}`).join(" ");
}

/** The time of day, with the date unless it is today's. */
export function moment(iso: string): string {
  const date = new Date(iso);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString()
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** One of the server's sentences, with its timestamps in the browser's time. */
export function localTimes(sentence: string): string {
  return sentence.replaceAll(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, moment);
}

export function msBetween(from: string, to: string): number {
  return Date.parse(to) - Date.parse(from);
}

/** `rate-limit`, `fallback_needed` or `requestsPerDay` as words. */
export function words(name: string): string {
  return name.replaceAll(/[-_]|(?=[A-Z])/g, " ").toLowerCase();
}
