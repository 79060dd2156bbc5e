import type { Metadata } from "../core/mod.ts";

/** The request's metadata over its message's. A null unsets nothing, least of all a budget. */
export function skillInput(
  ofRequest: Metadata | null | undefined,
  ofMessage: Metadata | null | undefined,
): Metadata | undefined {
  if (!ofMessage) return ofRequest ?? undefined;
  const given = Object.entries(ofRequest ?? {})
    .filter(([key, value]) => value !== null || !Object.hasOwn(ofMessage, key));
  return { ...ofMessage, ...Object.fromEntries(given) };
}
