import { assertEquals, assertStringIncludes } from "@std/assert";
import { z } from "zod";
import { describeIssues } from "../../src/core/mod.ts";
import { cliFor } from "../cli/run.ts";
import { startServer } from "../support/server.ts";

const textOrList = z.union([z.string(), z.array(z.object({ text: z.string() }))]);
const tagged = z.discriminatedUnion(
  "type",
  ["a", "b"].map((t) => z.object({ type: z.literal(t) })),
);

Deno.test("Zod's stock messages become plain words, and a schema's own are kept", () => {
  const cases = [
    [z.string(), undefined, "x: is required"],
    [z.string(), 1, "x: must be text"],
    [z.string().min(1), "", "x: must not be empty"],
    [z.string().min(8), "short", "x: must have at least 8 characters"],
    [z.array(z.int()).max(1), [1, 2], "x: must have at most 1 item"],
    [z.number().nonnegative(), -1, "x: must be at least 0"],
    [z.number().min(0.00001), 0, "x: must be at least 0.00001"],
    [z.int().positive(), 0, "x: must be more than 0"],
    [z.number().max(1e6), 1e300, "x: must be at most 1,000,000"],
    [z.int(), 1.5, "x: must be a whole number"],
    [z.enum(["day", "month"]), "week", 'x: must be "day" or "month"'],
    [z.strictObject({}), { a: 1 }, 'x: unknown field "a"'],
    [z.record(z.string().max(2), z.int()), { abc: 1 }, "x.abc: must have at most 2 characters"],
    [z.string().startsWith("a"), "b", 'x: must start with "a"'],
    [z.iso.date(), "1/2/2027", "x: must be a date, such as 2027-01-31"],
    [z.url(), "here", "x: must be a URL"],
    [textOrList, undefined, "x: is required"],
    [textOrList, 1, "x: must be text or a list"],
    [textOrList, [{ text: 1 }], "x.0.text: must be text"],
    [tagged, { type: "c" }, 'x.type: must be "a" or "b"'],
    [z.string().min(1, "name it"), "", "x: name it"],
  ];
  for (const [schema, x, words] of cases) {
    assertEquals(describeIssues(z.object({ x: schema }).safeParse({ x }).error), words);
  }
});

Deno.test("the API and the command line refuse in those words", async () => {
  const env = { OMNIROUTE_API_KEY: "the-operator's-long-enough-key" };
  await using server = await startServer({ env });
  const { body } = await server.post("/api/keys", { name: "" });
  assertStringIncludes(body.error, "name: must not be empty");
  const { err } = await cliFor(server, env)(["keys", "create", "k".repeat(201)]);
  assertStringIncludes(err, "name: must have at most 200 characters");
});
