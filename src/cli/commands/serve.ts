import { z } from "zod";
import {
  type Environment,
  followEnvironment,
  readEnvironment,
  SetupError,
} from "../../core/mod.ts";
import { createServer, type ServerOptions } from "../../server.ts";
import { dataDirFrom, demoDirIn, portFrom } from "../environment.ts";
import type { Flags } from "../flags.ts";
import { greeting } from "../greeting.ts";

const SETTLED_MS = 500;

export async function start(flags: Flags<"start">): Promise<void> {
  const env = readEnvironment();
  const switchedOn = switchFrom(env);
  await serve(env, {
    env: followEnvironment(),
    host: flags.host,
    port: flags.port ?? portFrom(env),
    dataDir: dataDirFrom(flags, env),
    configFile: flags.config,
    enable: flags.enable ?? switchedOn,
  });
}

export async function demo(flags: Flags<"demo">): Promise<void> {
  const { startSimulatedProviders } = await import("../../demo/mod.ts");
  const env = readEnvironment();
  // Simulated spend must never reach the real store, nor a demo task a real hub.
  const { OMNIROUTE_API_KEY, INITIAL_PASSWORD, REQUIRE_API_KEY, OMNIROUTE_BASE_URL } = env;
  const providers = await startSimulatedProviders();
  try {
    const demoEnv = { OMNIROUTE_API_KEY, INITIAL_PASSWORD, REQUIRE_API_KEY, OMNIROUTE_BASE_URL };
    await serve(demoEnv, {
      env: demoEnv,
      host: flags.host,
      port: flags.port ?? portFrom(env),
      dataDir: demoDirIn(dataDirFrom(flags, env)),
      config: providers.config,
      enable: true,
    });
  } finally {
    await providers.close();
  }
}

/** Runs the server until a signal stops it. */
async function serve(env: Environment, options: ServerOptions): Promise<void> {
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
  if (Deno.build.os !== "windows") {
    // `reload` logs its own outcome.
    Deno.addSignalListener("SIGHUP", () => server.reload().catch(() => {}));
  }
  console.log(greeting(server, env));
  setTimeout(releaseStartUpMemory, SETTLED_MS);
  await stopped.promise;
}

/** Loading leaves about 15 MB of garbage, which V8 would keep for as long as the server idles. */
function releaseStartUpMemory(): void {
  Reflect.get(globalThis, "gc")?.({ type: "major", flavor: "last-resort" });
}

function switchFrom({ A2A_ENABLED }: Environment): boolean | undefined {
  const parsed = z.stringbool().optional().safeParse(A2A_ENABLED);
  if (parsed.success) return parsed.data;
  throw new SetupError(`A2A_ENABLED must be true or false, not "${A2A_ENABLED}".`);
}
