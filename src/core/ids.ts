let lastMs = 0;
let lastPrefix = "";
let sequence = 0;

/**
 * A version 7 UUID. Ids sort in the order they were made, so that new rows land at the end of an
 * index. Built on `crypto.randomUUID`, which is several times faster than the `uuid` package.
 */
export function newId(): string {
  const now = Date.now();
  if (now > lastMs || ++sequence > 0xfff) {
    lastMs = Math.max(now, lastMs + 1);
    sequence = 0;
    const hex = lastMs.toString(16).padStart(12, "0");
    lastPrefix = `${hex.slice(0, 8)}-${hex.slice(8)}-7`;
  }
  return lastPrefix + sequence.toString(16).padStart(3, "0") + crypto.randomUUID().slice(18);
}
