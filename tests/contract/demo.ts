import { startSimulatedProviders } from "../../src/demo/mod.ts";
import { startServer } from "../support/server.ts";

/** The server as `deno task demo` runs it. `config` is laid over the demo's. */
export async function startDemo({ config, ...options } = {}) {
  const providers = await startSimulatedProviders();
  const server = await startServer({ ...options, config: { ...providers.config, ...config } });
  return {
    ...server,
    async [Symbol.asyncDispose]() {
      await server.close();
      await providers.close();
    },
  };
}
