import type { z } from "zod";
import { AgentError } from "./errors.ts";
import { findCause, wordIssue } from "./issues.ts";

const ISSUES_SHOWN = 3;
/** An issue can quote what the caller sent, such as all of its unknown keys. */
const LONGEST_ISSUE = 300;

/** Names the first few faulty fields and what is wrong with each. */
export function describeIssues(error: z.core.$ZodError, root = ""): string {
  const shown = error.issues.slice(0, ISSUES_SHOWN).map(findCause).map((cause) => {
    const message = wordIssue(cause);
    const field = [root, ...cause.path.map(String)].filter((step) => step !== "").join(".");
    const issue = field === "" ? message : `${field}: ${message}`;
    return issue.length > LONGEST_ISSUE
      ? `${issue.slice(0, LONGEST_ISSUE).toWellFormed()}…`
      : issue;
  });
  const hidden = error.issues.length - shown.length;
  return shown.join("; ") + (hidden > 0 ? `; and ${hidden} more` : "");
}

/** Parses a caller's value, or refuses it with the field named under `root`. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  root = "",
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new AgentError("invalid-params", `Invalid params: ${describeIssues(parsed.error, root)}`);
}
