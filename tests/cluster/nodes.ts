import { startProcess } from "../support/process.ts";

export const OPERATOR_KEY = "operator-key-for-tests";
/** With the provider's usual usage of 10 tokens in and 5 out, a call costs $0.00002. */
export const PRICED = { price: { input: 1, output: 2 }, maxOutputTokens: 50 };
export const CALL_USD = 0.00002;

/** A provider's behaviour: the answer is the prompt, so that each task's is its own. */
export const echo = ({ body }) => ({ text: body.messages.at(-1).content });

/** A server process on `place`, a `freshStore`, whose one provider is `provider`. */
export function startNode({ dataDir, env }, provider, denoFlags) {
  return startProcess({
    dataDir,
    denoFlags,
    env: { ...env, OMNIROUTE_API_KEY: OPERATOR_KEY },
    config: { providers: { p: provider.entry(PRICED) }, tasks: { ttlMinutes: 60 } },
  });
}

/** Two nodes that start together on the database at `url`. Use it with `await using`. */
export async function startPair(url, provider) {
  const starts = [1, 2].map(() => startNode({ env: { DATABASE_URL: url } }, provider));
  const stop = () => Promise.allSettled(starts.map(async (node) => (await node).kill()));
  const nodes = await Promise.all(starts).catch(async (error) => {
    await stop();
    throw error;
  });
  return Object.assign(nodes, { [Symbol.asyncDispose]: stop });
}

export async function createKey(node, usd) {
  const budget = usd === undefined ? null : { usd, period: "month" };
  const { status, body } = await node.post("/api/keys", { name: "caller", budget });
  if (status !== 201) throw new Error(`No key was made: ${JSON.stringify(body)}`);
  return body;
}

/** A standard A2A 0.3 call, which gives its result. */
export async function call(client, method, params) {
  const { body } = await client.rpc(method, params);
  if (body.error) throw new Error(`${method} failed: ${body.error.message}`);
  return body.result;
}

export function userMessage(text, ids = {}) {
  return { role: "user", messageId: crypto.randomUUID(), parts: [{ kind: "text", text }], ...ids };
}

/** Starts a task that outlives its request, and gives it with the provider's call. */
export async function startHeld(client, provider, behaviour = { hold: "mid-stream" }) {
  const called = Promise.withResolvers();
  const text = crypto.randomUUID();
  provider.queue((providerCall) => {
    called.resolve(providerCall);
    return behaviour;
  });
  const params = { message: userMessage(text), configuration: { blocking: false } };
  return { task: await call(client, "message/send", params), providerCall: await called.promise };
}
