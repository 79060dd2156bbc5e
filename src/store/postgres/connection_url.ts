// DATABASE_URL and the PG* variables, read as libpq reads them. The client library knows only some
// of libpq's parameters, and would send the rest to the server as settings.
import { createPrivateKey } from "node:crypto";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import { type Environment, readTextFile, SetupError } from "../../core/mod.ts";

export interface Target {
  /** With only the parameters that the library or the server knows. */
  url: string;
  /** The ways to encrypt, in order. The next is for a server that offers no TLS. */
  tls: (ConnectionOptions | "prefer" | false)[];
  passfile: string | undefined;
}

type Parameters = Map<string, string>;

/** Each has a variable too, which is mostly its name in capitals after PG. */
// deno-fmt-ignore
const WITH_VARIABLE = [
  "host", "hostaddr", "port", "dbname", "user", "password", "passfile", "service", "options",
  "connect_timeout", "target_session_attrs", "channel_binding", "require_auth", "requirepeer",
  "gssencmode", "requiressl", "sslmode", "sslnegotiation", "sslrootcert", "sslcert", "sslkey",
  "sslcertmode", "sslcrl", "sslcrldir", "ssl_min_protocol_version", "ssl_max_protocol_version",
];
const ODD_VARIABLES: Record<string, string> = {
  dbname: "PGDATABASE",
  connect_timeout: "PGCONNECT_TIMEOUT",
};
/** Tuning that changes neither who is reached nor how safely: libpq's, then other clients'. */
// deno-fmt-ignore
const HINTS = [
  "keepalives_interval", "keepalives_count", "tcp_user_timeout", "sslcompression", "sslsni",
  "application_name", "fallback_application_name", "client_encoding", "krbsrvname", "gsslib",
  "gssdelegation", "load_balance_hosts", "min_protocol_version", "max_protocol_version",
  "connection_limit", "pool_timeout", "pgbouncer", "supa", "uselibpqcompat",
];
const UNSUPPORTED = ["sslcrl", "sslcrldir", "requirepeer", "replication"];
const RENAMED = {
  keepalives_idle: "keep_alive",
  schema: "search_path",
  currentSchema: "search_path",
};
const SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
/** Other clients' spellings. */
const SSL_SYNONYMS: Record<string, string> = {
  "true": "verify-full",
  "false": "disable",
  "no-verify": "require",
};
const TLS_VERSIONS = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"] as const;

function variableFor(name: string): string {
  return ODD_VARIABLES[name] ?? `PG${name.replaceAll("_", "").toUpperCase()}`;
}

function refuse(name: string, problem: string): SetupError {
  const variable = WITH_VARIABLE.includes(name) ? `, or ${variableFor(name)},` : "";
  return new SetupError(`${name} in DATABASE_URL${variable} ${problem}`);
}

function take(parameters: Parameters, name: string): string | undefined {
  const value = parameters.get(name);
  parameters.delete(name);
  return value || undefined;
}

export function parseTarget(databaseUrl: string, env: Environment): Target {
  checkUrl(databaseUrl);
  const [address = "", query] = databaseUrl.split(/\?(.*)/s);
  const own: Parameters = new URLSearchParams(query).entries()
    .reduce((map, [name, value]) => map.set(name, value), new Map());
  // A root certificate that the URL itself names is meant to be used.
  const impliedMode = own.has("sslrootcert") ? "require" : "prefer";
  const parameters = withDefaults(own, address, env);

  for (const name of HINTS) parameters.delete(name);
  const unsupported = UNSUPPORTED.find((name) => take(parameters, name));
  if (unsupported) throw refuse(unsupported, "is not supported. Leave it out.");
  if (take(parameters, "gssencmode") === "require") {
    throw refuse("gssencmode", "cannot be require: only TLS is supported.");
  }
  for (const [theirs, ours] of Object.entries(RENAMED)) {
    const value = take(parameters, theirs);
    if (value && value !== "0") parameters.set(ours, value);
  }
  if (take(parameters, "keepalives") === "0") parameters.set("keep_alive", "false");

  const host = parameters.get("host") ?? splitAddress(address).host;
  const hostaddr = take(parameters, "hostaddr");
  const tls = chooseTls(parameters, impliedMode, hostaddr && host);
  if (hostaddr) {
    parameters.set("host", hostaddr);
    const { port } = splitAddress(address);
    if (port && !own.has("port")) parameters.set("port", port);
  }
  const passfile = take(parameters, "passfile");
  const url = `${address}?${new URLSearchParams([...parameters])}`;
  return { url, tls: /^(\/|%2f)/i.test(hostaddr ?? host ?? "") ? [false] : tls, passfile };
}

