// `Deno.serve` cannot close one connection, and a peer that stops reading would keep its socket and
// megabytes of the system's buffers for ever. So connections are accepted here, and each is handed
// to the same HTTP engine through an entry point that Deno has but does not publish.
import { setTimeout as pause } from "node:timers/promises";
import { describeError, type Log, SetupError } from "../core/mod.ts";
import type { Api } from "./api.ts";
import type { Connection } from "./context.ts";

/** How long replies that are on their way are waited for; a reader that has stalled is not. */
const LAST_REPLIES_MS = 500;
const ACCEPT_RETRY_MS = 50;

const LOOPBACK_FOR: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

type ServeConnection = (
  socket: Deno.TcpConn,
  close: AbortSignal,
  handle: (request: Request) => Response | Promise<Response>,
  onError: (error: unknown) => Response,
  onListen: () => void,
) => Deno.HttpServer;

export interface Listener {
  url: string;
  close(): Promise<void>;
}

export function listen(api: Api, hostname: string, port: number): Listener {
  const serveConnection: ServeConnection | undefined = Reflect
    .get(Deno, Reflect.get(Deno, "internal"))?.serveHttpOnConnection;
  let server: Pick<Deno.HttpServer<Deno.NetAddr>, "addr" | "shutdown">;
  try {
    server = serveConnection
      ? serveEach(Deno.listen({ hostname, port }), serveConnection, api)
      : Deno.serve(
        { hostname, port, onListen() {} },
        (request, { remoteAddr }) => api.app.fetch(request, { remoteAddr, close() {} }),
      );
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

function serveEach(
  listener: Deno.TcpListener,
  serveConnection: ServeConnection,
  { app, runtime: { log } }: Api,
): Pick<Deno.HttpServer<Deno.NetAddr>, "addr" | "shutdown"> {
  const open = new Set<Deno.HttpServer>();
  const onError = (error: unknown): Response => {
    log.debug("a reply was broken off", { error: describeError(error) });
    return new Response(null, { status: 500 });
  };
  const accepting = acceptAll(listener, log, (socket) => {
    socket.setNoDelay(true);
    const closing = new AbortController();
    const connection: Connection = { remoteAddr: socket.remoteAddr, close: () => closing.abort() };
    const handle = (request: Request): Response | Promise<Response> =>
      app.fetch(request, connection);
    const served = serveConnection(socket, closing.signal, handle, onError, () => {});
    open.add(served);
    served.finished.finally(() => open.delete(served)).catch(onError);
  });
  return {
    addr: listener.addr,
    async shutdown(): Promise<void> {
      listener.close();
      await accepting;
      await Promise.allSettled([...open].map((served) => served.shutdown()));
    },
  };
}

/** Ends when the listener is closed. Any other failure, such as too many open files, passes. */
async function acceptAll(
  listener: Deno.TcpListener,
  log: Log,
  serve: (socket: Deno.TcpConn) => void,
): Promise<void> {
  for (;;) {
    try {
      for await (const socket of listener) serve(socket);
      return;
    } catch (error) {
      log.debug("cannot accept a connection", { error: describeError(error) });
      await pause(ACCEPT_RETRY_MS);
    }
  }
}
