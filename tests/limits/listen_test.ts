import { assertEquals } from "@std/assert";
import { startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { ask } from "../support/server.ts";

Deno.test("on a Deno that cannot serve single connections, the server still works", async () => {
  const preload = await Deno.makeTempFile({ suffix: ".js" });
  using stack = new DisposableStack();
  stack.defer(() => Deno.removeSync(preload));
  // It fails to start if this Deno has lost the entry point, and stalled readers keep their sockets.
  await Deno.writeTextFile(
    preload,
    `const internal = Deno[Deno.internal];
    if (!internal.serveHttpOnConnection) throw new Error("Deno has no serveHttpOnConnection");
    delete internal.serveHttpOnConnection;`,
  );
  await using provider = await startProvider();
  await using server = await startProcess({
    denoFlags: [`--preload=${preload}`],
    config: { providers: { a: provider.entry() } },
  });
  // With no key, this is served only if the caller's address is known to be local.
  assertEquals((await server.send("Hi")).body.result.artifacts[0].content, "Hello");
  const events = await Array.fromAsync(await server.stream("message/stream", ask("Hi")));
  assertEquals(events.at(-1).params.task.state, "completed");
  assertEquals((await server.kill("SIGTERM")).code, 0);
});
