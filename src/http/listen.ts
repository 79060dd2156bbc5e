import { describeError, SetupError } from "../core/mod.ts";
import type { Api } from "./api.ts";

/** How long replies that are on their way are waited for; a reader that has stalled is not. */
const LAST_REPLIES_MS = 500;

const LOOPBACK_FOR: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export interface Listener {
  url: string;
  close(): Promise<void>;
}

export function listen({ app }: Api, hostname: string, port: number): Listener {
  let server: Deno.HttpServer<Deno.NetAddr>;
  try {
    server = Deno.serve({ hostname, port, onListen() {} }, app.fetch);
  } catch (error) {
    const advice = error instanceof Deno.errors.AddrInUse ? " Choose another with --port." : "";
    throw new SetupError(`Cannot listen on ${hostname}:${port}: ${describeError(error)}.${advice}`);
  }
  const host = LOOPBACK_FOR[hostname] ?? hostname;
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${server.addr.port}`,
    async close(): Promise<void> {
      const overdue = Promise.withResolvers<void>();
      const timer = setTimeout(overdue.resolve, LAST_REPLIES_MS);
      await Promise.race([server.shutdown(), overdue.promise]);
      clearTimeout(timer);
    },
  };
}
