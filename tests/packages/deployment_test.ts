// Does by hand what Docker and systemd would do with the files in docs/deployment.md.
import { assertEquals, assertRejects } from "@std/assert";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { parse } from "yaml";
import { deno, isInstalled, ROOT, run, scratchFolder } from "../sdk/run.ts";
import { freshDatabase, hasPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { clientFor } from "../support/server.ts";
import { until } from "../support/until.ts";
import { readCodeBlocks, waitForUrl } from "./support.ts";

const KEY = "0123456789abcdef0123456789abcdef";
const PATH = `${dirname(Deno.execPath())}:/usr/bin:/bin`;

const read = (language) => readCodeBlocks("docs/deployment.md", language)[0];
const findAll = (text, start) =>
  text.split("\n").flatMap((line) => line.startsWith(start) ? line.slice(start.length) : []);
const parseVariables = (line) => Object.fromEntries(line.split(" ").map((pair) => pair.split("=")));

async function start([program, ...args], cwd, env) {
  const child = new Deno.Command(program, {
    args: [...args.map((word) => word.replace("0.0.0.0", "127.0.0.1")), "--port", "0"],
    cwd,
    clearEnv: true,
    env: { PATH, ...env },
    stdout: "piped",
    stderr: "null",
  }).spawn();
  return Object.assign(child, { client: clientFor(await waitForUrl(child), KEY) });
}

Deno.test("the documented deployments", { ignore: Deno.build.os !== "linux" }, async (t) => {
  await using scratch = await scratchFolder();
  await using provider = await startProvider();
  const root = scratch.path;
  const writeConfig = (folder, id) => {
    mkdirSync(folder, { recursive: true });
    const config = { providers: { [id]: provider.entry() } };
    Deno.writeTextFileSync(`${folder}/omniroute.yaml`, JSON.stringify(config));
  };
  const findProvider = async ({ client }) =>
    (await client.send("Hi")).body.result?.metadata.provider;

  const dockerfile = read("dockerfile").replaceAll(/(?<=[ "=])\/(opt|data)\b/g, `${root}/$1`);
  const [building, running] = dockerfile.split("\nFROM ");
  for (const line of findAll(building, "COPY ")) {
    const [to, ...sources] = line.split(" ").reverse();
    for (const name of sources) {
      cpSync(ROOT + name, `${root}/build/${to === "./" ? name : to}`, { recursive: true });
    }
  }
  await deno(findAll(building, "RUN deno ")[0].split(" "), { cwd: `${root}/build` });
  await Deno.remove(`${root}/build`, { recursive: true });
  const [[program], args, [, ...healthCheck]] = ["ENTRYPOINT ", "CMD ", "HEALTHCHECK CMD "]
    .map((instruction) => JSON.parse(findAll(running, instruction)[0]));

  await t.step({
    name: "the image's command serves from PostgreSQL with Compose's variables",
    ignore: !hasPostgres,
    async fn() {
      await using database = await freshDatabase();
      const { environment } =
        parse(read("yaml").replaceAll(/\$\{[^}]+\}/g, KEY)).services.omniroute;
      const [cwd] = findAll(running, "WORKDIR ");
      writeConfig(cwd, "a");
      await using server = await start([program, ...args], cwd, {
        ...parseVariables(findAll(running, "ENV ")[0]),
        ...environment,
        DATABASE_URL: database.url,
        DENO_DIR: `${root}/deno-dir`,
      });
      const { url } = server.client;
      assertEquals(await findProvider(server), "a");
      assertEquals((await clientFor(url).send("Hi")).status, 401);
      assertEquals((await database.query("SELECT id FROM tasks")).length, 1);
      const check = () =>
        deno(healthCheck.map((word) => word.replace("http://127.0.0.1:20128", url)), { cwd });
      await check();
      server.kill("SIGTERM");
      assertEquals((await server.status).code, 0);
      await assertRejects(check);
    },
  });

  const unit = read("ini").replace("/usr/local/bin/omniroute-a2a", program)
    .replaceAll(/=\/(etc|var)\b/g, `=${root}/$1`);

  await t.step("the unit's commands start, reload and stop the server, with no home", async () => {
    const [cwd] = findAll(unit, "WorkingDirectory=");
    const env = { ...parseVariables(findAll(unit, "Environment=")[0]), OMNIROUTE_API_KEY: KEY };
    writeConfig(cwd, "a");
    await using server = await start(findAll(unit, "ExecStart=")[0].split(" "), cwd, env);
    assertEquals(await findProvider(server), "a");
    assertEquals(existsSync(`${root}/var/lib/omniroute/omniroute.db`), true);
    writeConfig(cwd, "b");
    const reload = findAll(unit, "ExecReload=/bin/")[0];
    await run("sh", ["-c", reload], { env: { MAINPID: String(server.pid) } });
    await until(async () => await findProvider(server) === "b");
    server.kill("SIGTERM");
    assertEquals((await server.status).code, 0);
  });

  await t.step({
    name: "systemd finds no fault in the unit",
    ignore: !isInstalled("systemd-analyze") || !existsSync("/bin/kill"),
    async fn() {
      await Deno.writeTextFile(`${root}/omniroute.service`, unit);
      const verify = `systemd-analyze verify ${root}/omniroute.service 2>&1`;
      assertEquals((await run("sh", ["-c", verify])).includes("omniroute.service"), false);
    },
  });
});
