// A provider's entry is stored and shown with a placeholder where each secret was.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { fault } from "../fault.ts";

/** By placeholder. A secret returns only to the field that it came from. */
export const HiddenSecrets = z.record(
  z.string(),
  z.object({ field: z.string(), value: z.string() }),
);
export type HiddenSecrets = z.output<typeof HiddenSecrets>;

const PLACEHOLDER = /\[secret:\w+\]/g;
/** Any header may be a credential, whatever its name. */
const SECRET_FIELD =
  /(^|\.)headers\.|(keys?|secret|token|password|credentials?|service_?account)(\.|$)/i;
const SECRET_QUERY = /(?<=\?).*(auth|key|token|secret|password|cookie|sig|code)[^=&]*=.*/is;

/** `field` is the path to a string, without the positions in lists. */
type Rewrite = (text: string, field: string) => string;

function rewriteStrings<Value>(value: Value, rewrite: Rewrite, field?: string): Value;
function rewriteStrings(value: unknown, rewrite: Rewrite, field = ""): unknown {
  if (typeof value === "string") return rewrite(value, field);
  if (Array.isArray(value)) return value.map((item) => rewriteStrings(item, rewrite, field));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      name,
      rewriteStrings(item, rewrite, field ? `${field}.${name}` : name),
    ]),
  );
}

/** A secret that is in `earlier` keeps its placeholder, so a form that is open stays valid. */
export function hideSecrets<Entry>(
  entry: Entry,
  earlier: HiddenSecrets,
): { shown: Entry; hidden: HiddenSecrets } {
  const hidden: HiddenSecrets = {};
  const hide: Rewrite = (value, field) => {
    const [placeholder = `[secret:${randomBytes(4).toString("hex")}]`] = Object.entries(earlier)
      .find(([, secret]) => secret.field === field && secret.value === value) ?? [];
    hidden[placeholder] = { field, value };
    return placeholder;
  };
  const shown = rewriteStrings(entry, (text, field) => {
    if (SECRET_FIELD.test(field)) return hide(text, field);
    return /url$/i.test(field) ? text.replace(SECRET_QUERY, (query) => hide(query, field)) : text;
  });
  return { shown, hidden };
}

export function hasPlaceholder(entry: unknown): boolean {
  return JSON.stringify(entry).search(PLACEHOLDER) !== -1;
}

export function restoreSecrets(entry: unknown, hidden: HiddenSecrets): unknown {
  return rewriteStrings(entry, (text, field) =>
    text.replace(PLACEHOLDER, (placeholder) => {
      const secret = hidden[placeholder];
      if (secret?.field === field) return secret.value;
      throw fault(field, "holds a placeholder for no secret that is stored here. Give the secret.");
    }));
}
