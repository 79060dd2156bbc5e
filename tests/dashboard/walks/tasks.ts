import { assertEquals, assertGreater, assertMatch } from "@std/assert";
import { shortUsd } from "../../../src/dashboard/app/format.ts";
import { startProcess } from "../../support/process.ts";
import { startProvider } from "../../support/provider.ts";
import { PRICE, startRouted } from "../../support/routed.ts";
import { ask, startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { openDashboard } from "./support.ts";

const MID_STREAM = { chunks: ["The first words", " and the rest"], hold: "mid-stream" };

export const WALKS = {
  async "two quick cancels both count, and one without a network is reported"(browser) {
    await using server = await startRouted({ hold: "first-token" });
    const replies = ["One", "Two"].map((prompt) => server.send(prompt));
    await using ui = await openDashboard(browser, `${server.url}/#/tasks`);
    const { page, press, see, row } = ui;
    await see("a/m", row("One"));
    await see("a/m", row("Two"));

    await page.context().setOffline(true);
    await press("Cancel", row("One"));
    await see("The task was not cancelled. The server cannot be reached.");
    await page.context().setOffline(false);

    const release = await ui.delay("POST", "**/cancel");
    await press("Cancel", row("One"));
    await press("Cancel", row("Two"));
    release();
    const states = (await Promise.all(replies)).map(({ body }) => body.error.data.task.state);
    assertEquals(states, ["cancelled", "cancelled"]);
    await see(/expires \d/, row("Two"));
    await page.locator("a:focus", { hasText: "Two" }).waitFor();
  },

  async "a running task names who is called, and a cancelled one keeps its words"(browser) {
    await using server = await startRouted(MID_STREAM);
    const frames = await server.stream("message/stream", ask("Tell a story"));
    const { value: { params: { task } } } = await frames.next();
    await using ui = await openDashboard(browser, `${server.url}/#/tasks/${task.id}`);

    await ui.see(/^Calling\s*a\/m$/);
    await ui.see("running", ui.card("Attempts"));
    await ui.press("Cancel task");
    await ui.see("The task ended before the answer did.");
    await ui.see("The first words", ui.card("Partial answer"));
    await ui.card("Routing until it was cancelled").waitFor();
    assertEquals(await ui.page.getByText("no answer").count(), 0);
    await Array.fromAsync(frames);
  },

  async "a call that kill -9 cut shows the cost that the overview bills"(browser) {
    await using provider = await startProvider(MID_STREAM);
    const config = { providers: { a: provider.entry({ price: PRICE }) } };
    await using killed = await startProcess({ config });
    const frames = await killed.stream("message/stream", ask("Tell a story"));
    await provider.nextCall();
    await killed.kill();
    await Array.fromAsync(frames).catch(() => {});

    await using server = await startServer({ config, dataDir: killed.dataDir });
    const billed = await until(async () => (await server.get("/api/usage")).body.totals.cost);
    const cost = `${shortUsd(billed)}est.`;
    await using ui = await openDashboard(browser, `${server.url}/#/tasks`);
    await ui.see(cost, ui.row("Tell a story"));
    await ui.visit("Routing");
    await ui.see(cost, ui.row("The server stopped during the call."));
    await ui.click("link", "a/m");
    await ui.see(/^Cost\s*\$[\d.]+est\.$/);
  },

  async "a tool loop shows its calls, what it waits for, and the results"(browser) {
    await using server = await startRouted();
    server.provider.queue({ toolCalls: [{ name: "get_weather", args: { city: "Oslo" } }] });
    const sendParts = async (parts, taskId) =>
      (await server.rpc("SendMessage", {
        message: { messageId: crypto.randomUUID(), role: "ROLE_USER", parts, taskId },
        metadata: { tools: [{ type: "function", function: { name: "get_weather" } }] },
      }, { headers: { "a2a-version": "1.0" } })).body.result.task;
    const task = await sendParts([{ text: "Is it cold?" }]);
    await using ui = await openDashboard(browser, `${server.url}/#/tasks/${task.id}`);
    const step = (name, card) => ui.card(card).getByRole("group", { name });

    await ui.see("It waits for the caller to run these tools.");
    await ui.see('{"city":"Oslo"}', step("Call to get_weather", "Answer"));
    const { id, name } = task.status.message.parts.find(({ data }) => data).data;
    const data = { id, name, response: { celsius: -4 } };
    await sendParts([{ data, metadata: { adk_type: "function_response" } }], task.id);
    await ui.see('"celsius":-4', step("Result of get_weather", "Conversation"));
    await ui.see("Oslo", step("Call to get_weather", "Conversation"));
    await ui.see("Hello", ui.card("Answer"));
    await ui.visit("Tasks");
    await ui.see("$0.00004", ui.row("Is it cold?"));
  },

  async "routing says why a provider was skipped"(browser) {
    await using limited = await startProvider({ status: 429, headers: { "retry-after": "600" } });
    await using spare = await startProvider();
    await using server = await startServer({
      config: {
        providers: { limited: limited.entry(), spare: spare.entry() },
        combos: { both: { targets: ["limited/m", "spare/m"] } },
      },
    });
    for (const prompt of ["Fails over", "Skips"]) await server.send(prompt, { combo: "both" });
    await using ui = await openDashboard(browser, `${server.url}/#/routing`);

    assertMatch(await ui.row("skipped limited/m").textContent(), /cool|rate/);
    await ui.see(/limited\/m is skipped: .*(cool|rate)/, ui.card("Combos"));
  },

  async "models whose long ids differ only at the end are told apart"(browser) {
    const ids = ["instruct", "thinking"].map((end) =>
      `accounts/research/models/very-long-family-name-235b-a22b-2507-${end}`
    );
    await using provider = await startProvider();
    const models = Object.fromEntries(ids.map((id) => [id, { price: PRICE }]));
    await using server = await startServer({
      config: { providers: { a: provider.entry({}, { models }) } },
    });
    for (const id of ids) await server.send("Hello", { model: `a/${id}` });
    await using ui = await openDashboard(browser, server.url);

    for (const section of ["Overview", "Tasks", "Routing"]) {
      await ui.visit(section);
      await ui.page.getByRole("heading", { name: section, level: 1 }).waitFor();
      await ui.see(ids[1]);
      const names = await ui.page.getByText(/-2507-/).evaluateAll((elements) =>
        elements.map(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth)
      );
      assertGreater(names.length, 1);
      assertEquals(names.filter((whole) => !whole), [], section);
    }
  },
};
