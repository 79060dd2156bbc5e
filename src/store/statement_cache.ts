// Some SQL is built from a caller's filters, so the number of texts has no bound of its own.
const MOST_TEXTS = 1_000;

/** Remembers what `prepare` made of each SQL text. */
export function statementCache<Prepared>(
  prepare: (text: string) => Prepared,
): (text: string) => Prepared {
  const cache = new Map<string, Prepared>();
  return (text) => {
    if (cache.size > MOST_TEXTS) cache.clear();
    return cache.getOrInsertComputed(text, prepare);
  };
}
