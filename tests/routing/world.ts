import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { ask, startServer } from "../support/server.ts";

export const PRICE = { input: 1, output: 2 };
export const FREE = { input: 0, output: 0 };

/**
 * A server in front of fake providers, each with the model "m" and answering "from ID". An entry
 * of `providers` holds that model's facts, and under `entry` the provider's own fields. The combo
 * "all" lists every one in order, and takes its other fields from `combo`.
 */
export async function startWorld(setup = {}) {
  const { providers = { a: {}, b: {} }, clock = new ManualClock(), ...rest } = setup;
  const { combo, skills, hooks, ...config } = rest;
  await using parts = new AsyncDisposableStack();
  const fakes = {};
  const entries = {};
  for (const [id, { entry, ...facts }] of Object.entries(providers)) {
    fakes[id] = parts.use(await startProvider({ text: `from ${id}` }));
    entries[id] = fakes[id].entry({ price: PRICE, ...facts }, entry);
  }
  const all = { targets: Object.keys(providers).map((id) => `${id}/m`), ...combo };
  const options = {
    clock,
    skills,
    hooks,
    env: { OMNIROUTE_API_KEY: "operator-key-for-tests" },
    config: { providers: entries, ...config, combos: { all, ...config.combos } },
  };
  const server = parts.use(await startServer(options));
  const running = parts.move();
  return {
    ...fakes,
    server,
    clock,
    options,
    ...routerFor(server),
    get: async (path) => (await server.get(path)).body,
    /** The same helpers for a new key with these limits. */
    async withKey(limits) {
      const { body } = await server.post("/api/keys", { name: "limited", ...limits });
      return routerFor(server.as(body.key));
    },
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}

function routerFor(client) {
  /** Gives `{ text, metadata }`, or `{ error, metadata }`. */
  const route = async (metadata = { combo: "all" }, prompt = "Hi", skill = undefined) => {
    const { body: { result, error } } = await client.send(prompt, metadata, skill);
    return result
      ? { id: result.task.id, text: result.artifacts[0].content, metadata: result.metadata }
      : { error, metadata: error.data?.metadata };
  };
  const open = (metadata = { combo: "all" }) =>
    client.stream("message/stream", ask("Hi", metadata));
  return {
    client,
    route,
    open,
    stream: async (metadata) => await readAll(await open(metadata)),
    report: (skill, words = "Report", metadata = {}) => route(metadata, words, skill),
    /** Who answered each of `count` requests in a row, as one string. */
    async servers(count, metadata, prompt) {
      let ids = "";
      while (count-- > 0) ids += (await route(metadata, prompt)).metadata.provider ?? "-";
      return ids;
    },
  };
}

export async function readAll(frames) {
  const all = (await Array.fromAsync(frames)).map(({ params }) => params);
  const { task: { state }, metadata } = all.at(-1);
  return { text: all.map(({ chunk }) => chunk?.content ?? "").join(""), state, metadata };
}

export function quotaHeaders(remaining, reset = "10m0s") {
  return {
    "x-ratelimit-limit-requests": "100",
    "x-ratelimit-remaining-requests": String(remaining),
    "x-ratelimit-reset-requests": reset,
  };
}
