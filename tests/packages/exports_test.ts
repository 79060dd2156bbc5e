import { assertEquals, assertGreater, assertMatch } from "@std/assert";
import { rmSync } from "node:fs";
import { deno, ROOT, scratchFolder } from "../sdk/run.ts";
import { startDemo } from "../contract/demo.ts";
import { startProvider } from "../support/provider.ts";
import { clientFor } from "../support/server.ts";
import { readCodeBlocks, waitForUrl } from "./support.ts";

const env = { DENO_DIR: JSON.parse(await deno(["info", "--json"])).denoDir };
const FLAGS = ["-A", "--check", "--frozen", `--config=${ROOT}deno.json`];
const PACKAGES = { "@omniroute-a2a/server": "src/mod.ts", "@omniroute-a2a/sdk": "sdk/mod.ts" };

/** The code of every `@example` in the output of `deno doc`, at any depth. */
function findExamples(node) {
  if (typeof node !== "object" || node === null) return [];
  if (node.kind === "example") return /```ts\n([^]*?)```/.exec(node.doc)?.slice(1) ?? [];
  return Object.values(node).flatMap(findExamples);
}

for (const [name, entry] of Object.entries(PACKAGES)) {
  Deno.test(`${name} has an example for each value that it exports, and they run`, async () => {
    const docs = JSON.parse(await deno(["doc", "--json", entry]));
    const examples = [...new Set(findExamples(docs))];
    const own = Object.values(docs.nodes)[0].symbols;
    const undocumented = Object.keys(await import(`../../${entry}`)).filter((value) =>
      value !== "z" && findExamples(own.find(({ name }) => name === value)).length === 0
    );
    assertEquals(undocumented, []);
    assertGreater(examples.length, 4);

    await using demo = await startDemo();
    await using folder = await scratchFolder();
    const cwd = folder.path;
    for (const [at, code] of examples.entries()) {
      const local = code.replaceAll("http://127.0.0.1:20128", demo.url)
        .replaceAll("createClient()", `createClient({ baseUrl: "${demo.url}" })`);
      await Deno.writeTextFile(`${cwd}/${at}.ts`, local);
    }
    const main = examples.map((_, at) => `await import("./${at}.ts");\n`).join("");
    await Deno.writeTextFile(`${cwd}/main.ts`, main);
    await deno(["run", ...FLAGS, "main.ts"], { cwd, clearEnv: true, env });
  });
}

Deno.test("the documented skill compiles and translates", async () => {
  await using provider = await startProvider({ text: "Bonjour" });
  await using folder = await scratchFolder();
  const cwd = folder.path;
  const program = readCodeBlocks("docs/skills.md", "ts")[0]
    .replace("./src/mod.ts", "@omniroute-a2a/server").replace("enable:", "port: 0, enable:");
  await Deno.writeTextFile(`${cwd}/translate.ts`, program);
  const config = { providers: { a: provider.entry() } };
  await Deno.writeTextFile(`${cwd}/omniroute.yaml`, JSON.stringify(config));
  const args = ["run", ...FLAGS, "translate.ts"];
  const place = { cwd, clearEnv: true, env, stdout: "piped", stderr: "null" };
  await using child = new Deno.Command(Deno.execPath(), { args, ...place }).spawn();
  const { body } = await clientFor(await waitForUrl(child)).send("Hello", {}, "translate");
  assertEquals(body.result.artifacts[0].content, "Bonjour");
  assertEquals(provider.calls[0].body.messages[0].content, "Translate into French.");
});

Deno.test("imported by URL, as from JSR, the server has its pages and its schema worker", async () => {
  await using registry = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) => {
      const type = url.endsWith(".json") ? "json" : "typescript";
      const headers = { "content-type": `application/${type}` };
      return new Response(Deno.readFileSync(ROOT + new URL(url).pathname), { headers });
    },
  );
  using cleanUp = new DisposableStack();
  for (const cache of ["remote", "gen"]) {
    const copies = `${env.DENO_DIR}/${cache}/http/127.0.0.1_PORT${registry.addr.port}`;
    cleanUp.defer(() => rmSync(copies, { recursive: true, force: true }));
  }
  await using provider = await startProvider({ text: "{}" });
  await using folder = await scratchFolder();
  const config = JSON.stringify({ providers: { a: provider.entry() } });
  const program = `import { createServer } from "http://127.0.0.1:${registry.addr.port}/src/mod.ts";
    const server = await createServer({ port: 0, enable: true, config: ${config} });
    console.log("Listening on", server.url);`;
  await Deno.writeTextFile(`${folder.path}/main.ts`, program);
  await using child = new Deno.Command(Deno.execPath(), {
    args: [
      "run",
      "-A",
      "--no-lock",
      `--config=${ROOT}deno.json`,
      "main.ts",
    ],
    cwd: folder.path,
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const server = clientFor(await waitForUrl(child));
  for (const page of ["/", "/docs"]) assertEquals((await server.get(page)).status, 200);
  const schema = { type: "object", required: ["city"] };
  const response_format = { type: "json_schema", json_schema: { schema } };
  const { error } = (await server.send("Where?", { response_format })).body;
  assertMatch(error.message, /property 'city'/);
});

Deno.test("the server and the SDK pass JSR's dry run", async () => {
  // `deno check` has seen the types already.
  const dryRun = ["--dry-run", "--allow-dirty", "--no-check"];
  const report = async (args, cwd) => {
    const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd }).output();
    const text = new TextDecoder().decode(stderr);
    assertEquals([success, /warning\[|\/tests\//.test(text)], [true, false], text);
    return text;
  };
  assertMatch(
    await report(["task", "publish", ...dryRun], ROOT),
    /publish of \S*@omniroute-a2a\/server/,
  );
  assertMatch(
    await report(["publish", ...dryRun], `${ROOT}sdk`),
    /publish of \S*@omniroute-a2a\/sdk/,
  );
});
