// The ways in which one caller can ask for much memory, for the tests and the benchmark. `client` is
// that caller's, as `clientFor` gives it, with its `key`. What is left open goes on `stack`.
import { Buffer } from "node:buffer";
import { openRequest } from "./socket.ts";

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));

export const image = (bytes) => ({
  mediaType: "image/png",
  raw: "AAAA".repeat(Math.ceil(bytes / 3)),
});

/** Gives the reply to a `SendMessage` of one part. With `returnImmediately` the task goes on. */
export function sendPart(client, part, { model, contextId, returnImmediately }) {
  return client.rpc("SendMessage", {
    message: { messageId: crypto.randomUUID(), contextId, role: "ROLE_USER", parts: [part] },
    configuration: { historyLength: 0, returnImmediately },
    metadata: { model },
  });
}

async function open(client, stack, length, path = "/a2a") {
  const headers = { authorization: `Bearer ${client.key}`, "content-length": length };
  return stack.use(await openRequest(client, path, headers));
}

/** Posts `body`, and reads nothing of the reply. */
export async function postUnread(client, stack, path, body) {
  const text = JSON.stringify(body);
  const request = await open(client, stack, text.length, path);
  await request.write(text);
  return request;
}

export function callUnread(client, stack, method, id) {
  return postUnread(client, stack, "/a2a", { jsonrpc: "2.0", id: 1, method, params: { id } });
}

/** Sends all but the last byte of a body. Resolves when that is out, or has been refused. */
export async function stallUpload(client, stack, bytes) {
  const request = await open(client, stack, bytes + 1);
  const piece = Buffer.alloc(Math.min(bytes, 256 * 1024), " ");
  const sending = async () => {
    for (let sent = 0; sent < bytes; sent += piece.length) {
      await request.write(piece.subarray(0, bytes - sent));
    }
  };
  // A server that has refused may hang up in the middle of a write.
  await Promise.race([sending().catch(() => {}), request.reply().catch(() => {})]);
}
