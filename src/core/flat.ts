/**
 * Joins text into one piece of memory. V8 keeps the result of `+` as a pair of pieces, and one such
 * string anywhere in a value makes `JSON.stringify` take twice as long over all of it.
 */
export function flat(...pieces: string[]): string {
  return pieces.join("");
}
