import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { resolveConfig } from "../../src/config/mod.ts";
import { followEnvironment, readEnvironment, Secrets, SetupError } from "../../src/core/mod.ts";
import { command, startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";

/** A server whose folder has these files, and is read as `start` reads its own. */
async function startIn(files) {
  const folder = await Deno.makeTempDir();
  const write = (name, text) =>
    Deno.writeTextFileSync(`${folder}/${name}`, text.replaceAll("DIR", folder));
  for (const [name, text] of Object.entries(files)) write(name, text);
  const server = await startServer({
    configFile: `${folder}/config.yaml`,
    env: () => {
      const read = readEnvironment(`${folder}/.env`);
      // The developer's own keys must play no part.
      for (const name of Object.keys(Deno.env.toObject())) delete read[name];
      return read;
    },
  });
  return { ...server, write, reload: () => server.post("/api/config/reload") };
}

const configWith = (provider, key) =>
  JSON.stringify({ providers: { a: provider.entry({}, { apiKeys: [key] }) } });

Deno.test("reload reads .env again, and names what needs a restart", async () => {
  await using provider = await startProvider();
  provider.set(({ key }) => key === "sk-new-key" ? {} : { status: 401 });
  await using server = await startProcess({ config: { log: { level: "error" } } });
  const envFile = server.configFile.replace("omniroute.yaml", ".env");
  await Deno.writeTextFile(server.configFile, configWith(provider, "${ADDED_KEY}"));
  await Deno.writeTextFile(envFile, "ADDED_KEY=sk-old-key\n");
  assertEquals((await server.post("/api/config/reload")).body.providers, ["a"]);
  assertEquals((await server.send("hi")).body.result, undefined);

  await Deno.writeTextFile(envFile, "ADDED_KEY=sk-new-key\nCONDUCTOR_HUB_TOKEN=late-token\n");
  const { stdout } = await command(["reload", "--url", server.url]).output();
  assertStringIncludes(new TextDecoder().decode(stdout), "after a restart: CONDUCTOR_HUB_TOKEN");
  assertEquals((await server.send("hi")).body.result.task.state, "completed");
  assertEquals(provider.calls.map(({ key }) => key), ["sk-old-key", "sk-new-key"]);
});

Deno.test("a secret comes from a file, which reload reads again", async () => {
  await using provider = await startProvider();
  for (const reference of ["${file:DIR/key}", "${MOUNTED_KEY}"]) {
    await using server = await startIn({
      "config.yaml": configWith(provider, reference),
      ".env": "MOUNTED_KEY_FILE=DIR/key\nUNUSED_KEY_FILE=DIR/none",
      "key": "\uFEFFsk-first-${KEY}\r\n",
    });
    await server.send("hi");
    server.write("key", "sk-second\n");
    await server.reload();
    server.write("key", "");
    assertStringIncludes((await server.reload()).body.error, "/key is empty");
    await server.send("hi");
    assertEquals(provider.calls.splice(0).map(({ key }) => key), ["sk-first-${KEY}", "sk-second"]);
  }
  const resolve = (key) => () =>
    resolveConfig({ providers: { a: provider.entry({}, { apiKeys: [key] }) } }, {}, new Secrets());
  assertThrows(
    resolve("${file:no-such-file}"),
    SetupError,
    "apiKeys[0]: the file no-such-file does not",
  );
  assertThrows(resolve("sk-${file:key}"), SetupError, "must be the whole value");
});

Deno.test("a config file that is caught empty changes nothing", async () => {
  await using provider = await startProvider();
  await using server = await startIn({ "config.yaml": configWith(provider, "sk-kept") });
  for (const text of ["", "\uFEFF\r\n", "# providers\n", "---\n", "providers:\n"]) {
    server.write("config.yaml", text);
    const { status, body } = await server.reload();
    assertEquals(status, 400);
    assertStringIncludes(body.error, "is empty");
    assertEquals((await server.send("hi")).body.result.task.state, "completed");
  }
  server.write("config.yaml", "{}");
  assertEquals((await server.reload()).body.providers, []);
});

Deno.test("so does an empty .env that gave every provider", async () => {
  await using provider = await startProvider();
  await using server = await startIn({
    "config.yaml": "",
    ".env": `OPENAI_BASE_URL=${provider.url}`,
  });
  assertEquals((await server.reload()).body.providers, ["openai"]);
  server.write(".env", "");
  assertStringIncludes((await server.reload()).body.error, "no longer gives any provider");
  assertEquals((await server.send("hi")).body.result.task.state, "completed");
});

Deno.test("a variable that was exported from .env follows it, and any other wins over it", () => {
  const file = Deno.makeTempFileSync();
  const [path, home] = [Deno.env.get("PATH"), Deno.env.get("HOME")];
  Deno.writeTextFileSync(file, `PATH='${path}'\nHOME=other`);
  const read = followEnvironment(file);
  Deno.writeTextFileSync(file, "PATH=rotated\nHOME=rotated");
  assertEquals([read().PATH, read().HOME], ["rotated", home]);
  Deno.writeTextFileSync(file, "");
  assertEquals(read().PATH, path);
});
