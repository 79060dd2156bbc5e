import { assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import { Targets } from "../../src/a2a/push/targets.ts";
import { resolveConfig } from "../../src/config/mod.ts";
import { AgentError, Live, Secrets, SetupError } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { interview, speak, startReceiver, V1, withSkill } from "./support.ts";

const PUBLIC = "93.184.215.14";

/** `Targets` only judges addresses. It opens no connection. */
function targets(allowedHosts, resolve, clock = new ManualClock()) {
  const config = resolveConfig({ push: { allowedHosts } }, {}, new Secrets());
  return new Targets(new Live(config), clock, (name) => Promise.try(resolve, name));
}

function start(resolveHost, allowedHosts = []) {
  const config = { push: { allowedHosts, attempts: 1 } };
  return startServer({ ...withSkill(interview), config, resolveHost });
}

function hooked(server, url) {
  return server.rpc(
    "SendMessage",
    speak(V1).params("Hi", { configuration: V1.inlineHook({ url }) }),
  );
}

const givenUp = ({ logs }) => logs.filter((line) => line.includes("given up"));

Deno.test("an address that is not public is refused, however it is spelled", async () => {
  const hosts =
    "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 " +
    "100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::1] [::] [::ffff:10.0.0.1] [::10.0.0.1] " +
    "[fe80::1] [fd00::1] [fec0::1] [64:ff9b::10.0.0.1] [2002:a00:1::] LOCALHOST app.localhost. mixed.test";
  const guard = targets([], () => [PUBLIC, "10.0.0.1"]);
  for (const host of hosts.split(" ")) {
    await assertRejects(() => guard.admit(`http://${host}/`), AgentError, "not public");
  }
  for (const url of ["ftp://a.test/", "a.test/hook", "https://user:word@a.test/"]) {
    await assertRejects(() => guard.admit(url), AgentError, "the webhook's url must");
  }
});

Deno.test("public addresses and the operator's hosts are let through", async () => {
  const addresses = {
    "a.test": [PUBLIC, "2606:2800::1", `64:ff9b::${PUBLIC}`],
    "b.test": ["10.0.0.7"],
    "c.test": ["10.0.0.8"],
  };
  const guard = targets([" HTTP://B.test:80/ ", "10.0.0.8", "fd00::1"], (name) => addresses[name]);
  const resolveAddresses = (url) =>
    guard.resolveAddresses(new URL(url), new AbortController().signal);
  for (const name in addresses) {
    assertEquals(await resolveAddresses(`http://${name}/`), addresses[name]);
  }
  assertEquals(await resolveAddresses("https://[fd00::1]:9/"), ["fd00::1"]);
  await assertRejects(() => resolveAddresses("https://b.test/"), AgentError, "not public");
  assertThrows(() => targets(["*.test"]), SetupError, "push.allowedHosts");
});

Deno.test("a name server that never answers does not hold up a registration", async () => {
  const clock = new ManualClock();
  const admitted = targets([], () => new Promise(() => {}), clock).admit("https://slow.test/");
  clock.advance(2_000);
  assertEquals(await admitted, undefined);
});

Deno.test("a loopback webhook is refused at registration, and no task is made", async () => {
  await using receiver = startReceiver();
  await using server = await start(() => Promise.resolve(["127.0.0.1"]));
  for (const url of [receiver.url, `http://hooks.test:${receiver.port}`]) {
    const { error } = (await hooked(server, url)).body;
    assertEquals(error.code, -32602);
    assertStringIncludes(error.message, "push.allowedHosts");
  }
  assertEquals((await server.get("/api/a2a/status")).body.tasks.total, 0);
  const a2a = speak(V1, server);
  const hook = V1.hook((await a2a.send("Hi")).id, { url: receiver.url });
  assertEquals((await a2a.refusal("setWebhook", hook)).code, -32602);
});

Deno.test("a name that turns out to be loopback is refused at delivery", async () => {
  await using receiver = startReceiver();
  for (const atRegistration of [() => [PUBLIC], () => Promise.reject(new Error("ENOTFOUND"))]) {
    let lookups = 0;
    await using server = await start(() =>
      Promise.try(lookups++ === 0 ? atRegistration : () => ["127.0.0.1"])
    );
    assertEquals(
      (await hooked(server, `http://hooks.test:${receiver.port}`)).body.error,
      undefined,
    );
    await until(() => givenUp(server).length === 2);
    assertStringIncludes(givenUp(server)[0], "not public");
  }
  assertEquals(receiver.posts, []);
});

Deno.test("an allowed name is reached at the address checked, and no redirect is followed", async () => {
  await using elsewhere = startReceiver();
  await using receiver = startReceiver(() => Response.redirect(elsewhere.url, 307));
  await using server = await start(() => Promise.resolve(["127.0.0.1"]), ["hooks.test"]);
  await hooked(server, `http://hooks.test:${receiver.port}`);
  await until(() => givenUp(server).length === 2);
  assertStringIncludes(givenUp(server)[0], "HTTP 307");
  assertEquals(receiver.posts[0].headers.get("host"), `hooks.test:${receiver.port}`);
  assertEquals(elsewhere.posts, []);
});
