import { assertEquals, assertNotMatch } from "@std/assert";
import { Buffer } from "node:buffer";
import { startProcess } from "../../support/process.ts";
import { startProvider } from "../../support/provider.ts";
import { startRouted } from "../../support/routed.ts";
import { startServer } from "../../support/server.ts";
import { openDashboard } from "./support.ts";

const readEntry = async (server, path) => (await server.get(`/api/${path}`)).body.entry;

export const WALKS = {
  async "from an empty server to a combo's failover, with no file and no restart"(browser) {
    await using first = await startProvider({ models: ["small"] });
    await using second = await startProvider({ models: ["large"], text: "From the spare" });
    await using server = await startProcess({ args: ["start"], config: null });
    await using ui = await openDashboard(browser, server.url);
    const { page, press, fill, see, field, click } = ui;

    await click("link", "Open providers");
    for (const [id, { url }, model] of [["spare", second, "large"], ["main", first, "small"]]) {
      await press("Add provider");
      await fill("Search the catalog", url);
      await press("Use this URL");
      await fill("Name", id);
      await fill("API key", ` sk-secret-of-${id} `);
      await press("Save and test");
      await see(`${id}/${model} answered in`);
      await page.getByRole("dialog").getByRole("link", { name: model }).waitFor();
      await press("Done");
    }
    assertEquals(first.calls.map(({ key }) => key), ["sk-secret-of-main"]);
    assertNotMatch(await page.content(), /sk-secret/);

    await ui.visit("Routing");
    await press("Add combo");
    await fill("Name", "sturdy");
    await field("Add a target").selectOption("spare/large");
    await field("Add a target").selectOption("main/small");
    await press("Move main/small up");
    await press("Save");

    await click("link", "Switch it on");
    await click("switch", "A2A");
    await page.getByRole("switch", { checked: true }).waitFor();
    first.set({ status: 503 });
    await ui.visit("Routing");
    await click("link", "Try sturdy");
    await press("Send");
    await see("From the spare", ui.card("Answer"));
    await see(/fallback needed\s*main\/small/, ui.card("Cost and trace"));
  },

  async "a catalog provider is found by name, and a refused key is mended"(browser) {
    await using provider = await startProvider({ status: 401, message: "Incorrect API key" });
    await using server = await startServer();
    await using ui = await openDashboard(browser, `${server.url}/#/providers`);
    const { page, press, fill, see } = ui;

    await press("Add provider");
    await fill("Search the catalog", "Deep Seek");
    await page.keyboard.press("Enter");
    await press("Save and test");
    await ui.seeBeside("API key", "Fill this in.");
    await fill("Base URL", provider.url);
    await fill("API key", "sk-the-wrong-one");
    await press("Save and test");
    await see("Incorrect API key");

    provider.set({});
    await press("Edit", page.getByRole("dialog"));
    await fill("API key", "sk-the-right-one");
    await press("Save and test");
    await see(/deepseek\/\S+ answered in/);
    assertEquals(provider.calls.at(-1).key, "sk-the-right-one");

    await press("Edit", page.getByRole("dialog"));
    await fill("Base URL", provider.url.replace("127.0.0.1", "localhost"));
    await press("Save and test");
    await ui.seeBeside("API key", "again");
  },

  async "editing a combo keeps what the form does not show, and what changed meanwhile"(browser) {
    await using server = await startRouted();
    const put = (path, body) => server.request("PUT", `/api/${path}`, body);
    await put("providers/b", server.provider.entry());
    const targets = [{ target: "a/m", weight: 3 }, "b/m"];
    await put("combos/mine", { strategy: "priority", targets, hedgeAfterMs: 500 });
    await using ui = await openDashboard(browser, `${server.url}/#/routing`);

    await ui.press("Edit");
    await ui.press("Move a/m down");
    await put("combos/mine", { strategy: "priority", targets, hedgeAfterMs: 900 });
    await ui.field("Strategy").selectOption("round-robin");
    await ui.press("Save");
    await ui.seeNoMore("Combo mine");
    assertEquals(await readEntry(server, "combos/mine"), {
      strategy: "round-robin",
      targets: targets.toReversed(),
      hedgeAfterMs: 900,
    });

    await ui.press("Add combo");
    await ui.fill("Name", "mine");
    await ui.field("Add a target").selectOption("a/m");
    await ui.press("Save");
    await ui.seeBeside("Name", "A combo has this name already.");
    await ui.press("Cancel");

    await ui.visit("Providers");
    await ui.see("read-only, from the config", ui.card("a"));
    await ui.press("Delete", ui.card("b"));
    await ui.press("Delete", ui.page.getByRole("dialog"));
    await ui.see("mine", ui.page.getByRole("dialog").getByRole("alert"));
  },

  async "a pipeline's prompts and a fusion's judge are set in the editor"(browser) {
    await using server = await startRouted();
    await server.request("PUT", "/api/combos/inner", { targets: ["a/m"] });
    await using ui = await openDashboard(browser, `${server.url}/#/routing`);
    const { press, field } = ui;

    await press("Add combo");
    await ui.fill("Name", "outer");
    await field("Strategy").selectOption("pipeline");
    for (const target of ["inner", "a/m"]) await field("Add a target").selectOption(target);
    await ui.fill("Prompt of step 2", "Polish it.");
    await press("Save");
    await ui.see("outer pipeline");
    assertEquals((await readEntry(server, "combos/outer")).targets, [
      "inner",
      { target: "a/m", weight: 1, prompt: "Polish it." },
    ]);

    await press("Edit", ui.page.getByRole("listitem").filter({ hasText: "outer" }));
    await field("Strategy").selectOption("fusion");
    await field("Judge").selectOption("a/m");
    await press("Save");
    await ui.see("outer fusion");
    assertEquals((await readEntry(server, "combos/outer")).judge, "a/m");
  },

  async "a reload names no file that is not there, and prices tell their age"(browser) {
    await using server = await startServer();
    await using ui = await openDashboard(browser, `${server.url}/#/providers`);
    await ui.press("Reload config");
    await ui.see("This server has no config file.");

    await ui.see(/The catalog's prices are (\d+ days? old|from today)/);
    await ui.press("Update prices");
    const upload = (text) =>
      ui.field("Or a file").setInputFiles({
        name: "api.json",
        mimeType: "application/json",
        buffer: Buffer.from(text),
      });
    await upload("<html>");
    await ui.press("Update");
    await ui.page.getByRole("dialog").getByRole("alert").waitFor();
    const model = {
      id: "gpt-new",
      cost: { input: 1, output: 2 },
      limit: { context: 9000, output: 900 },
    };
    await upload(JSON.stringify({ openai: { id: "openai", models: { "gpt-new": model } } }));
    await ui.press("Update");
    await ui.see("Read 1 model of 1 provider. The catalog's prices are from today.");
  },
};
