// Runs the examples of both READMEs against the demo server, with only its address changed.
import { assert, assertFalse, assertGreater, assertNotMatch } from "@std/assert";
import { pathToFileURL } from "node:url";
import { deno, isInstalled, ROOT, run, scratchFolder } from "../sdk/run.ts";
import { startDemo } from "./demo.ts";

const ADDRESS = /http:\/\/(127\.0\.0\.1|localhost):20128/g;
const SDK = pathToFileURL(`${ROOT}sdk/mod.ts`).href;

function blocksOf(languages, url) {
  return ["README.md", "sdk/README.md", "tests/sdk/released_examples.md"]
    .map((file) => Deno.readTextFileSync(ROOT + file).replaceAll("\r\n", "\n"))
    .flatMap((page) => [...page.matchAll(/^```(\w*)\n([^]*?)^```$/gm)])
    .filter(([, language]) => languages.includes(language))
    .map(([, , code]) => code.replaceAll(ADDRESS, url));
}

/** An example may go on with the `client` of the first. */
function standalone(code, url) {
  return [
    !/import .*\bcreateClient\b/.test(code) && `import { createClient } from "${SDK}";`,
    !code.includes("const client") && `const client = createClient({ baseUrl: "${url}" });`,
    code.replaceAll(/"(@omniroute-a2a\/sdk|\.\/sdk\/mod\.ts)"/g, `"${SDK}"`),
  ].filter(Boolean).join("\n");
}

Deno.test("the TypeScript examples compile and run", async () => {
  await using server = await startDemo();
  await using folder = await scratchFolder();
  // One that embeds a server of its own is no example of calling this one.
  const examples = blocksOf(["ts"], server.url).filter((code) => !code.includes("createServer"));
  assertGreater(examples.length, 5);
  for (const [i, code] of examples.entries()) {
    await Deno.writeTextFile(`${folder.path}/${i}.ts`, standalone(code, server.url));
  }
  const main = `${folder.path}/main.ts`;
  await Deno.writeTextFile(main, examples.map((_, i) => `import "./${i}.ts";\n`).join(""));
  const permissions = [`--allow-net=${new URL(server.url).host}`, "--allow-env"];
  const output = await deno(["run", "--check", "--config=deno.json", ...permissions, main]);
  assert(output.includes("This is a simulated answer"), output);
  assertNotMatch(output, /undefined/);
});

Deno.test("the curl examples are answered", { ignore: !isInstalled("curl") }, async () => {
  await using server = await startDemo();
  // A command goes on past a line that ends in a backslash, or inside single quotes.
  const commands = blocksOf(["sh", "bash", "shell"], server.url)
    .flatMap((code) => code.match(/^curl (?:'[^']*'|\\\n|[^'\n])*/gm) ?? [])
    .filter((command) => command.includes(server.url));
  assertGreater(commands.length, 0);
  for (const command of commands) {
    const output = await run("sh", ["-c", command], { env: { no_proxy: "127.0.0.1" } });
    assertFalse(output === "" || /"error":/.test(output), `${command}\n${output}`);
  }
});
