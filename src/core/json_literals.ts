// An agent's turn is mostly long strings that we pass on unchanged, to a provider and to the store.
// Escaping and encoding them again would cost as much as all else that a request does. So the bytes
// of each long string literal in a request are kept, and copied wherever an equal string is written.
// Strings are matched by value: whatever a codec or a hook has changed is encoded as usual.
import { AsyncLocalStorage } from "node:async_hooks";
import { Buffer } from "node:buffer";

/** A shorter string costs less to encode than to look up. */
export const SHORTEST_LITERAL = 256;
const KEY_CHARS = 48;
const MOST_GROWTH = 1.5;
/** Holds a long string's place. It is never written out, so no caller's text can contain it. */
const MARK = crypto.randomUUID();
const QUOTED_MARK = `"${MARK}"`;

/** Where a string value is in a JSON text's bytes, with its quotes. `end` is exclusive. */
export type Span = readonly [start: number, end: number];

interface Literal {
  text: string;
  bytes: Uint8Array;
}

const current = new AsyncLocalStorage<Map<number, Literal>>();
const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** The long strings of one request. */
export class JsonLiterals {
  readonly #known = new Map<number, Literal>();

  /**
   * Parses valid UTF-8, in which `spans` are the long string values, in order.
   * @throws {SyntaxError} when it is not JSON. The position in its message is of no use.
   */
  parse(source: Buffer, spans: readonly Span[]): unknown {
    const texts: string[] = [];
    let outline = "";
    let from = source.toString("utf8", 0, 3) === "\ufeff" ? 3 : 0;
    for (const [start, end] of spans) {
      const bytes = source.subarray(start, end);
      const text: string = JSON.parse(decoder.decode(bytes));
      if (isCompact(text, bytes)) this.#known.set(makeKey(text), { text, bytes });
      outline += `${source.toString("utf8", from, start)}"${MARK}${texts.push(text) - 1}"`;
      from = end;
    }
    return restoreTexts(JSON.parse(outline + source.toString("utf8", from)), texts);
  }

  /** Lets `encodeJson` copy these strings during `work`, and then lets go of their bytes. */
  lendTo(work: () => Promise<void>): Promise<void> {
    if (this.#known.size === 0) return work();
    return current.run(this.#known, work).finally(() => this.#known.clear());
  }
}

/** As `JSON.stringify`, but while a request lends its strings, in UTF-8 and with their spelling. */
export function encodeJson(value: unknown): string | Uint8Array {
  const known = current.getStore();
  if (!known?.size) return JSON.stringify(value);
  const literals: Uint8Array[] = [];
  const outline = JSON.stringify(markTexts(value, known, literals));
  const size = literals.reduce(
    (sum, { length }) => sum + length - QUOTED_MARK.length,
    Buffer.byteLength(outline),
  );
  const json = Buffer.allocUnsafe(size);
  let at = 0;
  for (const [index, piece] of outline.split(QUOTED_MARK).entries()) {
    at += encoder.encodeInto(piece, json.subarray(at)).written;
    const literal = literals[index];
    if (!literal) break;
    json.set(literal, at);
    at += literal.length;
  }
  return json;
}

/** Needless escapes, such as \u4e2d, would make what we send and store much larger. */
function isCompact(text: string, { length }: Uint8Array): boolean {
  return length < MOST_GROWTH * text.length || length < MOST_GROWTH * Buffer.byteLength(text);
}

/** Hashing a whole string would be one more pass. Of strings that share a key, one is kept. */
function makeKey(text: string): number {
  let key = text.length;
  for (let at = 0; at < KEY_CHARS; at++) key = Math.imul(key, 31) + text.charCodeAt(at) | 0;
  return key >> 1;
}

/**
 * Copies what holds a known string, with a mark in its place, and adds the string's bytes to `found`
 * in the order of writing. A replacer would take `JSON.stringify` off its fast path.
 */
function markTexts(value: unknown, known: Map<number, Literal>, found: Uint8Array[]): unknown {
  if (typeof value === "string") {
    const literal = value.length < KEY_CHARS ? undefined : known.get(makeKey(value));
    if (literal?.text !== value) return value;
    found.push(literal.bytes);
    return MARK;
  }
  if (Array.isArray(value)) {
    const items = [...value];
    for (let at = 0; at < items.length; at++) items[at] = markTexts(items[at], known, found);
    return items;
  }
  if (!isRecord(value) || typeof value.toJSON === "function") return value;
  let copy: Record<string, unknown> | undefined;
  for (const field in value) {
    const count = found.length;
    const marked = markTexts(value[field], known, found);
    if (found.length > count) (copy ??= { ...value })[field] = marked;
  }
  return copy ?? value;
}

/** Changes `parsed` itself. A reviver would take the engine off its fast path. */
function restoreTexts(parsed: unknown, texts: readonly string[]): unknown {
  if (typeof parsed === "string") {
    return parsed.startsWith(MARK) ? texts[Number(parsed.slice(MARK.length))] : parsed;
  }
  if (Array.isArray(parsed)) {
    for (let at = 0; at < parsed.length; at++) parsed[at] = restoreTexts(parsed[at], texts);
  } else if (isRecord(parsed)) {
    for (const field in parsed) {
      const given = parsed[field];
      const restored = restoreTexts(given, texts);
      if (restored !== given) parsed[field] = restored;
    }
  }
  return parsed;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
