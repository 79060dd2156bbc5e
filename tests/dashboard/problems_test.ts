import { assertEquals } from "@std/assert";
import { z } from "zod";
import { describeIssues } from "../../src/core/mod.ts";
import { assignProblems } from "../../src/dashboard/app/problems.ts";

Deno.test("each of Zod's stock messages about a limit becomes plain words", () => {
  const cases = [
    [z.string().min(1), "", "Fill this in."],
    [z.string().min(8), "short", "Use at least 8 characters."],
    [z.string().max(2), "long", "Use at most 2 characters."],
    [z.array(z.int()).min(1), [], "Give at least 1."],
    [z.array(z.int()).max(1), [1, 2], "Give at most 1."],
    [z.number().nonnegative(), -1, "Enter 0 or more."],
    [z.int().positive(), 0, "Enter more than 0."],
    [z.number().max(1e6), 1e300, "Enter 1,000,000 or less."],
    [z.int(), 1.5, "Enter a whole number."],
    [z.number(), null, "Enter a number."],
  ];
  for (const [schema, field, words] of cases) {
    const { error } = z.object({ field: schema }).safeParse({ field });
    assertEquals(assignProblems(`Invalid params: ${describeIssues(error)}`, ["field"]), {
      problems: new Map([["field", words]]),
      rest: "",
    });
  }
});

Deno.test("a refusal is shared out among the fields, and none of it is lost", () => {
  const refusal = "providers.b.apiKeys[0]: not one line; try again; quota.x: unknown; name: taken";
  assertEquals(assignProblems(refusal, ["name", "apiKeys"]), {
    problems: new Map([["apiKeys", "Not one line; try again."], ["name", "Taken."]]),
    rest: "quota.x: unknown",
  });
});
