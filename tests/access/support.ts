import { request } from "node:http";
import { text } from "node:stream/consumers";
import { assertEquals } from "@std/assert";
import { startServer } from "../support/server.ts";

export const OPERATOR_KEY = "operator-key-5c1f0e7a";
export const PASSWORD = "a long phrase of my own";

export const bearer = (secret) => ({ authorization: `Bearer ${secret}` });

export function startWithKey({ env, ...options } = {}) {
  return startServer({ ...options, env: { OMNIROUTE_API_KEY: OPERATOR_KEY, ...env } });
}

export async function created(reply) {
  const { status, body } = await reply;
  assertEquals(status, 201, JSON.stringify(body));
  return body;
}

export const makeKey = (client, terms) =>
  created(client.post("/api/keys", { name: "k", ...terms }));
export const makeToken = (client, scope) =>
  created(client.post("/api/tokens", { name: "t", scope }));

/** The request headers of a browser that got `reply`. */
export const cookieFrom = (reply) => ({ cookie: reply.headers.get("set-cookie").split(";")[0] });

export const tryLogin = (server, password, headers) =>
  server.as().post("/api/auth/login", { password }, { headers });

export async function logIn(server, password = PASSWORD) {
  const reply = await tryLogin(server, password);
  assertEquals(reply.status, 200, JSON.stringify(reply.body));
  return cookieFrom(reply);
}

/** Unlike `fetch`, it sends any `Host`. Gives `{ status, body }` with the body as text. */
export function rawRequest({ url }, method, path, headers = {}, body) {
  return new Promise((resolve, reject) => {
    request(url + path, { method, headers, agent: false }, (response) => {
      text(response).then((body) => resolve({ status: response.statusCode, body }), reject);
    }).on("error", reject).end(body);
  });
}

/** The status of a management request with these headers. */
export async function manageStatus(server, headers) {
  return (await server.as().get("/api/settings", { headers })).status;
}

/** 404 when `/a2a` lets these headers in, since the task is unknown. */
export async function agentStatus(server, headers) {
  return (await server.as().rpc("tasks/get", { taskId: "none" }, { headers })).status;
}
