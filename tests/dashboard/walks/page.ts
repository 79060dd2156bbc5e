import { assertEquals, assertLessOrEqual } from "@std/assert";
import { startServer } from "../../support/server.ts";
import { openDashboard } from "./support.ts";

const PHONE = { width: 360, height: 720 };

const EMPTY_STATES = {
  Overview: "Add a provider",
  Tasks: "No recent tasks",
  Routing: "Nothing has been routed yet",
  Providers: "No provider is configured",
  Playground: "The answer streams in here",
  Keys: "Set a password first",
  Endpoints: "Smart Routing",
};

/** A reverse proxy that serves `target` under /agent, and nothing else. */
function startProxy(target) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const [, path] = request.url.split(/(?<=:\d+)\/agent/);
    return path ? fetch(target + path, request) : new Response(null, { status: 404 });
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
