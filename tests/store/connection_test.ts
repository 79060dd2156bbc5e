// Where psql is the standard, each case is put to psql too.
import { assertEquals, assertRejects } from "@std/assert";
import { existsSync } from "node:fs";
import { SetupError } from "../../src/core/mod.ts";
import {
  canStartPostgres,
  freshDatabase,
  hasPostgres,
  testOnPostgres,
} from "../support/postgres.ts";
import { until } from "../support/until.ts";
import { open } from "./open.ts";

const PG_BIN = Deno.env.get("PG_BIN");
const PGBOUNCER = "/usr/sbin/pgbouncer";
const AS_OWNER = Deno.uid() === 0 ? ["setpriv", "--reuid=postgres"] : [];
/** The tests' own temporary folder is closed to that user. */
const SHARED = { dir: "/tmp" };

function commandFor([program, ...args], options) {
  return new Deno.Command(program, { args, cwd: "/", stdout: "null", stderr: "null", ...options });
}

async function run(words, options) {
  const { success } = await commandFor(words, options).output();
  return success;
}

function findFreePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Runs a daemon until it is disposed of, once it takes connections on `port`. */
async function startDaemon(words, port) {
  const daemon = commandFor([...AS_OWNER, ...words]).spawn();
  await until(() => run([`${PG_BIN}/pg_isready`, "-h", "127.0.0.1", "-p", `${port}`]));
  return {
    async [Symbol.asyncDispose]() {
      daemon.kill("SIGINT");
      await daemon.status;
    },
  };
}

/** Writes NAME.crt and NAME.key, signed by `issuer` or else a root. */
function makeCertificate(folder, name, issuer) {
  const signed = `-CA ${issuer}.crt -CAkey ${issuer}.key -addext basicConstraints=CA:FALSE ` +
    `-addext subjectAltName=DNS:${name}`;
  const line = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 " +
    `-subj /CN=${name} -keyout ${name}.key -out ${name}.crt ${issuer ? signed : ""}`;
  return run(line.trim().split(" "), { cwd: folder });
}

/** A PostgreSQL that takes only TLS, and from the user `holder` only a certificate. */
async function startWithTls() {
  const folder = await Deno.makeTempDir(SHARED);
  for (
    const [name, issuer] of [["right"], ["wrong"], ["localhost", "right"], ["holder", "right"]]
  ) {
    await makeCertificate(folder, name, issuer);
  }
  const locked = "openssl pkey -in holder.key -aes128 -passout pass:unlock -out locked.key";
  await run(locked.split(" "), { cwd: folder });
  const rules = "hostssl all holder all cert\nhostssl all postgres all trust\n";
  await Deno.writeTextFile(`${folder}/hba`, rules);
  if (AS_OWNER.length > 0) await run(["chown", "postgres", folder, `${folder}/localhost.key`]);
  await run([
    ...AS_OWNER,
    `${PG_BIN}/initdb`,
    `${folder}/data`,
    "-U",
    "postgres",
    "-E",
    "UTF8",
    "-N",
  ]);
  const port = findFreePort();
  const settings =
    `port=${port} listen_addresses=127.0.0.1 unix_socket_directories= fsync=off ssl=on ` +
    "hba_file=DIR/hba ssl_cert_file=DIR/localhost.crt ssl_key_file=DIR/localhost.key ssl_ca_file=DIR/right.crt";
  const flags = settings.split(" ").flatMap((setting) => ["-c", setting.replace("DIR", folder)]);
  const daemon = await startDaemon([`${PG_BIN}/postgres`, "-D", `${folder}/data`, ...flags], port);
  return {
    folder,
    port,
    async [Symbol.asyncDispose]() {
      await daemon[Symbol.asyncDispose]();
      await Deno.remove(folder, { recursive: true });
    },
  };
}

