import { assertEquals, assertStringIncludes } from "@std/assert";
import { ManualClock } from "../../support/clock.ts";
import { startRouted } from "../../support/routed.ts";
import { openDashboard, OPERATOR_KEY } from "./support.ts";

const DAY_MS = 86_400_000;
const env = { OMNIROUTE_API_KEY: OPERATOR_KEY };
const stat = (ui, name) => ui.page.locator(".stat").filter({ hasText: name });

export const WALKS = {
  async "spend for today, last month or any dates says its period, and is exported"(browser) {
    const clock = new ManualClock(Date.parse("2027-02-28T23:00:00Z"));
    await using server = await startRouted({ usage: { input: 1e6, output: 0 } }, { clock, env });
    const { id, key } = (await server.post("/api/keys", { name: "Zoë" })).body;
    await server.as(key).send("In February");
    clock.advance(DAY_MS / 2);
    for (const prompt of ["In March", "Again"]) await server.as(key).send(prompt);
    await server.request("DELETE", `/api/keys/${id}`);
    await using ui = await openDashboard(browser, server.url, { key: OPERATOR_KEY });
    const spend = stat(ui, "Spend");

    await ui.press("Today");
    await ui.see("today (UTC)", spend);
    await ui.see("$2.00", spend);
    await ui.press("Last month");
    await ui.see("last month (UTC)", spend);
    await ui.see("$1.00", spend);
    await ui.see("Zoë (revoked)", ui.card("Spend by key"));

    const downloading = ui.page.waitForEvent("download");
    await ui.press("Export CSV");
    const saved = await Deno.readFile(await (await downloading).path());
    const served = await server.fetch("GET", "/api/usage/export?range=last-month");
    assertEquals(saved, await served.bytes());
    assertStringIncludes(new TextDecoder().decode(saved), "Zoë");

    await ui.press("Dates");
    await ui.fill("Last day (UTC)", "2027-03-01");
    await ui.fill("First day (UTC)", "2027-02-28");
    await ui.see("2027-02-28 to 2027-03-01 (UTC)", spend);
    await ui.see("$3.00", spend);
  },

  async "a request to /v1 is shown without a task, with what caching saved"(browser) {
    await using server = await startRouted({ usage: { input: 0, cacheRead: 1e6, output: 0 } }, {
      model: { price: { input: 1, output: 2, cacheRead: 0.1 } },
    });
    const messages = [{ role: "user", content: "Hello" }];
    await server.post("/v1/chat/completions", { model: "auto", messages });
    await using ui = await openDashboard(browser, server.url);

    await ui.see("$0.90", stat(ui, "Caching saved"));
    await ui.visit("Routing");
    await ui.see("$0.10", ui.row("/v1/chat/completions"));
    await ui.click("link", "a/m");
    await ui.see("which makes no task");
    await ui.see("caching saved $0.90", ui.card("Attempts"));
  },

  async "a provider whose calls all fail is not called healthy, and the cause shows"(browser) {
    await using server = await startRouted({ status: 500, message: "The GPU is on fire" });
    await server.send("Hello");
    await using ui = await openDashboard(browser, server.url);

    await ui.see("Degraded: a (failing)");
    await ui.visit("Providers");
    await ui.see(/^failing$/, ui.card("a"));
    await ui.see("The GPU is on fire", ui.card("a"));
    await ui.press("Reset");
    await ui.see("untested", ui.card("a"));
  },

  async "alerts are listed with their deliveries, and a receiver can be tested"(browser) {
    const posted = [];
    await using receiver = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      async (request) => (posted.push((await request.json()).kind), new Response("ok")),
    );
    const url = `http://127.0.0.1:${receiver.addr.port}/secret-path`;
    await using server = await startRouted({ status: 401 }, { config: { alerts: [{ url }] } });
    await server.send("Hello");
    await using ui = await openDashboard(browser, `${server.url}/#/alerts`);

    await ui.see("delivered", ui.row("provider locked out"));
    await ui.press("Send a test alert");
    await ui.see("delivered", ui.card("Receivers"));
    assertEquals(posted.at(-1), "test");
    assertEquals(await ui.page.getByText("secret-path").count(), 0);
  },
};
