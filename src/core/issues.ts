// Puts Zod's issues in plain words, once, for the API, the command line, the config and the dashboard.
import type { z } from "zod";

type Issue = z.core.$ZodIssue;

/** Zod's own messages. One that a schema gave is kept. */
const STOCK =
  /^(Too (small|big):|Unrecognized key|Invalid (input|option|string|number|key in|disc|ISO|URL$))/;

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  object: "an object",
  record: "an object",
  array: "a list",
  tuple: "a list",
};

const FORMATS: Record<string, string> = {
  url: "a URL",
  date: "a date, such as 2027-01-31",
  datetime: "a time with its zone, such as 2027-01-31T12:00:00Z",
};

const UNITS: Record<string, string> = { string: "character", array: "item" };

const either = (words: string[]): string =>
  [...new Set(words)].join(", ").replace(/, (?=[^,]*$)/, " or ");

const quote = (value: unknown): string => typeof value === "string" ? `"${value}"` : String(value);

function wordLimit(origin: string, bound: string, limit: number | bigint): string {
  const amount = `${bound} ${limit.toLocaleString("en", { maximumFractionDigits: 20 })}`;
  const unit = UNITS[origin];
  return unit ? `must have ${amount} ${unit}${limit === 1 ? "" : "s"}` : `must be ${amount}`;
}

/** What an option of a union takes, when the value is of another kind altogether. */
function listExpected([issue]: Issue[]): string[] | undefined {
  if (issue?.path.length !== 0) return undefined;
  if (issue.code === "invalid_type") return [TYPES[issue.expected] ?? issue.expected];
  return issue.code === "invalid_value" ? issue.values.map(quote) : undefined;
}

function isMissing(issue: Issue): boolean {
  return issue.code === "invalid_union"
    ? issue.errors.length > 0 &&
      issue.errors.every(([first]) => first?.path.length === 0 && isMissing(first))
    : issue.code === "invalid_type" && issue.message.endsWith("received undefined");
}

/** The fault inside a union's one option of the value's kind, or inside a record's key. */
export function findCause(issue: Issue): Issue {
  if (!STOCK.test(issue.message)) return issue;
  const options = issue.code === "invalid_union"
    ? issue.errors.filter((issues) => !listExpected(issues))
    : [];
  const [inner] = issue.code === "invalid_key"
    ? issue.issues
    : options.length === 1
    ? options.flat()
    : [];
  return inner ? findCause({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

/** What is wrong, worded to follow the field's name, as in "must not be empty". */
export function wordIssue(issue: Issue): string {
  if (!STOCK.test(issue.message)) return issue.message;
  if (isMissing(issue)) return "is required";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be ${either(issue.values.map(quote))}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "must not be empty";
      return wordLimit(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum);
    case "too_big":
      return wordLimit(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum);
    case "unrecognized_keys":
      return `unknown field${issue.keys.length > 1 ? "s" : ""} ${issue.keys.map(quote).join(", ")}`;
    case "invalid_union": {
      const named = "options" in issue ? issue.options ?? [] : [];
      const kinds = [...named.map(quote), ...issue.errors.map(listExpected).flat()];
      return kinds.length > 0 && kinds.every((kind) => kind !== undefined)
        ? `must be ${either(kinds)}`
        : "has none of the forms that it may have";
    }
    default:
      if (issue.code === "invalid_format" && issue.format in FORMATS) {
        return `must be ${FORMATS[issue.format]}`;
      }
      return issue.message.replace(/^Invalid (string|number|input): /, "");
  }
}