/** No message shows the value, since it may hold a password. */
function checkUrl(url: string): void {
  if (!/^postgres(ql)?:\/\//i.test(url)) {
    throw new SetupError(
      "DATABASE_URL must look like postgres://user:password@host:5432/database. " +
        "Unset it to use SQLite.",
    );
  }
  // Otherwise a piece of the password would be looked up as a host name.
  if (/:\/\/[^/?]*[/?].*@/.test(url)) {
    throw new SetupError(
      "DATABASE_URL has an @ after a / or a ?, so its host is unclear. In a password or a " +
        "parameter, write / as %2F, ? as %3F and @ as %40.",
    );
  }
}

/** By libpq's names. `URL` cannot read a list of hosts, or a user with no host. */
function splitAddress(address: string): Record<string, string | undefined> {
  const parts =
    /:\/\/(?:(?<user>[^:]*)(?::(?<password>.*))?@)?(?<host>[^/]*?)(?::(?<port>\d+))?(?:\/(?<dbname>.*))?$/s;
  return parts.exec(address)?.groups ?? {};
}

/** The URL's parameters over its service's, over the variables. */
function withDefaults(own: Parameters, address: string, env: Environment): Parameters {
  const variables = WITH_VARIABLE.map((name) => [name, env[variableFor(name)]]);
  const service = own.get("service") ?? env.PGSERVICE;
  const given = splitAddress(address);
  const parameters: Parameters = new Map();
  for (const [name, value] of [...variables, ...service ? readService(service, env) : []]) {
    if (name && value && !given[name]) parameters.set(name, value);
  }
  if (own.has("ssl")) parameters.delete("sslmode");
  for (const [name, value] of own) parameters.set(name, value);
  parameters.delete("service");
  return parameters;
}

function readService(name: string, env: Environment): string[][] {
  const file = env.PGSERVICEFILE ?? join(homedir(), ".pg_service.conf");
  const section = readTextFile(file)?.split(/^\s*\[/m).find((text) => text.startsWith(`${name}]`));
  if (section === undefined) throw refuse("service", `names no section of ${file}.`);
  return Array.from(section.matchAll(/^\s*(\w+)\s*=(.*)$/gm), ([, key = "", value = ""]) => {
    return [key, value.trim()];
  });
}

function chooseTls(
  parameters: Parameters,
  impliedMode: string,
  servername: string | undefined,
): Target["tls"] {
  const [sslmode, ssl, requiressl, certMode, passphrase, rootFile, certFile, keyFile] = [
    "sslmode",
    "ssl",
    "requiressl",
    "sslcertmode",
    "sslpassword",
    "sslrootcert",
    "sslcert",
    "sslkey",
  ].map((name) => take(parameters, name));
  const [minVersion, maxVersion] = ["min", "max"].map((end) => {
    const version = take(parameters, `ssl_${end}_protocol_version`)?.toLowerCase();
    return TLS_VERSIONS.find((known) => known.toLowerCase() === version);
  });
  const trustsSystem = rootFile === "system";
  const typed = (sslmode ?? ssl ?? (requiressl === "1" ? "require" : impliedMode)).toLowerCase();
  const mode = trustsSystem ? "verify-full" : SSL_SYNONYMS[typed] ?? typed;
  if (!SSL_MODES.includes(mode)) throw refuse("sslmode", `must be one of ${SSL_MODES.join(", ")}.`);
  if (mode === "disable") return [false];

  const optional = mode === "allow" || mode === "prefer";
  // libpq goes on unencrypted when an optional check fails, so nothing is gained by making one.
  const ca = trustsSystem || optional ? undefined : readPem("sslrootcert", rootFile, "root.crt");
  const cert = certMode === "disable" ? undefined : readPem("sslcert", certFile, "postgresql.crt");
  if (optional && !cert) return ["prefer"];
  const key = cert && readPem("sslkey", keyFile, "postgresql.key");
  const options: ConnectionOptions = {
    ca,
    cert,
    key: key && passphrase
      ? createPrivateKey({ key, passphrase }).export({ type: "pkcs8", format: "pem" })
      : key,
    rejectUnauthorized: ca !== undefined || mode.startsWith("verify"),
    ...ca && mode !== "verify-full" && { checkServerIdentity: (): undefined => {} },
    ...servername && { servername },
    ...minVersion && { minVersion },
    ...maxVersion && { maxVersion },
  };
  return optional ? [options, false] : [options];
}

/** The file that `name` gives, else libpq's usual one, if there is one. */
function readPem(name: string, path: string | undefined, usual: string): string | undefined {
  if (path && !existsSync(path)) throw refuse(name, `names ${path}, which does not exist.`);
  return readTextFile(path ?? join(homedir(), ".postgresql", usual));
}
