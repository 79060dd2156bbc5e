import { assertStringIncludes } from "@std/assert";
import { snippet } from "../../src/dashboard/app/snippets.ts";
import { findProgram } from "../support/browser.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";

const RUNNERS = {
  curl: [findProgram("curl") && findProgram("sh"), "-c"],
  python: [findProgram("python3"), "-c"],
  sdk: [Deno.execPath(), "eval", "--no-lock"],
  openai: [Deno.execPath(), "eval", "--no-lock"],
  anthropic: [Deno.execPath(), "eval", "--no-lock"],
};

for (const [language, [program, ...flags]] of Object.entries(RUNNERS)) {
  Deno.test(
    `the ${language} snippet runs, with and without a key`,
    { ignore: !program },
    async () => {
      await using provider = await startProvider({ text: "An answer" });
      for (const env of [{}, { OMNIROUTE_API_KEY: "operator-key-0123456789" }]) {
        await using server = await startServer({
          env,
          config: { providers: { local: provider.entry() } },
        });
        const args = [...flags, snippet(language, server.url, server.access.agentNeedsKey)];
        const { stdout, stderr } = await new Deno.Command(program, {
          args,
          // The vendors' clients are in the import map only for this folder.
          cwd: import.meta.dirname,
          env: { OMNIROUTE_CLIENT_KEY: env.OMNIROUTE_API_KEY ?? "" },
        }).output();
        const [printed, complaint] = [stdout, stderr].map((bytes) =>
          new TextDecoder().decode(bytes)
        );
        assertStringIncludes(printed, "An answer", complaint);
      }
    },
  );
}
