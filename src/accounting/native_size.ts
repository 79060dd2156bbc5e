// A provider of the caller's own protocol is sent the body as it was written, and may bill fields
// of it that our model of a turn has no place for.
import { Buffer } from "node:buffer";

/** What a JSON value holds that a provider could count. */
export interface Content {
  bytes: number;
  /** Addresses that a provider may fetch, and put in the prompt. */
  links: number;
}

/** These only give a body its shape, as names of this length or less do. */
const STRUCTURE: ReadonlySet<string> = new Set(["role", "type", "model"]);
const LONGEST_NAME = 32;
const LINK_FIELD = /ur[li]$/i;
const LINK = /^\s*\w+:\/\//;
/** Fields and kinds of block in which an address is only mentioned. */
const MENTIONS = /^(tools|metadata)$|tool_use|search|fetch|citation/;

export function measureContent(root: unknown): Content {
  const content = { bytes: 0, links: 0 };
  const pending = [{ value: root, field: "", fetched: true }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { value, field } = next;
    if (typeof value === "object" && value !== null) {
      const type = "type" in value && typeof value.type === "string" ? value.type : "";
      const fetched = next.fetched && !MENTIONS.test(field) && !MENTIONS.test(type);
      for (const [name, inner] of Object.entries(value)) {
        if (name.length > LONGEST_NAME) content.bytes += Buffer.byteLength(name);
        pending.push({ value: inner, field: name, fetched });
      }
      continue;
    }
    const text = String(value ?? "");
    if (STRUCTURE.has(field) && text.length <= LONGEST_NAME) continue;
    content.bytes += Buffer.byteLength(text);
    if (next.fetched && LINK_FIELD.test(field) && LINK.test(text)) content.links++;
  }
  return content;
}
