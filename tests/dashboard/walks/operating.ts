import { assertEquals, assertMatch } from "@std/assert";
import { startProvider } from "../../support/provider.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { openDashboard, PASSWORD } from "./support.ts";

const markup = (word) => `<img src=x onerror="alert(1)"><b>${word}</b>`;
const price = { input: 1, output: 2 };

export const WALKS = {
  async "log in, switch on, stream, open a task, cancel another, create a key"(browser) {
    await using provider = await startProvider({ hold: "first-token" });
    await using server = await startServer({
      enable: false,
      env: { INITIAL_PASSWORD: PASSWORD },
      config: { providers: { local: provider.entry({ price }) } },
    });
    await using ui = await openDashboard(browser, server.url);
    const { page, press, visit, fill, see, card, row } = ui;
    const seeAsText = async (word, scope) => {
      await see(markup(word), scope);
      assertEquals(await page.locator("main :is(img, b)").count(), 0);
    };

    await fill("Password", PASSWORD);
    await page.keyboard.press("Enter");
    await ui.click("link", "Switch it on");
    await ui.click("switch", "A2A");
    await page.getByRole("switch", { checked: true }).waitFor();
    assertEquals((await server.get("/api/a2a/status")).body.enabled, true);

    provider.queue({ chunks: [markup("answer"), " and its end"], hold: "mid-stream" });
    await visit("Playground");
    await page.getByLabel("Model or combo").selectOption("local/m");
    await fill("Budget in USD", "0.5");
    await fill("Prompt", markup("prompt"));
    await press("Send");
    await seeAsText("answer", card("Answer"));
    (await provider.nextCall()).release();
    await see("and its end");
    await see("$0.00002", card("Cost and trace"));

    await ui.click("link", "Open task");
    await seeAsText("prompt", card("Prompt"));
    await seeAsText("answer", card("Answer"));
    await see("$0.00002", card("Attempts"));
    await see("local/m", card("Why this model"));
    await see("completed", card("Events"));

    const waiting = server.send("A slow one");
    const call = await provider.nextCall();
    await visit("Tasks");
    await seeAsText("prompt", row("completed"));
    await press("Cancel", row("A slow one"));
    await see("cancelled", row("A slow one"));
    assertEquals((await waiting).body.error.data.task.state, "cancelled");
    await until(() => call.closed);

    await visit("Keys");
    await press("Create key");
    await fill("Name", markup("key"));
    await fill("Budget in USD", "5");
    await press("Create");
    const key = await page.getByRole("group", { name: "The new key" }).locator("pre").textContent();
    provider.set({});
    assertEquals((await server.as(key).send("With the new key")).status, 200);
    await press("Done");
    await seeAsText("key", card("API keys"));
    await page.reload();
    await see("$0.00002 of $5.00 this month");
    await visit("Overview");
    await seeAsText("key", card("Spend by key"));
    assertEquals(ui.problems, []);
  },

  async "the playground tells of a refusal, a cancel and a server that has gone"(browser) {
    await using provider = await startProvider({
      chunks: ["The start", " and more"],
      hold: "mid-stream",
    });
    await using server = await startServer({
      config: { providers: { local: provider.entry({ price }) } },
    });
    await using ui = await openDashboard(browser, `${server.url}/#/playground`);
    const { page, press, fill, see, card } = ui;

    await fill("Budget in USD", "0");
    await press("Send");
    await see("No target fits the budget", page.getByRole("alert"));
    await fill("Budget in USD", "");
    await page.getByLabel("Prompt").press("Control+Enter");
    await see("The start");
    await press("Cancel");
    await see("cancelled", card("Answer"));
    await see("est.", card("Cost and trace"));
    {
      await using routing = await openDashboard(browser, `${server.url}/#/routing`);
      await routing.see("while waiting for local/m");
    }
    assertEquals(ui.problems, []);

    await server.close();
    await press("Send");
    await see("The server cannot be reached.", card("Answer"));
  },

  async "find out which provider failed and what that cost, and reset it"(browser) {
    await using limited = await startProvider({ status: 429, headers: { "retry-after": "600" } });
    await using spare = await startProvider();
    await using server = await startServer({
      config: {
        providers: {
          limited: limited.entry({ price }),
          spare: spare.entry({}, { quota: { requestsPerDay: 10 } }),
        },
        combos: { both: { strategy: "priority", targets: ["limited/m", "spare/m"] } },
      },
    });
    await server.send("Hello", { combo: "both" });
    await using ui = await openDashboard(browser, server.url);
    const { page, visit, see, card } = ui;

    await see("Degraded: limited (cooldown)");
    await see("without 1 call of unknown cost");
    await page.getByRole("slider", { name: "Errors over time" }).press("Home");
    assertMatch(await card("Errors").locator(".readout").textContent(), /: 0$/);

    await visit("Routing");
    await see("after limited/m: rate limit (429)");
    await ui.click("link", "spare/m");
    await see("2 provider calls", card("Attempts"));
    await see("unknown", card("Attempts"));
    await see("fallback needed", card("Trace"));

    await visit("Providers");
    await see("9 of 10 requests per day left", card("spare"));
    assertMatch(await card("limited").getByRole("timer").textContent(), /^(10|9) min/);
    await ui.press("Reset", card("limited"));
    await page.getByRole("timer").waitFor({ state: "detached" });
    assertEquals((await server.get("/api/health")).body.status, "healthy");
    assertEquals(ui.problems, []);
  },

  async "filter and page tasks, whatever their callers put in the metadata"(browser) {
    await using provider = await startProvider();
    await using server = await startServer({
      config: { providers: { local: provider.entry({ price }) } },
    });
    const forged = {
      resilience_trace: [7],
      cost_envelope: { actual: 999 },
      response_model: {},
      tool_calls: [7],
    };
    await server.send("The oldest", forged, "health-report");
    await Promise.all(Array.from({ length: 25 }, (_, n) => server.send(`Prompt ${n}`)));
    await using ui = await openDashboard(browser, `${server.url}/#/tasks`);
    const { page, press, see } = ui;

    await see("1–25 of 26");
    await press("Older");
    await see("26–26 of 26");
    assertEquals(await page.getByText("$999").count(), 0);
    await page.getByLabel("Skill").selectOption("health-report");
    await see("1–1 of 1");
    await press("Failed");
    await see("No task matches");
    await page.goBack();
    await ui.click("link", "The oldest");
    await see("completed", ui.card("Events"));
    assertEquals(ui.problems, []);
  },
};