Deno.test("TLS is as psql has it", { ignore: !canStartPostgres }, async () => {
  await using server = await startWithTls();
  const { folder, port } = server;
  const psql = (url, env, text) =>
    run([`${PG_BIN}/psql`, "-w", url, "-c", text], { env: { ...env, HOME: folder } });
  await psql(`postgres://postgres@localhost:${port}/`, {}, "CREATE USER holder SUPERUSER");
  await Deno.writeTextFile(
    `${folder}/services`,
    `[strict]\nsslmode=verify-full\nsslrootcert=${folder}/wrong.crt\n`,
  );

  const client = "PGSSLCERT=DIR/holder.crt PGSSLKEY=DIR/holder.key";
  // Whether it connects, then the user and host, the URL's query and the variables.
  const cases = [
    [true, "postgres@localhost", "", ""],
    [true, "postgres@localhost", "sslmode=require", ""],
    [false, "postgres@localhost", "sslmode=disable", ""],
    [false, "postgres@localhost", "sslmode=require", "PGSSLROOTCERT=DIR/wrong.crt"],
    [false, "postgres@localhost", "", "PGSSLMODE=require PGSSLROOTCERT=DIR/wrong.crt"],
    [true, "postgres@127.0.0.1", "sslmode=require", "PGSSLROOTCERT=DIR/right.crt"],
    [true, "postgres@localhost", "sslmode=verify-full", "PGSSLROOTCERT=DIR/right.crt"],
    [false, "postgres@127.0.0.1", "sslmode=verify-full", "PGSSLROOTCERT=DIR/right.crt"],
    [true, "postgres@127.0.0.1", "sslmode=verify-ca", "PGSSLROOTCERT=DIR/right.crt"],
    [false, "postgres@localhost", "sslmode=verify-ca", "PGSSLROOTCERT=DIR/wrong.crt"],
    [false, "postgres@localhost", "sslmode=verify-full", ""],
    [false, "postgres@localhost", "sslmode=verify-full", "PGSSLROOTCERT=DIR/none.crt"],
    [
      true,
      "postgres@localhost",
      "sslmode=verify-full&sslrootcert=DIR/right.crt",
      "PGSSLROOTCERT=DIR/wrong.crt",
    ],
    [true, "postgres@localhost", "sslmode=require", "PGSSLMODE=verify-full"],
    [
      true,
      "postgres@localhost",
      "sslmode=verify-full&hostaddr=127.0.0.1",
      "PGSSLROOTCERT=DIR/right.crt",
    ],
    [false, "postgres@localhost", "sslmode=required", ""],
    [false, "postgres@localhost", "service=strict", "PGSERVICEFILE=DIR/services"],
    [
      true,
      "postgres@localhost",
      "service=strict&sslrootcert=DIR/right.crt",
      "PGSERVICEFILE=DIR/services",
    ],
    [false, "holder@localhost", "sslmode=require", ""],
    [true, "holder@localhost", "", client],
    [true, "holder@localhost", "sslmode=verify-full", `${client} PGSSLROOTCERT=DIR/right.crt`],
    [true, "holder@localhost", "sslkey=DIR/locked.key&sslpassword=unlock", client],
  ];
  for (const [connects, who, query, variables] of cases) {
    const databaseUrl = `postgres://${who}:${port}/postgres?${query.replaceAll("DIR", folder)}`;
    const env = Object.fromEntries(
      variables.split(" ").filter(Boolean).map((pair) => pair.replace("DIR", folder).split("=")),
    );
    const ours = await open({ databaseUrl, env }).then(
      ({ close }) => close().then(() => true),
      (error) => {
        if (!(error instanceof SetupError)) throw error;
        return connects && error.message;
      },
    );
    const theirs = await psql(databaseUrl, env, "SELECT 1");
    assertEquals(
      { ours, theirs },
      { ours: connects, theirs: connects },
      `${who} ${query} ${variables}`,
    );
  }
});

testOnPostgres(
  "libpq's parameters are honoured, passed over or refused by name",
  async (database) => {
    await database.query("CREATE SCHEMA apart");
    const hints = "keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5&" +
      "tcp_user_timeout=9000&connect_timeout=10&gssencmode=disable&sslcompression=0&sslsni=1&" +
      "fallback_application_name=x&client_encoding=auto&channel_binding=prefer&" +
      "ssl_min_protocol_version=TLSv1.2&load_balance_hosts=disable&connection_limit=5";
    const cases = [
      [hints, {}, "public"],
      ["keepalives=0&search_path=apart", {}, "apart"],
      ["options=-c%20search_path%3Dapart", {}, "apart"],
      ["schema=apart", {}, "apart"],
      [
        "",
        { PGOPTIONS: "-c search_path=apart", PGDATABASE: "other", PGPORT: "1", PGUSER: "other" },
        "apart",
      ],
    ];
    for (const [query, env, schema] of cases) {
      await using store = await open({ databaseUrl: `${database.url}?${query}`, env });
      assertEquals(await store.rows("SELECT current_schema() AS schema"), [{ schema }], query);
    }
    for (const query of ["gssencmode=require", "sslcrl=list.crl", "no_such_setting=1"]) {
      await assertRejects(
        () => open({ databaseUrl: `${database.url}?${query}` }),
        SetupError,
        query.split("=")[0],
      );
    }
  },
);

const ignore = !hasPostgres || !canStartPostgres || !existsSync(PGBOUNCER);

Deno.test("PgBouncer is taken in session mode, and refused in any other", { ignore }, async () => {
  await using database = await freshDatabase();
  const { hostname, port: target, pathname, username } = new URL(database.url);
  const behind = `host=${hostname} port=${target} dbname=${pathname.slice(1)} user=${username}`;
  const modes = ["session", "transaction", "statement"];
  for (const roundRobin of [0, 1]) {
    const port = findFreePort();
    const file = await Deno.makeTempFile(SHARED);
    await Deno.writeTextFile(
      file,
      [
        "[databases]",
        ...modes.map((mode) => `${mode} = ${behind} pool_mode=${mode} min_pool_size=2`),
        "[pgbouncer]",
        `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any`,
        `server_round_robin = ${roundRobin}\n`,
      ].join("\n"),
    );
    await Deno.chmod(file, 0o644);
    await using _ = await startDaemon([PGBOUNCER, file], port);
    await Deno.remove(file);
    const through = (mode) =>
      open({ databaseUrl: `postgres://${username}@127.0.0.1:${port}/${mode}` });
    for (const mode of modes.slice(1)) {
      await assertRejects(() => through(mode), SetupError, "pooler in transaction mode");
    }
    await using store = await through("session");
    await store.db.check();
  }
});
