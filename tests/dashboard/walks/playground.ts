import { assertEquals, assertGreater, assertNotMatch } from "@std/assert";
import { startProvider } from "../../support/provider.ts";
import { PRICE, startRouted } from "../../support/routed.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { openDashboard, PHONE } from "./support.ts";

const ANSWER = `### Prices

| Model | USD |
| ----- | --: |
| **tiny** | 0.10 |

![chart](https://images.invalid/pixel.png) <img src=x onerror="alert(1)"> [run](javascript:alert(1))

<script>alert(1)</script>`;

export const WALKS = {
  async "Markdown is laid out, and its HTML, images and script links stay inert"(browser) {
    await using server = await startRouted({ text: ANSWER });
    await using ui = await openDashboard(browser, `${server.url}/#/playground`);
    const answer = ui.card("Answer");

    await ui.press("Send");
    await ui.see("completed", answer);
    await ui.click("link", "Open task");
    await ui.card("Events").waitFor();
    assertEquals(await answer.getByRole("cell").allTextContents(), ["tiny", "0.10"]);
    await ui.see("<script>alert(1)</script>", answer);
    assertEquals(await answer.locator("img, script").count(), 0);
    assertEquals(await answer.getByRole("link").allTextContents(), ["Image: chart"]);
    await ui.press("Show source");
    await ui.see("| **tiny** | 0.10 |");

    await ui.visit("Playground");
    const deep = `${"> ".repeat(20_000)}deep`;
    const wide = `${"|a".repeat(5_000)}\n${"|-".repeat(5_000)}\n${"x\n".repeat(10_000)}wide`;
    for (const text of [deep, wide]) {
      server.provider.set({ text });
      await ui.press("Send");
      await ui.see(text.slice(-4), answer);
      await ui.see("completed", answer);
    }
    assertEquals(ui.problems, []);
  },

  async "every report fits its box, and its example names nothing that is missing"(browser) {
    await using server = await startRouted();
    await using ui = await openDashboard(browser, `${server.url}/#/playground`);
    const answer = ui.card("Answer");
    const { skills } = (await server.get("/.well-known/agent-card.json")).body;
    const reports = skills.filter(({ id }) => id !== "smart-routing");
    assertGreater(reports.length, 4);

    let title = "";
    for (const { id } of reports) {
      await ui.field("Skill").selectOption(id);
      await ui.press("Send");
      const heading = answer.getByRole("heading", { level: 3 });
      await until(async () => await heading.textContent() !== title);
      await ui.see("completed", answer);
      title = await heading.textContent();
      assertNotMatch(await answer.textContent(), /\| ---|There is no provider/, id);
      for (const width of [1280, PHONE.width]) {
        await ui.page.setViewportSize({ width, height: 800 });
        await ui.seeAllFit(answer);
      }
    }
  },

  async "the form and the answer outlast another skill, another page and a reload"(browser) {
    await using server = await startRouted({ text: "An answer" });
    await using ui = await openDashboard(browser, `${server.url}/#/playground?target=auto/cheap`);
    const { page, field, fill, press, see } = ui;
    const readForm = () =>
      Promise.all(
        ["Model or combo", "Budget in USD", "Prompt"].map((name) => field(name).inputValue()),
      );

    await field("Model or combo").selectOption("a/m");
    await fill("Budget in USD", "0.25");
    await fill("Prompt", "Keep me");
    await field("Skill").selectOption("health-report");
    await field("Skill").selectOption("smart-routing");
    await press("Send");
    await see("completed");
    const [{ input: { metadata } }] = (await server.get("/api/a2a/tasks")).body.tasks;
    assertEquals([metadata.model, metadata.budget], ["a/m", 0.25]);

    await ui.click("link", "Open task");
    await ui.card("Events").waitFor();
    await page.goBack();
    await ui.card("Cost and trace").waitFor();
    await see("An answer", ui.card("Answer"));
    assertEquals(await readForm(), ["a/m", "0.25", "Keep me"]);
    await page.reload();
    assertEquals(await readForm(), ["a/m", "0.25", "Keep me"]);
  },

  async "a removed model is named and not swapped for auto, and a new combo appears"(browser) {
    await using server = await startRouted();
    await using ui = await openDashboard(browser, `${server.url}/#/playground?target=gone/m`);

    await ui.see("no model or combo “gone/m”");
    await ui.press("Send");
    await ui.see("gone/m", ui.card("Answer").getByRole("alert"));
    assertEquals(server.provider.calls, []);

    await server.request("PUT", "/api/combos/fresh", { targets: ["a/m"] });
    await ui.field("Model or combo").focus();
    await ui.field("Model or combo").selectOption("fresh");
    await ui.seeNoMore("no model or combo");
  },

  async "a cancel that does not arrive is reported, and one that does keeps the focus"(browser) {
    await using server = await startRouted({ chunks: ["The start", "…"], hold: "mid-stream" });
    await using ui = await openDashboard(browser, `${server.url}/#/playground`);

    await ui.press("Send");
    await ui.see("The start");
    await ui.page.route("**/cancel", (route) => route.abort(), { times: 1 });
    await ui.press("Cancel");
    await ui.see("The task was not cancelled. The server cannot be reached.");
    await ui.press("Cancel");
    await ui.see("It is not complete.", ui.card("Answer"));
    await ui.page.locator("button:focus", { hasText: "Send" }).waitFor();
  },

  async "after a cut stream, the next provider's answer replaces the first words"(browser) {
    await using first = await startProvider({ chunks: ["Cut", " short"], cut: true });
    await using second = await startProvider({ text: "The whole answer" });
    await using server = await startServer({
      config: {
        providers: { a: first.entry({ price: PRICE }), b: second.entry({ price: PRICE }) },
        combos: { both: { targets: ["a/m", "b/m"] } },
      },
    });
    await using ui = await openDashboard(browser, `${server.url}/#/playground?target=both`);

    await ui.press("Send");
    await ui.see("fallback selected");
    assertEquals(await ui.page.locator(".message").textContent(), "The whole answer");
  },
};
