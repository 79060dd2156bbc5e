import { deno } from "./run.ts";

Deno.test("a wrong method, parameter or result field does not compile", async () => {
  await deno(["check", "tests/sdk/types.ts"]);
});
