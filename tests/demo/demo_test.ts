import { assertEquals, assertStringIncludes } from "@std/assert";
import { startSimulatedProviders } from "../../src/demo/mod.ts";
import { clientOf } from "../providers/harness.ts";

Deno.test("each simulated provider says what it is, and only the flaky one fails", async () => {
  const { config, close } = await startSimulatedProviders();
  const failures = await Promise.all(
    Object.values(config.providers).map(async (entry) => {
      await using p = clientOf(entry);
      const results = await Promise.all([true, false, true].map((stream) => p.ask({ stream })));
      const answers = results.filter(({ failure }) => !failure);
      for (const { text } of answers) assertStringIncludes(text, `answer from ${entry.name}`);
      return results.length - answers.length;
    }),
  );
  await close();
  assertEquals(failures, [1, 0, 0]);
});
