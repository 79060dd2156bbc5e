import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { startServer } from "../support/server.ts";
import { startModel } from "./model.ts";

const OPERATOR_KEY = "operator-key-for-the-fronts";

const messages = [{ role: "user", content: "Hello" }];
/** The least request for each front. */
export const BODIES = {
  "/v1/chat/completions": { model: "chain", messages },
  "/v1/responses": { model: "chain", input: "Hello" },
  "/v1/messages": { model: "chain", max_tokens: 100, messages },
};

/** The official clients, with no retries, for `server` and one of its keys. */
function connect({ url }, apiKey = OPERATOR_KEY, options = {}) {
  return {
    openai: new OpenAI({ baseURL: `${url}/v1`, apiKey, maxRetries: 0, ...options }),
    anthropic: new Anthropic({ baseURL: url, apiKey, maxRetries: 0, ...options }),
  };
}

/** A server with these config entries as providers, which the combo `chain` tries in order. */
export async function startFronted(providers, { config, env, ...options } = {}) {
  const targets = Object.keys(providers).map((id) => `${id}/m`);
  const server = await startServer({
    ...options,
    env: { OMNIROUTE_API_KEY: OPERATOR_KEY, ...env },
    config: { providers, combos: { chain: { strategy: "priority", targets } }, ...config },
  });
  return {
    ...server,
    ...connect(server),
    clientsFor: (key, options) => connect(server, key, options),
    /** The clients of a new key with these terms. */
    async withKey(terms) {
      const { key } = (await server.post("/api/keys", { name: "k", ...terms })).body;
      return { ...server.as(key), ...connect(server, key) };
    },
    ledger: async () => (await server.get("/api/usage/attempts?limit=1000")).body.attempts,
  };
}

/** The same, with a strict model of each of `protocols` behind it, named a, b and so on. */
export async function startWorld(protocols, { plan, ...options } = {}) {
  const stack = new AsyncDisposableStack();
  const names = protocols.map((_, at) => "abcd"[at]);
  const models = protocols.map((protocol, at) => stack.use(startModel(names[at], protocol, plan)));
  const providers = Object.fromEntries(models.map(({ entry }, at) => [names[at], entry]));
  const server = stack.use(await startFronted(providers, options));
  return { ...server, models, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}
