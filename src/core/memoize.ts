// Callers choose many of the texts, so their number has no bound of its own.
const MOST_TEXTS = 1_000;

/** Remembers what `compute` made of each text. */
export function memoize<Value>(compute: (text: string) => Value): (text: string) => Value {
  const cache = new Map<string, Value>();
  return (text) => {
    if (cache.size > MOST_TEXTS) cache.clear();
    return cache.getOrInsertComputed(text, compute);
  };
}
