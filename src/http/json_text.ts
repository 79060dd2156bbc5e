import { AgentError, SHORTEST_LITERAL, type Span } from "../core/mod.ts";

export interface JsonLimits {
  jsonDepth: number;
  jsonValues: number;
}

const COLON = /\s*:/y;
const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/**
 * About how many values `text` holds, refusing it when they are too many or too deep. It runs
 * before the parse, in one pass, because `[{},{},…` parses to twenty times its size. The long
 * string values that it meets are added to `spans`.
 */
export function countValues(
  text: string,
  { jsonDepth, jsonValues }: JsonLimits,
  spans?: Span[],
): number {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      const start = at;
      at = endOfString(text, at);
      if (spans && at - start >= SHORTEST_LITERAL && !isName(text, at)) spans.push([start, at + 1]);
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA || code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (code !== COMMA && ++depth > jsonDepth) {
        throw new AgentError("too-large", `The JSON nests past limits.jsonDepth (${jsonDepth})`);
      }
      if (++values > jsonValues) {
        const message = `The JSON holds more values than limits.jsonValues (${jsonValues})`;
        throw new AgentError("too-large", message);
      }
    }
  }
  return values;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

function isName(text: string, closingQuote: number): boolean {
  COLON.lastIndex = closingQuote + 1;
  return COLON.test(text);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine's message quotes the body, which may hold a password.
    const place = /at position \d+ \(line \d+ column \d+\)$/.exec(String(error))?.[0];
    throw new AgentError(
      "not-json",
      `Parse error: the body is not JSON${place ? ` ${place}` : ""}`,
    );
  }
}
