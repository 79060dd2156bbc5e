/** A 32-bit hash that is the same on every node. Quick and well mixed, but not secure. */
export function hashText(text: string, seed = 0): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return Math.imul(hash ^ hash >>> 16, 0xc2b2ae35) >>> 0;
}

/** Rendezvous hashing: of several names, every node finds the same one highest. From 0 to 1. */
export function rendezvous(name: string, key: number): number {
  return hashText(name, key) / 2 ** 32;
}
