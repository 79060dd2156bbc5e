import { DatabaseSync } from "node:sqlite";
import postgres from "postgres";
import { SQLITE_FILE } from "../../src/store/sqlite.ts";

/** A server on which tests may create databases. Without it, the PostgreSQL tests are skipped. */
const SERVER_URL = Deno.env.get("TEST_DATABASE_URL");
/** The folder of `initdb` and `pg_ctl`, for the tests that stop a server of their own. */
const PG_BIN = Deno.env.get("PG_BIN");

export const hasPostgres = Boolean(SERVER_URL);
export const canStartPostgres = Boolean(PG_BIN);
export const ENGINES = ["SQLite", "PostgreSQL"];

/** Runs one statement on a connection of its own. */
export async function queryAt(url, text, values = []) {
  await using connection = postgres(url, { max: 1, onnotice: false });
  return [...await connection.unsafe(text, values)];
}

/** An empty database. `options` go to `CREATE DATABASE`. Use it with `await using`. */
export async function freshDatabase(options = "") {
  const name = `omniroute_test_${crypto.randomUUID().replaceAll("-", "")}`;
  await queryAt(SERVER_URL, `CREATE DATABASE ${name} ${options}`);
  const url = Object.assign(new URL(SERVER_URL), { pathname: name }).href;
  return {
    url,
    query: (text, ...values) => queryAt(url, text, values),
    [Symbol.asyncDispose]: () => queryAt(SERVER_URL, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/** An empty store, as `dataDir` and `env` for a server, or with `databaseUrl` for `openStore`. */
export async function freshStore(engine) {
  const database = engine === "PostgreSQL" ? await freshDatabase() : undefined;
  const dataDir = await Deno.makeTempDir();
  return {
    dataDir,
    databaseUrl: database?.url,
    env: database ? { DATABASE_URL: database.url } : {},
    /** Reads rows behind the back of a running server. */
    query(text) {
      if (database) return database.query(text);
      using file = new DatabaseSync(`${dataDir}/${SQLITE_FILE}`, { readOnly: true });
      return file.prepare(text).all();
    },
    async [Symbol.asyncDispose]() {
      await database?.[Symbol.asyncDispose]();
      await Deno.remove(dataDir, { recursive: true });
    },
  };
}

/** One test for each engine. `body` gets a `freshStore` and the test's context. */
export function testOnEachEngine(name, body) {
  for (const engine of ENGINES) {
    const ignore = engine === "PostgreSQL" && !hasPostgres;
    Deno.test(`${name} (${engine})`, { ignore }, async (t) => {
      await using place = await freshStore(engine);
      await body(place, t);
    });
  }
}

/** `body` gets a `freshDatabase` and the test's context. */
export function testOnPostgres(name, body) {
  Deno.test(name, { ignore: !hasPostgres }, async (t) => {
    await using database = await freshDatabase();
    await body(database, t);
  });
}

/** PostgreSQL will not run as root. */
async function runAsOwner(...command) {
  const [program, ...args] = Deno.uid() === 0
    ? ["runuser", "-u", "postgres", "--", ...command]
    : command;
  const { success, stdout, stderr } = await new Deno.Command(program, {
    args,
    cwd: "/",
    env: { TMPDIR: "/tmp" },
  }).output();
  const text = new TextDecoder().decode(success ? stdout : stderr).trim();
  if (!success) throw new Error(`${command.join(" ")} failed: ${text}`);
  return text;
}

/**
 * A PostgreSQL server that the test may stop. Use it with `await using`. It listens on a Unix
 * socket, since another test could take a port while it is down.
 */
export async function startPostgres() {
  const folder = await runAsOwner("mktemp", "-d");
  const data = `${folder}/data`;
  await runAsOwner(
    `${PG_BIN}/initdb`,
    "-D",
    data,
    "-U",
    "postgres",
    "-A",
    "trust",
    "-E",
    "UTF8",
    "-N",
  );
  const control = (...args) => runAsOwner(`${PG_BIN}/pg_ctl`, "-D", data, ...args);
  const settings = `-h '' -p 5432 -k ${folder} -c fsync=off`;
  const start = () => control("-l", `${folder}/log`, "-o", settings, "start");
  await start();
  return {
    url: `postgres://postgres@/postgres?host=${folder}&port=5432`,
    start,
    /** `mode` is "fast" for a clean stop and "immediate" for a crash. */
    stop: (mode) => control("-m", mode, "stop"),
    async [Symbol.asyncDispose]() {
      // It fails when the test left the server stopped.
      await control("-m", "immediate", "stop").catch(() => {});
      await Deno.remove(folder, { recursive: true });
    },
  };
}
