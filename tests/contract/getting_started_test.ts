// Follows docs/getting-started.md in a shell, with only the port and the folder changed.
import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { pathToFileURL } from "node:url";
import { readCodeBlocks } from "../packages/support.ts";
import { isInstalled, ROOT, run, scratchFolder } from "../sdk/run.ts";
import { startProcess } from "../support/process.ts";

const read = (language) => readCodeBlocks("docs/getting-started.md", language);

/** Stands for `npx -y deno@2.9`, with the Deno that runs the tests. */
const NPX = `npx() {
  [ "$1 $2" = "-y deno@2.9" ] || return
  "$DENO" "$3" --config "$CHECKOUT/deno.json" "\${@:4}"
}`;

Deno.test("the first steps lead to an agent that falls back, within its budget", {
  ignore: !isInstalled("curl") || !isInstalled("bash"),
}, async () => {
  const [startDemo, ...steps] = read("sh");
  const startReal = steps.pop();
  const findArguments = (line) => line.trim().replace("npx -y deno@2.9 task ", "").split(" ");
  await using demo = await startProcess({ config: null, args: findArguments(startDemo) });
  const atDemo = (code) => code.replaceAll("http://127.0.0.1:20128", demo.url);

  await using folder = await scratchFolder();
  const agent = atDemo(read("ts")[0]).replace("./sdk/", pathToFileURL(`${ROOT}sdk/`).href);
  await Deno.writeTextFile(`${folder.path}/agent.ts`, agent);
  const script = ["exec 2>&1", "shopt -s expand_aliases", NPX, ...steps.map(atDemo)].join("\n");
  const output = await run("bash", ["-c", script], {
    cwd: folder.path,
    env: {
      DENO: Deno.execPath(),
      CHECKOUT: ROOT,
      DATA_DIR: demo.dataDir,
      OMNIROUTE_BASE_URL: demo.url,
      no_proxy: "127.0.0.1",
    },
  });

  for (const shown of read("text")) assertStringIncludes(output, shown.trim());
  assertMatch(output, /\[simulated-flaky\/sim-sprinter, \d+ tokens, cost \$0\.\d+\]/);
  assertMatch(output, /from Simulated Premium.* The tool said: .*Dry and sunny/);
  assertMatch(output, /The job cost \$0\.0\d+\./);
  assertMatch(output, /^agent +3 +1 /m, "the agent's key made three calls, and one failed");
  assertStringIncludes(output, '"object":"chat.completion"');

  // The real providers are named, and never called.
  await Deno.writeTextFile(`${folder.path}/omniroute.yaml`, read("yaml")[0]);
  const keys = Object.fromEntries(read("ini")[0].trim().split("\n").map((line) => line.split("=")));
  const env = { ...keys, OMNIROUTE_CONFIG: `${folder.path}/omniroute.yaml` };
  await using real = await startProcess({ config: null, env, args: findArguments(startReal) });
  const { combo } = (await real.get("/api/combos/steady")).body;
  assertEquals(combo.targets.map(({ available }) => available), [true, true]);
});
