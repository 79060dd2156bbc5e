import { isIP, type LookupFunction } from "node:net";
import type { Notification } from "./notifications.ts";

/**
 * Posts to `url` over a new connection to one of `addresses`. Its name is not looked up again, so
 * the address that was checked is the one connected to. A redirect is not followed. Resolves with
 * the HTTP status; the reply's body is not read.
 */
export async function post(
  url: URL,
  addresses: readonly string[],
  { headers, body }: Notification,
  signal: AbortSignal,
): Promise<number> {
  const { Client } = await import("undici");
  signal.throwIfAborted();
  const lookup: LookupFunction = (_name, _options, done) =>
    queueMicrotask(() =>
      done(null, addresses.map((address) => ({ address, family: isIP(address) })))
    );
  const client = new Client(url.origin, {
    connect: { lookup },
    autoSelectFamily: true,
    // The HTTP/2 client throws an error that cannot be caught when it is closed in mid-reply.
    allowH2: false,
  });
  const hangUp = (): Promise<void> => client.destroy();
  signal.addEventListener("abort", hangUp);
  try {
    const path = url.pathname + url.search;
    const reply = await client.request({ method: "POST", path, headers, body });
    // Hanging up on an unread body raises an error on it.
    reply.body.on("error", () => {});
    return reply.statusCode;
  } finally {
    signal.removeEventListener("abort", hangUp);
    await hangUp();
  }
}
