import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { COMMANDS } from "../../src/capabilities/mod.ts";
import { startProcess } from "../support/process.ts";
import { startServer } from "../support/server.ts";
import { cliFor, run } from "./run.ts";

Deno.test("a wrong command line exits with 2 and names the fault", async () => {
  const faults = [
    [["send"], "There is no prompt"],
    [["send", "--budget", "0,5", "Hi"], "amount in US dollars"],
    [["health", "--url", "localhost:20128"], "--url must be an http or https URL"],
    [["tasks", "get", " "], "must not be blank"],
    [["password", "reset", "my-new-password"], "too many arguments"],
  ];
  await Promise.all(faults.map(async ([args, words]) => {
    const { code, out, err } = await run(args);
    assertEquals([code, out], [2, ""]);
    assertStringIncludes(err, words);
  }));
});

Deno.test("the help and the manual name every command", async () => {
  const { code, out } = await run(["--help"]);
  const manual = await Deno.readTextFile(new URL("../../docs/cli.md", import.meta.url));
  assertEquals(code, 0);
  for (const name of Object.keys(COMMANDS)) {
    assertStringIncludes(out, `\n  ${name.split(" ")[0]} `);
    assert(manual.includes(`\`${name}`), name);
  }
});

Deno.test("config check shows a good config without its keys, and the fault of a bad one", async () => {
  const cwd = await Deno.makeTempDir();
  const local = { protocol: "openai", baseUrl: "http://127.0.0.1/v1", models: { m: {} } };
  const save = (name, config) => Deno.writeTextFile(`${cwd}/${name}`, JSON.stringify(config));
  await save("omniroute.yaml", { providers: { local: { ...local, apiKeys: ["sk-secret"] } } });
  await save("bad.yaml", { provider: {} });
  const [good, bad] = await Promise.all([
    run(["config", "check", "--json"], { cwd }),
    run(["config", "check", "bad.yaml"], { cwd }),
  ]);
  const providers = [{ id: "local", protocol: "openai", models: 1 }];
  assertEquals([good.code, JSON.parse(good.out)], [0, { providers, combos: [] }]);
  assertEquals(bad.code, 1);
  assertMatch(bad.err, /^bad\.yaml: provider\b.*providers/);
});

Deno.test("password reset replaces the password of a running server", async () => {
  await using server = await startServer({ env: { INITIAL_PASSWORD: "the old password" } });
  const reset = await cliFor(server)("password reset", { input: "the new password\r\n" });
  const logIn = async (password) => (await server.post("/api/auth/login", { password })).status;
  assertEquals(reset.code, 0);
  assertEquals([await logIn("the new password"), await logIn("the old password")], [200, 401]);
});

Deno.test("password reset for the demo leaves the real server's password alone", async () => {
  const env = { INITIAL_PASSWORD: "the old password" };
  await using real = await startServer({ env });
  await using demo = await startServer({ env, dataDir: `${real.dataDir}/demo` });
  const reset = (flags, input) => cliFor(real)(`password reset${flags}`, { input });
  const logIn = async (server, password) =>
    (await server.post("/api/auth/login", { password })).status;
  const unclear = await reset("", "for one of the two");
  assertEquals(unclear.code, 2);
  assertMatch(unclear.err, /--demo or --real/);
  await reset(" --demo", "named for the demo");
  assertEquals(await logIn(demo, "named for the demo"), 200);
  await real.close();
  await reset("", "for the one that runs");
  assertEquals(await logIn(demo, "for the one that runs"), 200);
  await using again = await startServer({ dataDir: real.dataDir });
  assertEquals(await logIn(again, "the old password"), 200);
});

Deno.test("A2A_ENABLED=false switches A2A off, and an unreadable value stops start-up", async () => {
  const before = await startServer();
  await before.close();
  const env = { A2A_ENABLED: " False " };
  await using server = await startProcess({ args: ["start"], env, dataDir: before.dataDir });
  assertEquals((await server.get("/api/a2a/status")).body.enabled, false);
  const { code, err } = await run(["start", "--port", "0"], { env: { A2A_ENABLED: "ture" } });
  assertEquals([code, err], [1, 'A2A_ENABLED must be true or false, not "ture".\n']);
});
