import { assertEquals } from "@std/assert";
import { assignProblems } from "../../src/dashboard/app/problems.ts";

Deno.test("a refusal is shared out among the fields, and none of it is lost", () => {
  const refusal = "providers.b.apiKeys[0]: not one line; try again; quota.x: unknown; name: taken";
  assertEquals(assignProblems(refusal, ["name", "apiKeys"]), {
    problems: new Map([["apiKeys", "Not one line; try again."], ["name", "Taken."]]),
    rest: "quota.x: unknown",
  });
});
