// An Anthropic-style provider that keeps a real prefix cache for each key, and its own bill.
import { createHash } from "node:crypto";
import { startProvider } from "../../support/provider.ts";

export const PRICE = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
const LEAST_CACHED_TOKENS = 1_024;
/** How many blocks before a mark are searched for an earlier entry. */
const LOOKBACK_BLOCKS = 20;

const asBlocks = (content = []) =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

/** Each block's hash and length, both counted from the start of the prompt. */
function listPrefixes({ tools = [], system, messages, cache_control: markLast }) {
  const blocks = [...tools, ...asBlocks(system), ...messages.flatMap((m) => asBlocks(m.content))];
  let hash = "";
  let tokens = 0;
  return blocks.map(({ cache_control, ...block }, index) => {
    const text = block.text ?? JSON.stringify(block);
    hash = createHash("sha1").update(hash + text).digest("hex");
    tokens += Math.ceil(text.length / 4);
    return { hash, tokens, marked: cache_control || markLast && index === blocks.length - 1 };
  });
}

/** Prices a prompt against `cache`, and writes to it what the marks ask for. */
export function useCache(cache, prefixes) {
  let cacheRead = 0;
  let written = 0;
  const marks = [...prefixes.entries()]
    .filter(([, { marked, tokens }]) => marked && tokens >= LEAST_CACHED_TOKENS);
  for (const [index, { tokens }] of marks) {
    const hit = prefixes.slice(Math.max(index - LOOKBACK_BLOCKS, 0), index + 1)
      .findLast(({ hash }) => cache.has(hash));
    cacheRead = Math.max(cacheRead, hit?.tokens ?? 0);
    written = tokens;
  }
  for (const [, { hash }] of marks) cache.add(hash);
  return { input: prefixes.at(-1).tokens - written, cacheRead, cacheWrite: written - cacheRead };
}

export function priceUsage(usage) {
  return Object.entries(usage).reduce((sum, [kind, count]) => sum + count * PRICE[kind] / 1e6, 0);
}

/** `bill` gathers what was charged, what no cache would cost, and what one perfect cache would. */
export async function startCachingProvider(bill, text) {
  const caches = new Map();
  const provider = await startProvider({ protocol: "anthropic" });
  provider.set((call) => {
    const prefixes = listPrefixes(call.body);
    const output = Math.ceil(text.length / 4);
    const usage = { ...useCache(caches.getOrInsert(call.key, new Set()), prefixes), output };
    const ideal = prefixes.map((prefix, index) => (
      { ...prefix, marked: index === 0 || index === prefixes.length - 1 }
    ));
    bill.charged += priceUsage(usage);
    bill.uncached += priceUsage({ input: prefixes.at(-1).tokens, output });
    bill.best += priceUsage({ ...useCache(bill.perfectCache, ideal), output });
    provider.calls.length = 0;
    return { text, usage };
  });
  return provider;
}
