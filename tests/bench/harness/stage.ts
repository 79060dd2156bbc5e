import { DatabaseSync } from "node:sqlite";
import { MAIN } from "../../support/process.ts";
import { chatCall, DIALECTS, v1Call } from "./calls.ts";
import { closedLoop } from "./load.ts";
import { OFFICIAL_ARGS, PORTKEY_MAIN } from "./peers.ts";
import { fromRoot, serve } from "./processes.ts";
import { skipped } from "./report.ts";

export const FLOOR = "the floor";
export const OFFICIAL = "the official SDK";
export const OFFICIAL_SQL = "the official SDK, on SQLite";
export const PORTKEY = "Portkey";

const PROVIDERS = 3;
const PORTKEY_PORT = 8787;
const OPERATOR_KEY = crypto.randomUUID();

const { tasks } = JSON.parse(Deno.readTextFileSync(fromRoot("deno.json")));
const START_FLAGS = tasks.start.split(" ").filter((word) => word.startsWith("--"));
// Without these, a server that waits for its turn loses its compiled code and half its speed.
const V8_FLAGS = START_FLAGS.find((flag) => flag.startsWith("--v8-flags="));

const deno = (...args) => [Deno.execPath(), "run", "-A", "--quiet", V8_FLAGS, ...args];
const script = (name, ...args) =>
  deno("--no-config", fromRoot(`tests/bench/servers/${name}.ts`), ...args);
const bearer = (key) => ({ authorization: `Bearer ${key}` });

/** `deno task start`, with its own permissions, but without the shell process around it. */
const START = [
  Deno.execPath(),
  "run",
  "--quiet",
  ...START_FLAGS,
  MAIN,
  "start",
  "--enable",
  "--port",
  "0",
];

function providersAt(baseUrl, modelCount) {
  const providers = {};
  for (let index = 0; index < modelCount; index++) {
    const provider = providers[`p${index % PROVIDERS}`] ??= {
      baseUrl,
      apiKeys: ["sk-bench-provider"],
      models: {},
    };
    const input = 1 + index % 15;
    provider.models[`m${index}`] = {
      contextWindow: 1_000_000,
      maxOutputTokens: 8_192,
      price: { input, output: 4 * input },
    };
  }
  return providers;
}

/**
 * The provider and the servers of one suite, which all end with it. A server is
 * `{ url, pid, headers }`, and an entry `{ name, server, call }`.
 */
export class Stage {
  #running = new AsyncDisposableStack();
  #options;
  provider;
  /** A row for each peer that was asked for and cannot be run. */
  skipped = [];

  /** `pace` is how the provider streams; see servers/provider.ts. */
  static async open(options, pace = {}) {
    const stage = new Stage();
    stage.#options = options;
    stage.provider = await stage.#serve(script("provider", JSON.stringify(pace)), {
      core: options.cores?.load,
    });
    return stage;
  }

  get #upstream() {
    return `${this.provider.url}/v1/chat/completions`;
  }

  async #serve(command, options) {
    return this.#running.use(
      await serve(command, { core: this.#options.cores?.server, ...options }),
    );
  }

  /** Changes the provider's pace, so that servers can warm up against a quick one. */
  async setPace(pace) {
    await (await fetch(this.provider.url, { method: "PUT", body: JSON.stringify(pace) })).text();
  }

  /** Another script of `servers/`, on the load's core. */
  helper(name) {
    return this.#serve(script(name), { core: this.#options.cores?.load });
  }

  /** This project's server, called with the operator's key. `home` holds its config and data. */
  async asOperator(
    { models = 15, moreProviders, config, env, home = Deno.makeTempDirSync() } = {},
  ) {
    const providers = { ...providersAt(`${this.provider.url}/v1`, models), ...moreProviders };
    Deno.writeTextFileSync(`${home}/omniroute.yaml`, JSON.stringify({ providers, ...config }));
    const server = await this.#serve(START, {
      cwd: home,
      env: { OMNIROUTE_API_KEY: OPERATOR_KEY, ...env },
    });
    return {
      ...server,
      home,
      databaseFile: `${home}/.data/omniroute.db`,
      headers: bearer(OPERATOR_KEY),
    };
  }

  /** This project's server, called with a key of its own making. */
  async ours(options) {
    return await withNewKey(await this.asOperator(options));
  }

  /** Like `ours`, holding `count` finished tasks: copies of one that it answered. */
  async withStoredTasks(count) {
    const first = await this.ours();
    await closedLoop({ server: first, call: v1Call() }, { seconds: 10, count: 1 });
    await first[Symbol.asyncDispose]();
    const db = new DatabaseSync(first.databaseFile);
    const changed = { id: "id || n", context_id: "context_id || n", updated_at: "updated_at - n" };
    const columns = db.prepare("PRAGMA table_info(tasks)").all().map(({ name }) =>
      changed[name] ?? name
    );
    db.exec(
      `WITH RECURSIVE copies (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < ${count})
      INSERT INTO tasks SELECT ${columns} FROM (SELECT * FROM tasks LIMIT 1), copies`,
    );
    db.close();
    return { ...await this.asOperator({ home: first.home }), headers: first.headers };
  }

  async floor(call) {
    return {
      name: FLOOR,
      server: await this.#serve(script("floor", this.#upstream)),
      call: chatCall(call),
    };
  }

  async peers(call = {}, names = [OFFICIAL, PORTKEY]) {
    const { official, portkey } = this.#options.missing;
    const entries = [];
    for (const name of names) {
      const absence = name === PORTKEY ? portkey : official;
      if (absence) this.skipped.push(skipped(name, absence));
      else if (name === PORTKEY) {
        entries.push({ name, server: await this.#portkey(), call: chatCall(call) });
      } else entries.push({ name, server: await this.#official(name, call), call: v1Call(call) });
    }
    return entries;
  }

  #official(name, { stream }) {
    const file = name === OFFICIAL_SQL ? [`${Deno.makeTempDirSync()}/tasks.db`] : [];
    return this.#serve(deno(...OFFICIAL_ARGS, this.#upstream, stream ? "stream" : "send", ...file));
  }

  async #portkey() {
    if (Deno.networkInterfaces().some(({ name }) => name !== "lo")) {
      throw new Error("Portkey listens on every address, and this network has more than loopback");
    }
    const command = [
      "node",
      "--no-memory-reducer",
      PORTKEY_MAIN,
      "--headless",
      `--port=${PORTKEY_PORT}`,
    ];
    const headers = {
      ...bearer("sk-bench-provider"),
      "x-portkey-provider": "openai",
      "x-portkey-custom-host": `${this.provider.url}/v1`,
    };
    return { ...await this.#serve(command, { cwd: Deno.makeTempDirSync() }), headers };
  }

  [Symbol.asyncDispose]() {
    return this.#running.disposeAsync();
  }
}

export const asManager = (server) => ({ ...server, headers: bearer(OPERATOR_KEY) });

export async function withNewKey(server, terms) {
  const response = await fetch(`${server.url}/api/keys`, {
    method: "POST",
    headers: { ...bearer(OPERATOR_KEY), "content-type": "application/json" },
    body: JSON.stringify({ name: "bench", ...terms }),
  });
  if (!response.ok) throw new Error(`No key was made: ${await response.text()}`);
  return { ...server, headers: bearer((await response.json()).key) };
}

export function inEachDialect(server, call) {
  return Object.entries(DIALECTS).map(([name, make]) => ({ name, server, call: make(call) }));
}
