import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { cpSync } from "node:fs";
import project from "../../deno.json" with { type: "json" };
import { deno, isInstalled, ROOT, run, scratchFolder } from "../sdk/run.ts";
import { startProvider } from "../support/provider.ts";
import { ask, clientFor } from "../support/server.ts";
import { readCodeBlocks, waitForUrl } from "./support.ts";

async function makeRepository(path) {
  const names = ["deno.json", "deno.lock", "main.ts", "LICENSE", "docs", "schemas", "sdk", "src"];
  for (const name of names) cpSync(ROOT + name, `${path}/${name}`, { recursive: true });
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "--message", "All"]]) {
    await run("git", args, { cwd: path });
  }
}

Deno.test("the npm package, as the documented line installs it from a git URL", {
  ignore: !isInstalled("npm") || !isInstalled("git") || Deno.build.os === "windows",
}, async (t) => {
  await using scratch = await scratchFolder();
  const { path } = scratch;
  await makeRepository(`${path}/origin`);
  const line = readCodeBlocks("docs/cli.md", "sh").find((code) => code.includes("git clone"));
  const env = {
    REPO: `file://${path}/origin`,
    TMPDIR: path,
    npm_config_prefix: `${path}/global`,
    npm_config_prefer_offline: "true",
  };
  const tarball = /npm install -g (\S+)/.exec(await run("sh", ["-c", line], { cwd: path, env }))[1];

  await t.step("gives the command", async () => {
    const output = await run(`${path}/global/bin/omniroute-a2a`, ["--version"], { cwd: path });
    assertStringIncludes(output, project.version);
  });

  await t.step("passes npm's dry run", async () => {
    const output = await run("npm", ["publish", "--dry-run", "--offline", tarball], { cwd: path });
    assertStringIncludes(output, `+ omniroute-a2a@${project.version}`);
  });

  const cwd = `${path}/app`;
  cpSync(`${ROOT}tests/packages/consumer.ts`, `${cwd}/consumer.ts`);
  const [documented] = readCodeBlocks("docs/embedding.md", "ts");
  await Deno.writeTextFile(`${cwd}/gateway.ts`, documented.replace("enable:", "port: 0, enable:"));
  await Deno.writeTextFile(`${cwd}/package.json`, "{}");
  await run("npm", ["install", "--prefer-offline", "--ignore-scripts", tarball], { cwd });
  await using provider = await startProvider();
  const start = (...args) =>
    new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--cached-only", ...args],
      cwd,
      clearEnv: true,
      env: { DENO_DIR: `${path}/cache`, DENO_NO_UPDATE_CHECK: "1" },
      stdout: "piped",
      stderr: "null",
    }).spawn();

  await t.step("has types", () => deno(["check", "consumer.ts", "gateway.ts"], { cwd }));

  await t.step("runs an embedder's skill, streams, and checks a schema in its worker", async () => {
    await using child = start("consumer.ts", provider.url);
    const server = clientFor(await waitForUrl(child));
    assertEquals((await server.send("ho", { times: 2 }, "echo")).body.result.metadata.said, "hoho");
    assertMatch(JSON.stringify((await server.get("/openapi.json")).body), /How often to say it/);
    const frames = await Array.fromAsync(await server.stream("message/stream", ask("Hi")));
    assertEquals(frames.at(-1).params.task.state, "completed");

    const json_schema = { schema: { type: "object", required: ["city"] } };
    const structured = { response_format: { type: "json_schema", json_schema } };
    provider.set({ text: '{"city":"Rome"}' });
    assertEquals((await server.send("Where?", structured)).body.result.task.state, "completed");
    provider.set({ text: "{}" });
    assertMatch((await server.send("Where?", structured)).body.error.message, /property 'city'/);
  });

  await t.step("runs the documented hooks", async () => {
    provider.set({ text: "Ask bob@example.com" });
    const config = { providers: { a: provider.entry() } };
    await Deno.writeTextFile(`${cwd}/omniroute.yaml`, JSON.stringify(config));
    await using child = start("--unstable-no-legacy-abort", "gateway.ts");
    const server = clientFor(await waitForUrl(child));
    const { result } = (await server.send("I am ada@example.com")).body;
    assertEquals(result.artifacts[0].content, "Ask [email]");
    assertEquals(provider.calls.at(-1).body.messages[0].content, "I am [email]");
    assertMatch((await server.send("The merger?")).body.error.message, /may not be discussed/);
  });
});
