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
  /headers\.|(keys?|secret|token|password|credentials?|service_?account|authorization|[._-]auth|cookie|signature|jwt)(\.|$)/i;
/** So may any parameter of a query, but for the one that Azure asks for. */
const SECRET_QUERY = /(?<=\?)(?!api-version=[\w.-]*$)./s;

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
    const start = findSecretStart(text, field);
    return start < 0 ? text : text.slice(0, start) + hide(text.slice(start), field);
  });
  return { shown, hidden };
}

/** Where the part of `text` that is hidden begins, or -1. */
function findSecretStart(text: string, field: string): number {
  if (SECRET_FIELD.test(field)) return 0;
  return /url$/i.test(field) ? text.search(SECRET_QUERY) : -1;
}

/** Each string in `value`, with the path to it. */
export function listStrings(value: unknown): { field: string; text: string }[] {
  const strings: { field: string; text: string }[] = [];
  rewriteStrings(value, (text, field) => {
    strings.push({ field, text });
    return text;
  });
  return strings;
}

export function hasPlaceholder(entry: unknown): boolean {
  return JSON.stringify(entry).search(PLACEHOLDER) !== -1;
}

export function restoreSecrets(entry: unknown, hidden: HiddenSecrets): unknown {
  return rewriteStrings(
    entry,
    (text, field) =>
      text.replace(PLACEHOLDER, (placeholder, at: number) => {
        const secret = hidden[placeholder];
        // Before a URL's query, it would be shown as part of the address.
        const start = findSecretStart(text, field);
        if (secret?.field === field && start >= 0 && at >= start) return secret.value;
        throw fault(
          field,
          "holds a placeholder for no secret that is stored here. Give the secret.",
        );
      }),
  );
}
