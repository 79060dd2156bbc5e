import { count } from "./format.ts";

/** What is wrong with a form's fields, by their names. */
export type Problems = ReadonlyMap<string, string>;

/** Thrown by a form's own checks, to be shown beside one field. */
export class FieldError extends Error {
  constructor(field: string, problem: string) {
    super(`${field}: ${problem}`);
  }
}

/** The server's schemas are the one source of limits, so their stock messages are reworded here. */
const REWORDINGS: readonly (readonly [RegExp, (limit: string) => string])[] = [
  [/^Too small: expected string to have >=1 char/, () => "Fill this in."],
  [/^Too small: expected string to have >=(\d+)/, (n) => `Use at least ${n} characters.`],
  [/^Too big: expected string to have <=(\d+)/, (n) => `Use at most ${n} characters.`],
  [/^Too small: expected array to have >=(\d+)/, (n) => `Give at least ${n}.`],
  [/^Too big: expected array to have <=(\d+)/, (n) => `Give at most ${n}.`],
  [/^Too small: expected \w+ to be >=(-?[\d.]+)/, (n) => `Enter ${n} or more.`],
  [/^Too small: expected \w+ to be >(-?[\d.]+)/, (n) => `Enter more than ${n}.`],
  [/^Too big: expected \w+ to be <=([\d.]+)/, (n) => `Enter ${n} or less.`],
  [/^Invalid input: expected int/, () => "Enter a whole number."],
  [/^Invalid input: expected number/, () => "Enter a number."],
];

function reword(message: string): string {
  for (const [pattern, phrase] of REWORDINGS) {
    const match = pattern.exec(message);
    if (match) return phrase(count(Number(match[1])));
  }
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/**
 * Sorts a refusal such as `Invalid params: budget.usd: Too big…; name: …` by the `fields` that it
 * names. What is about none of them is the `rest`.
 */
export function assignProblems(
  refusal: string,
  fields: readonly string[],
): { problems: Problems; rest: string } {
  const problems = new Map<string, string>();
  const rest = refusal.split(/(?:; |\n[- ]*)(?=\S+: )/).filter((issue) => {
    const [, path, message = ""] = /(?:^|: )([a-z]\S*): (.+)/s.exec(issue) ?? [];
    const field = path &&
      fields.find((name) => `.${path.replaceAll(/\[(\d+)\]/g, ".$1")}.`.includes(`.${name}.`));
    if (field) problems.set(field, reword(message));
    return !field;
  });
  return { problems, rest: rest.join("; ") };
}
