import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { UPKEEP_MS } from "../../src/access/access.ts";
import { LoginThrottle } from "../../src/access/login_throttle.ts";
import { resetPassword } from "../../src/access/mod.ts";
import { AgentError, HOUR, MINUTE, SetupError } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { bearer, cookieFrom, logIn, manageStatus, PASSWORD, tryLogin } from "./support.ts";

const start = ({ env, ...options } = {}) =>
  startServer({ ...options, env: { INITIAL_PASSWORD: PASSWORD, ...env } });

Deno.test("logging in", async (t) => {
  const clock = new ManualClock();
  await using server = await start({ clock, config: { access: { sessionHours: 2 } } });
  const reply = await tryLogin(server, ` ${PASSWORD}\n`);
  const cookie = cookieFrom(reply);

  await t.step("sets a cookie that scripts and other sites cannot use", async () => {
    assertMatch(
      reply.headers.get("set-cookie"),
      /^omniroute_session_\w{8}=\w{64}; Max-Age=7200; Path=\/; HttpOnly; SameSite=Strict$/,
    );
    assertEquals(await manageStatus(server, { cookie: `theme=dark; ${cookie.cookie}` }), 200);
    const plain = cookie.cookie.replace(/^\w+/, "omniroute_session");
    assertEquals(await manageStatus(server, { cookie: plain }), 200);
    assertEquals(await manageStatus(server, bearer(cookie.cookie.split("=")[1])), 401);
    const { body } = await server.get("/api/auth/status", { headers: cookie });
    assertEquals([body.loggedIn, body.credential, body.hasPassword], [true, "session", true]);
  });

  await t.step("refuses what another page sends with the cookie", async () => {
    const forged = [
      { origin: "https://evil.example" },
      { origin: "null" },
      { origin: "http://127.0.0.1:1", "sec-fetch-site": "same-site" },
      { "sec-fetch-site": "cross-site" },
    ];
    for (const site of forged) {
      for (const path of ["/api/keys", "/a2a", "/api/auth/logout", "/api/auth/login"]) {
        const headers = { ...cookie, ...site };
        const { status } = await server.post(path, { password: PASSWORD }, { headers });
        assertEquals(status, 403, `${path} ${JSON.stringify(site)}`);
      }
    }
    assertEquals(await manageStatus(server, { ...cookie, origin: server.url }), 200);
  });

  await t.step("works behind a TLS proxy, and ends with logout", async () => {
    const page = { origin: "https://agent.example.com", "sec-fetch-site": "same-origin" };
    const proxied = await tryLogin(server, PASSWORD, page);
    assertMatch(proxied.headers.get("set-cookie"), /; Secure/);
    const headers = { ...page, ...cookieFrom(proxied) };
    const out = await server.post("/api/auth/logout", undefined, { headers });
    assertMatch(out.headers.get("set-cookie"), /^omniroute_session_\w{8}=; Max-Age=0/);
    assertEquals(await manageStatus(server, headers), 401);
  });

  await t.step(
    "throttles guesses, also those sent together or with a made-up address",
    async () => {
      const guesses = [1, 2, 3, 4, 5, 6, 7].map((n) =>
        tryLogin(server, "guess", { "x-forwarded-for": `203.0.113.${n}` })
      );
      const statuses = (await Promise.all(guesses)).map(({ status }) => status).sort();
      assertEquals(statuses, [401, 401, 401, 401, 401, 429, 429]);
      const right = await tryLogin(server, PASSWORD);
      assertEquals([right.status, right.headers.get("retry-after")], [429, "60"]);
      assertEquals(await manageStatus(server, cookie), 200);
      clock.advance(MINUTE);
      await logIn(server);
    },
  );

  await t.step("lasts for access.sessionHours", async () => {
    clock.advance(2 * HOUR - MINUTE - 1);
    assertEquals(await manageStatus(server, cookie), 200);
    clock.advance(1);
    assertEquals(await manageStatus(server, cookie), 401);
  });
});

Deno.test("guesses from many addresses are throttled together, and right ones are free", async () => {
  const throttle = new LoginThrottle(new ManualClock());
  const attempt = (address, right) => throttle.attempt(address, () => Promise.resolve(right));
  for (let n = 0; n < 100; n++) assert(await attempt("home", true));
  for (let n = 0; n < 60; n++) await attempt(`address ${n}`, false);
  await assertRejects(() => attempt("another", false), AgentError, "60 from all");
});

testOnEachEngine("a new password ends every login, and outlasts a restart", async (place) => {
  await using first = await start(place);
  const headers = await logIn(first);
  const change = (body) => first.post("/api/auth/password", body, { headers });
  const password = "café au lait".normalize("NFC");
  assertEquals((await change({ password })).status, 400);
  assertEquals((await change({ password: "short", currentPassword: PASSWORD })).status, 400);
  assertEquals((await change({ password, currentPassword: "wrong" })).status, 403);
  const renewed = cookieFrom(await change({ password, currentPassword: PASSWORD }));
  assertEquals(await manageStatus(first, headers), 401);
  await first.close();

  await using second = await start(place);
  assertEquals(await manageStatus(second, renewed), 200);
  await logIn(second, password.normalize("NFD"));
});

Deno.test("a lost password is reset from the machine, running or not", async () => {
  const clock = new ManualClock();
  await using first = await start({ clock });
  const { dataDir } = first;
  await resetPassword(dataDir, "taken up by a login");
  const cookie = await logIn(first, "taken up by a login");

  await resetPassword(dataDir, "taken up by the upkeep");
  clock.advance(UPKEEP_MS);
  await until(async () => await manageStatus(first, cookie) === 401);
  const last = await logIn(first, "taken up by the upkeep");
  await first.close();

  await resetPassword(dataDir, "taken up at start-up");
  await using second = await start({ dataDir });
  assertEquals(await manageStatus(second, last), 401);

  await assertRejects(() => resetPassword(dataDir, "short"), SetupError, "at least 8");
  await assertRejects(() => resetPassword(`${dataDir}/typo`, PASSWORD), SetupError, "--data-dir");
});
