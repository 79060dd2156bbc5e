import { Buffer } from "node:buffer";

/**
 * Sends the head of a POST to the test's own server and leaves the body to the caller, who may be
 * slow, or never read. Without `content-length` the body is chunked. Use it with `using`.
 */
export async function openRequest({ url }, path, headers = {}) {
  const { hostname, port, host } = new URL(url);
  const socket = await Deno.connect({ hostname, port: Number(port) });
  const chunked = !("content-length" in headers);
  const send = async (piece) => {
    let rest = typeof piece === "string" ? Buffer.from(piece) : piece;
    while (rest.length > 0) rest = rest.subarray(await socket.write(rest));
  };
  const fields = { host, ...(chunked && { "transfer-encoding": "chunked" }), ...headers };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
  await send(`POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);

  const buffer = Buffer.alloc(64 * 1024);
  let received = "";
  async function receive(pattern) {
    while (!pattern.test(received)) {
      const count = await socket.read(buffer);
      if (count === null) throw new Error(`The server hung up after: ${received.slice(0, 500)}`);
      received += buffer.toString("latin1", 0, count);
    }
    return received.match(pattern);
  }

  return {
    /** An empty piece ends a chunked body. */
    async write(piece) {
      if (chunked) await send(`${Buffer.byteLength(piece).toString(16)}\r\n`);
      await send(piece);
      if (chunked) await send("\r\n");
    },
    receive,
    /** With `expect: 100-continue`, resolves once the server has begun to read the body. */
    admitted: () => receive(/100 Continue/),
    /** A JSON reply, as `{ status, head, text }`. */
    async reply() {
      const [, status, head, text] = await receive(/HTTP\/1.1 ([2-5]\d\d)(.*?)\r\n\r\n(.*\})$/s);
      return { status: Number(status), head, text };
    },
    [Symbol.dispose]: () => socket.close(),
  };
}
