/** What is wrong with a form's fields, by their names. */
export type Problems = ReadonlyMap<string, string>;

/** Thrown by a form's own checks, to be shown beside one field. */
export class FieldError extends Error {
  constructor(field: string, problem: string) {
    super(`${field}: ${problem}`);
  }
}

function toSentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/**
 * Sorts a refusal such as `Invalid params: budget.usd: must be…; name: …` by the `fields` that it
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
    if (field) problems.set(field, toSentence(message));
    return !field;
  });
  return { problems, rest: rest.join("; ") };
}
