import { assertEquals, assertStringIncludes } from "@std/assert";
import { startSimulatedProviders } from "../../src/demo/mod.ts";
import { createClient } from "../providers/harness.ts";

Deno.test("each simulated provider says what it is, and only the flaky one fails", async () => {
  const { config, close } = await startSimulatedProviders();
  const failures = await Promise.all(
    Object.values(config.providers).map(async (entry) => {
      await using p = createClient(entry);
      const results = await Promise.all([true, false, true].map((stream) => p.ask({ stream })));
      const answers = results.filter(({ failure }) => !failure);
      for (const { text } of answers) assertStringIncludes(text, `answer from ${entry.name}`);
      return results.length - answers.length;
    }),
  );
  await close();
  assertEquals(failures, [1, 0, 0]);
});

Deno.test("each simulated provider calls a tool, and answers with its result", async () => {
  const { config, close } = await startSimulatedProviders();
  const properties = { city: { type: "string", examples: ["Rome"] }, days: { type: "integer" } };
  const tools = [{ name: "weather", parameters: { type: "object", properties } }];
  try {
    await Promise.all(
      Object.values(config.providers).map(async (entry) => {
        await using p = createClient(entry);
        const { parts: [call] } = await p.ask({ tools, stream: true });
        assertEquals([call.name, JSON.parse(call.arguments)], ["weather", {
          city: "Rome",
          days: 1,
        }]);
        const result = {
          kind: "tool-result",
          id: call.id,
          content: [{ kind: "text", text: "Sunny" }],
        };
        const messages = [{ role: "assistant", parts: [call] }, { role: "user", parts: [result] }];
        assertStringIncludes((await p.ask({ tools, messages })).text, "Sunny");
      }),
    );
  } finally {
    await close();
  }
});
