import { join } from "node:path";
import { readEnvironment } from "../config/mod.ts";
import { describeError, type Environment, SetupError } from "../core/mod.ts";
import { createServer, DEFAULT_DATA_DIR, type ServerOptions } from "../server.ts";
import { greeting } from "./greeting.ts";
import { parsePort, type ServeFlags } from "./serve_commands.ts";

export async function start(flags: ServeFlags): Promise<void> {
  const env = readEnvironment();
  await serve({
    env,
    host: flags.host?.trim(),
    port: flags.port ?? portFrom(env),
    dataDir: flags.dataDir ?? env.DATA_DIR,
    configFile: flags.config,
    enable: flags.enable || switchFrom(env),
  });
}

export async function demo(flags: ServeFlags): Promise<void> {
  const { startSimulatedProviders } = await import("../demo/mod.ts");
  const env = readEnvironment();
  // Simulated spend must never reach the real store, nor a demo task a real hub.
  const { OMNIROUTE_API_KEY, INITIAL_PASSWORD, REQUIRE_API_KEY, OMNIROUTE_BASE_URL } = env;
  const providers = await startSimulatedProviders();
  try {
    await serve({
      env: { OMNIROUTE_API_KEY, INITIAL_PASSWORD, REQUIRE_API_KEY, OMNIROUTE_BASE_URL },
      host: flags.host?.trim(),
      port: flags.port ?? portFrom(env),
      dataDir: join(flags.dataDir ?? env.DATA_DIR ?? DEFAULT_DATA_DIR, "demo"),
      config: providers.config,
      enable: true,
    });
  } finally {
    await providers.close();
  }
}

/** Runs the server until a signal stops it. */
async function serve(options: ServerOptions): Promise<void> {
  const server = await createServer(options);
  const stopped = Promise.withResolvers<void>();
  let asked = false;
  const stop = (): void => {
    if (!asked) {
      console.log("Stopping. Running tasks may finish; send the signal again to end them.");
    }
    (asked ? server.close() : server.shutDown()).then(stopped.resolve, stopped.reject);
    asked = true;
  };
  Deno.addSignalListener("SIGINT", stop);
  Deno.addSignalListener("SIGTERM", stop);
  // `reload` logs its own outcome.
  Deno.addSignalListener("SIGHUP", () => server.reload().catch(() => {}));
  console.log(greeting(server, options.env ?? {}));
  await stopped.promise;
}

function portFrom({ PORT }: Environment): number | undefined {
  try {
    return PORT === undefined ? undefined : parsePort(PORT);
  } catch (error) {
    throw new SetupError(`PORT is "${PORT}". ${describeError(error)}`);
  }
}

function switchFrom({ A2A_ENABLED }: Environment): boolean {
  return /^(1|true|yes|on)$/i.test(A2A_ENABLED ?? "");
}
