import { startProvider } from "./provider.ts";
import { startServer } from "./server.ts";

export const PRICE = { input: 1, output: 2 };

/** The server with one provider, `a`, behind it as `server.provider`. Use it with `await using`. */
export async function startRouted(behaviour = {}, { model, config, ...options } = {}) {
  const provider = await startProvider(behaviour);
  const providers = { a: provider.entry({ price: PRICE, ...model }) };
  const server = await startServer({ ...options, config: { providers, ...config } });
  return {
    ...server,
    provider,
    async [Symbol.asyncDispose]() {
      await server.close();
      await provider.close();
    },
  };
}
