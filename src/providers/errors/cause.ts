// Finds what an error says, wherever in its body a vendor or a proxy has put it.
import { isObject, type Metadata } from "../../core/mod.ts";
import { nonEmpty, parseJson } from "../wire_values.ts";

/** Whether the caller's request holds these words. */
export type IsEcho = (words: string) => boolean;

/** One piece of an error's text. */
export interface Statement {
  text: string;
  /** Whether it was found inside a message, where it could be the caller's words quoted back. */
  embedded: boolean;
}

/** Each list runs from the outermost wrapper to the innermost cause. */
export interface Cause {
  /** Prose under a name such as `message`. */
  messages: string[];
  /** Prose under any other name. */
  remarks: string[];
  /** Names for programs, such as `insufficient_quota`. */
  codes: Statement[];
  /** The HTTP statuses that it mentions in fields. */
  statuses: Statement[];
  /** The request's fields that it blames. */
  params: string[];
  /** Fields that may give a wait, such as `retryDelay`. */
  waits: Map<string, string>;
}

const DEEPEST = 12;
export const LONGEST_TEXT = 4096;
const MOST_FIELDS = 256;

const MESSAGE_FIELD =
  /^(|errors?|(error_?|status_?)?(message|msg|description)|details?|raw|cause)$/i;
const CODE_FIELD = /^((error_?|status_?|http_?)?(code|type|status)|reason|quotaId|limit_source)$/i;
const PARAM_FIELD = /^(param|loc|field)$/;
const WAIT_FIELD = /^(retry[-_]?(delay|after)(_seconds|[-_]ms)?|x-ratelimit-reset)$/i;
/** These repeat the request, or hold what the model wrote. */
const ECHO_FIELD =
  /^(input|ctx|value|request|prompt|messages|choices|output|instructions|tools|failed_generation|flagged_input|@type|url|model|(request_?)?id|provider_name)$/i;
/** A lead such as "Invalid stop:" says that what follows is a value from the request. */
const QUOTING_LEAD =
  /\b(stop\w*|value|param\w*|field|argument|input|content|tools?|schema|name|role|got|received|property)\b[^.:]{0,40}:/i;

/** The text before the first value that it quotes from the request. */
export function cutAtQuotation(text: string): string {
  const lead = QUOTING_LEAD.exec(text);
  return lead ? text.slice(0, lead.index + lead[0].length) : text;
}

/** Proxies put the provider's body in their message as JSON, or as Python prints it. */
function parseEmbedded(text: string, isEcho: IsEcho): { lead: string; body: unknown } | undefined {
  const start = text.search(/\[?\s*\{\s*\\?["']/);
  if (start < 0) return undefined;
  const lead = text.slice(0, start);
  if (QUOTING_LEAD.test(lead)) return undefined;
  const json = text.slice(start, Math.max(text.lastIndexOf("}"), text.lastIndexOf("}]") + 1) + 1);
  if (isEcho(json)) return undefined;
  const body = parseJson(json) ?? parseJson(json.replaceAll('\\"', '"')) ?? parseJson(
    json.replace(
      /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|\b(None|True|False)\b/g,
      (whole, single, word) =>
        word ? "null" : single === undefined ? whole : JSON.stringify(single),
    ),
  );
  return body === undefined ? undefined : { lead, body };
}

export function readCause(body: unknown, isEcho: IsEcho): Cause {
  const cause: Cause = {
    messages: [],
    remarks: [],
    codes: [],
    statuses: [],
    params: [],
    waits: new Map(),
  };
  let fields = 0;

  function readText(whole: string, field: string, depth: number, embedded: boolean): void {
    const text = whole.slice(0, LONGEST_TEXT).trim();
    const list = MESSAGE_FIELD.test(field) ? cause.messages : cause.remarks;
    const inner = parseEmbedded(text, isEcho);
    const prose = inner ? inner.lead.trim() : text;
    if (prose !== "") list.push(prose);
    // Only a field made for the provider's own body is sure not to hold the caller's words.
    if (inner) visit(inner.body, "", depth + 1, embedded || field !== "raw");
  }

  function visit(value: unknown, field: string, depth: number, embedded: boolean): void {
    if (depth > DEEPEST || fields++ > MOST_FIELDS || ECHO_FIELD.test(field)) return;
    if (Array.isArray(value)) value.forEach((item) => visit(item, field, depth + 1, embedded));
    else if (isObject(value)) {
      for (const name in value) visit(value[name], name, depth + 1, embedded);
    } else if (typeof value === "string" || typeof value === "number") {
      const text = String(value);
      if (WAIT_FIELD.test(field)) cause.waits.set(field.toLowerCase(), text);
      else if (PARAM_FIELD.test(field)) cause.params.push(text);
      else if (!CODE_FIELD.test(field) || /\s/.test(text)) {
        if (typeof value === "string") {
          readText(text, field, depth, embedded);
        }
      } else if (/^[45]\d\d$/.test(text)) cause.statuses.push({ text, embedded });
      else cause.codes.push({ text: text.slice(0, LONGEST_TEXT), embedded });
    }
  }

  visit(body, "", 0, false);
  return cause;
}

/** Some servers fill their error fields on success too, with a zero or a word such as "ok". */
function isSet(error: unknown): boolean {
  const values = typeof error === "object" && error !== null ? Object.values(error) : [error];
  return values.some((value) =>
    value && !/^(0|200|ok|success|none|null)$/i.test(nonEmpty(value) ?? JSON.stringify(value))
  );
}

/** The error that a reply with status 200, or one of its events, reports in any field. */
export function findError(payload: Metadata): unknown {
  if (payload.type === "error" || payload.object === "error") return payload;
  for (const field in payload) {
    const value = payload[field];
    if (field.startsWith("err") && isSet(value)) return payload;
    // Groq's `x_groq.error`, a failed `response`, and MiniMax's `base_resp.status_code`.
    if (
      field !== "metadata" && isObject(value) && (isSet(value.error) || isSet(value.status_code))
    ) {
      return isSet(value.error) ? { error: value.error } : value;
    }
  }
  const { type, choices, candidates, output, message, msg, detail, code, status } = payload;
  const bare = !(type || choices || candidates || output) &&
    (detail || (nonEmpty(message ?? msg) && (isSet(code ?? status) || payload.success === false)));
  return bare ? payload : undefined;
}
