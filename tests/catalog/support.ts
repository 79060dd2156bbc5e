import { generateKeyPairSync } from "node:crypto";
import { resolveConfig } from "../../src/config/mod.ts";
import { Secrets } from "../../src/core/mod.ts";

export const KEY = "sk-planted-0123456789-0123456789";

export function resolveOne(providers, env = {}) {
  return resolveConfig({ providers }, env, new Secrets()).providers[0];
}

/** A server on loopback. `answer(url, request)` gives a `Response`, or a value to send as JSON. */
export function serveJson(answer) {
  const asked = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const url = new URL(request.url);
    asked.push(url.pathname + url.search);
    const reply = await answer(url, request);
    return reply instanceof Response ? reply : Response.json(reply);
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, asked, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** A new service account: the text of its key file, and its public key. */
export function createServiceAccount(fields = {}) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = {
    type: "service_account",
    project_id: "rivers",
    private_key_id: "key-1",
    private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
    client_email: "router@rivers.iam.gserviceaccount.com",
    ...fields,
  };
  return { text: JSON.stringify(key, null, 2), publicKey };
}
