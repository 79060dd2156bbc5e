import { assertEquals, assertLessOrEqual } from "@std/assert";
import { startServer } from "../../support/server.ts";
import { openDashboard, PASSWORD, PHONE } from "./support.ts";

const EMPTY_STATES = {
  Overview: "Add a provider",
  Tasks: "No recent tasks",
  Routing: "Nothing has been routed yet",
  Providers: "No provider is configured",
  Playground: "The answer streams in here",
  Keys: "Set a password first",
  Alerts: "Nobody is told yet",
  Endpoints: "Smart Routing",
};

/** A reverse proxy that strips /agent, as most do by default, and serves nothing else. */
function startProxy(target, forwarding = {}) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname, search } = new URL(request.url);
    if (!pathname.startsWith("/agent")) return new Response(null, { status: 404 });
    const forwarded = new Request(target + (pathname.slice(6) || "/") + search, request);
    for (const header of Object.entries(forwarding)) forwarded.headers.set(...header);
    return fetch(forwarded);
  });
}

export const WALKS = {
  async "every empty page says what to do, on a phone, under a proxy's sub-path"(browser) {
    await using server = await startServer();
    await using proxy = startProxy(server.url);
    const url = `http://127.0.0.1:${proxy.addr.port}/agent/`;
    await using ui = await openDashboard(browser, url, { viewport: PHONE, colorScheme: "dark" });
    for (const [section, text] of Object.entries(EMPTY_STATES)) {
      await ui.visit(section);
      await ui.see(text);
      const width = await ui.page.evaluate(() => document.documentElement.scrollWidth);
      assertLessOrEqual(width, PHONE.width, section);
    }
    await ui.see(`curl '${url}a2a'`);
    assertEquals(ui.problems, []);
  },

  async "a sub-path without its slash loads, and warns of the card and of the key"(browser) {
    await using server = await startServer({ env: { INITIAL_PASSWORD: PASSWORD } });
    await using proxy = startProxy(server.url, { "x-forwarded-for": "203.0.113.7" });
    const base = `http://127.0.0.1:${proxy.addr.port}/agent`;
    await using ui = await openDashboard(browser, `${base}#/endpoints`);

    await ui.logIn();
    assertEquals(ui.page.url(), `${base}/#/endpoints`);
    await ui.see(`OMNIROUTE_BASE_URL=${base}`);
    await ui.see(`The agent card sends agents to ${server.url}/a2a`);
    await ui.see("Authorization: Bearer");
    assertEquals(await ui.page.getByText("No key is needed").count(), 0);
  },

  async "a log-out that failed offline is reported only until the server is back"(browser) {
    await using server = await startServer({ env: { INITIAL_PASSWORD: PASSWORD } });
    await using ui = await openDashboard(browser, server.url);
    await ui.logIn();
    await ui.see("Get started");

    await ui.page.context().setOffline(true);
    await ui.press("Log out");
    await ui.see("You are still logged in. The server cannot be reached.");
    await ui.page.context().setOffline(false);
    await ui.seeNoMore("cannot be reached");
    await ui.press("Log out");
    await ui.field("Password").waitFor();
    assertEquals(await ui.page.getByText("Your login has ended").count(), 0);
  },

  async "a hidden tab asks for nothing, and catches up when it is shown"(browser) {
    await using server = await startServer();
    await using ui = await openDashboard(browser, server.url);
    const { page } = ui;
    const setHidden = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);

    await page.clock.install();
    await ui.visit("Tasks");
    await ui.see("No recent tasks");
    await setHidden(true);
    await page.evaluate(() => {
      const send = fetch;
      globalThis.requests = 0;
      globalThis.fetch = (...request) => (globalThis.requests++, send(...request));
    });
    await server.send("While hidden", {}, "health-report");
    await page.clock.fastForward(60_000);
    assertEquals(await page.evaluate(() => globalThis.requests), 0);
    await setHidden(false);
    await ui.see("While hidden");
  },
};
