import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { cliFor } from "./run.ts";

Deno.test("a provider and a combo are added, edited, tested and deleted", async () => {
  await using provider = await startProvider();
  await using server = await startServer();
  const cli = cliFor(server);
  const added = await cli(`providers set a --base-url ${provider.url} --ask-key`, {
    input: "sk-planted\r\n",
  });
  assertEquals(added.out, "Saved the provider a, with 1 model.\n");
  await cli('providers set a --entry {"name":"Renamed"}');
  const [tested, entry, models, combo] = await Promise.all(
    ["providers test a", "providers get a", "providers models", "combos set c a/m --strategy p2c"]
      .map((line) => cli(line)),
  );
  assertMatch(tested.out, /^a\/m answered in \d+ ms/);
  assertEquals(provider.calls.map(({ key }) => key), ["sk-planted"]);
  assertEquals(JSON.parse(entry.out).name, "Renamed");
  assertFalse(entry.out.includes("planted"));
  assertStringIncludes(models.out, "\na/m ");
  assertMatch(combo.out, /\nc +p2c +api +a\/m\n/);

  provider.set({ status: 500 });
  const [inUse, failed] = await Promise.all([cli("providers delete a"), cli("providers test a")]);
  assertStringIncludes(inUse.err, 'the combo "c"');
  assertEquals([inUse.code, failed.code], [1, 1]);
  await cli("combos delete c");
  assertEquals((await cli("providers delete a")).out, "Deleted the provider a.\n");
});
