import { resolveConfig } from "../../src/config/mod.ts";
import { textPart } from "../../src/core/mod.ts";
import { createProviderClient } from "../../src/providers/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { testRuntime } from "../support/runtime.ts";

export const PROTOCOLS = ["openai", "anthropic", "gemini", "openai-responses"];
export const KEY = "sk-planted-0123456789";

/** A client for the provider that `entry` configures, on a clock that the test moves. */
export function createClient(entry, { id = "p", maxReplyBytes = 1e6, env = {} } = {}) {
  const clock = new ManualClock();
  const runtime = testRuntime(clock);
  const { providers: [provider], timeouts } = resolveConfig(
    { providers: { [id]: { models: { m: {} }, ...entry } } },
    {},
    runtime.secrets,
  );
  const client = createProviderClient({ runtime, maxReplyBytes: () => maxReplyBytes, env });
  /** Starts a call. What `onEvents` got gathers in `events`, and its text in `pieces`. */
  function start({ stream, cachePrompt, facts, model = provider.models[0].id, ...prompt } = {}) {
    const pieces = [];
    const events = [];
    const onEvents = (batch) => {
      events.push(...batch);
      pieces.push(...batch.filter(({ type }) => type === "text").map(({ text }) => text));
    };
    const controller = new AbortController();
    const pending = client.call({
      owner: "",
      conversationKey: () => "conversation",
      signal: controller.signal,
      provider,
      connection: provider.connections[0],
      model: { ...provider.models.find(({ id }) => id === model), ...facts },
      cachePrompt,
      prompt: { messages: [{ role: "user", parts: [textPart("Hi")] }], ...prompt },
      timeouts,
      onEvents: stream ? onEvents : undefined,
    });
    const result = pending.then((outcome) => ({
      ...outcome,
      truncated: outcome.finish === "length",
      pieces,
      events,
    }));
    return { result, pieces, events, abort: () => controller.abort() };
  }
  return {
    provider,
    clock,
    runtime,
    timeouts,
    start,
    ask: (options) => start(options).result,
    oauthStatus: () => client.oauthStatus(provider),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** A client together with the fake provider that it calls. */
export async function rig(protocol, entry = {}, options = {}) {
  const fake = await startProvider({ protocol });
  const client = createClient({ protocol, baseUrl: fake.url, apiKeys: [KEY], ...entry }, options);
  return {
    ...client,
    fake,
    /** Makes one call that the fake answers with `behaviour`. */
    given(behaviour, options) {
      fake.queue(behaviour);
      return client.ask(options);
    },
    async [Symbol.asyncDispose]() {
      await client[Symbol.asyncDispose]();
      await fake.close();
    },
  };
}
