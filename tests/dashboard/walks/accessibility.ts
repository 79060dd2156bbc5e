import { assertEquals } from "@std/assert";
import axe from "axe-core";
import { startProvider } from "../../support/provider.ts";
import { PRICE } from "../../support/routed.ts";
import { startServer } from "../../support/server.ts";
import { openDashboard, PASSWORD, PHONE } from "./support.ts";

const DESKTOP = { width: 1280, height: 800 };
const LOOKS = [["light", DESKTOP], ["dark", DESKTOP], ["light", PHONE]];
const ANSWER =
  "## Plan\n\n1. Read\n2. [Write](https://example.com)\n\n| A | B |\n|---|---|\n| `x` | y |";

/** Checks what is on screen with all of axe-core's default rules, in light, in dark and on a phone. */
async function audit(ui, what) {
  const { page } = ui;
  if (!await page.evaluate(() => "axe" in globalThis)) await page.evaluate(axe.source);
  for (const [colorScheme, viewport] of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    await ui.seeAllFit();
    const faults = await page.evaluate(async () => {
      const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
      const tiny = [...document.querySelectorAll("body *")].filter((element) =>
        element.textContent &&
        [null, "::before"].some((part) => parseFloat(getComputedStyle(element, part).fontSize) < 12)
      );
      return [
        ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        ...tiny.map(({ outerHTML }) => `under 12px: ${outerHTML}`),
      ];
    });
    assertEquals(faults, [], `${what}, ${colorScheme}, ${viewport.width}px: ${faults.join("\n")}`);
  }
  await page.setViewportSize(DESKTOP);
}

export const WALKS = {
  async "every page and dialog of a server in use"(browser) {
    await using limited = await startProvider({ status: 429, headers: { "retry-after": "600" } });
    await using spare = await startProvider({ text: ANSWER });
    await using server = await startServer({
      config: {
        providers: {
          limited: limited.entry({ price: PRICE }),
          spare: spare.entry({ price: PRICE }, { quota: { requestsPerDay: 10 } }),
        },
        combos: { both: { targets: ["limited/m", "spare/m"] } },
      },
    });
    await server.send("Fails over", { combo: "both" });
    await using ui = await openDashboard(
      browser,
      `${server.url}/#setup=${server.access.setupToken}`,
    );
    const { press, fill, see, visit } = ui;

    await fill("New password", PASSWORD);
    await press("Set password");
    await ui.seeBeside("Once more", "Fill this in.");
    await audit(ui, "set-up");
    await fill("Once more", PASSWORD);
    await press("Set password");
    await see("Spend by model");
    await audit(ui, "Overview");

    await visit("Playground");
    await press("Send");
    await see("Cost and trace");
    await audit(ui, "Playground");
    await ui.click("link", "Open task");
    await see("Why this model");
    await audit(ui, "Task");

    await visit("Keys");
    await press("Create key");
    await fill("Name", "agent");
    await fill("Budget in USD", "5");
    await audit(ui, "Create key");
    await press("Create");
    await see("Copy the key now");
    await audit(ui, "the new key");
    await press("Done");

    for (
      const [section, text] of Object.entries({
        Keys: "of $5.00",
        Tasks: "Fails over",
        Routing: "after limited/m",
        Providers: "Cooldown",
        Alerts: "Recent alerts",
        Endpoints: "Smart Routing",
      })
    ) {
      await visit(section);
      await see(text);
      await audit(ui, section);
    }

    await visit("Routing");
    await press("Add combo");
    await ui.field("Strategy").selectOption("pipeline");
    await ui.field("Add a target").selectOption("spare/m");
    await audit(ui, "Add combo");
    await press("Cancel");
    await visit("Providers");
    await press("Add provider");
    await see("providers match");
    await audit(ui, "the catalog");
    await press("Give a URL");
    await fill("Name", "third");
    await fill("Base URL", spare.url);
    await audit(ui, "Add provider");
    await press("Save and test");
    await see("third/m answered");
    await audit(ui, "a provider's test");
    await press("Done");

    await press("Log out");
    await see("Lost the password?");
    await audit(ui, "Log in");
  },
};
