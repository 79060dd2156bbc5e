import { assertEquals } from "@std/assert";
import { startRouted } from "../../support/routed.ts";
import { openDashboard, OPERATOR_KEY } from "./support.ts";

const start = () => startRouted({}, { env: { OMNIROUTE_API_KEY: OPERATOR_KEY } });
const open = (browser, server) =>
  openDashboard(browser, `${server.url}/#/keys`, { key: OPERATOR_KEY });
const listKeys = async (server) => (await server.get("/api/keys")).body.keys;

export const WALKS = {
  async "an edit saves only what was edited"(browser) {
    await using server = await start();
    const { body: { id } } = await server.post("/api/keys", {
      name: "teammate",
      scopes: ["manage"],
      budget: { usd: 50, period: "day" },
    });
    const change = (body) => server.request("PATCH", `/api/keys/${id}`, body);
    await using ui = await open(browser, server);

    await ui.press("Edit", ui.row("teammate"));
    await change({ scopes: [], budget: { usd: 1, period: "day" } });
    await ui.fill("Name", "former teammate");
    await ui.press("Save");
    await ui.see("of $1.00", ui.row("former teammate"));
    const [{ scopes, budget }] = await listKeys(server);
    assertEquals({ scopes, budget }, { scopes: [], budget: { usd: 1, period: "day" } });

    await ui.press("Edit", ui.row("teammate"));
    await change({ budget: { usd: 0.5, period: "day" } });
    await ui.field("Period").selectOption("month");
    await ui.press("Save");
    await ui.see("of $0.50 this month");
  },

  async "faults are told in plain words beside their fields, and targets can be picked"(browser) {
    await using server = await start();
    await using ui = await open(browser, server);
    await ui.press("Create key");

    await ui.fill("Name", "   ");
    await ui.press("Create");
    await ui.seeBeside("Name", "Fill this in.");
    await ui.fill("Name", "n".repeat(201));
    await ui.fill("Budget in USD", "99999999999");
    await ui.fill("Requests a minute", "1.5");
    await ui.press("Create");
    await ui.seeBeside("Budget in USD", "Must be at most 1,000,000.");
    await ui.seeBeside("Name", "Must have at most 200 characters.");
    await ui.seeBeside("Requests a minute", "Must be a whole number.");

    await ui.fill("Name", "agent");
    await ui.fill("Budget in USD", "");
    await ui.fill("Requests a minute", "");
    await ui.fill("Allowed targets", "a/smal");
    await ui.press("Create");
    await ui.seeBeside("Allowed targets", "a/smal");
    assertEquals(await listKeys(server), []);

    await ui.fill("Allowed targets", "");
    await ui.field("Add from the list").selectOption("a/m");
    await ui.press("Create");
    await ui.see("Copy the key now");
    assertEquals((await listKeys(server))[0].allowedTargets, ["a/m"]);
  },

  async "a key gets a default model, an expiry and a token rate, and is rotated"(browser) {
    await using server = await start();
    const { key: old } = (await server.post("/api/keys", { name: "agent" })).body;
    await server.as(old).send("Hello");
    await using ui = await openDashboard(browser, `${server.url}/#/keys`, {
      key: OPERATOR_KEY,
      timezoneId: "Asia/Tokyo",
    });
    await ui.see("$0.00002 this month", ui.row("agent"));

    await ui.press("Edit");
    await ui.field("Default model").selectOption("a/m");
    await ui.fill("Tokens a minute", "50000");
    await ui.fill("Expires", "2099-01-01T09:00");
    await ui.press("Save");
    await ui.see("50K tokens a minute");
    const [{ defaultModel, expiresAt }] = await listKeys(server);
    assertEquals([defaultModel, expiresAt], ["a/m", "2099-01-01T00:00:00.000Z"]);

    await ui.press("Rotate");
    await ui.press("Rotate", ui.page.getByRole("dialog"));
    const key = await ui.page.getByRole("group", { name: "The new key" }).locator("pre")
      .textContent();
    assertEquals((await server.as(key).send("Hello")).status, 200);
    assertEquals((await server.as(old).send("Hello")).status, 401);
  },

  async "a key that is made after Cancel, and on another page, still shows its secret"(browser) {
    await using server = await start();
    await using ui = await open(browser, server);
    const release = await ui.delay("POST", "**/api/keys");

    await ui.press("Create key");
    await ui.fill("Name", "slow");
    await ui.press("Create");
    await ui.press("Cancel");
    await ui.page.locator("button:focus", { hasText: "Create key" }).waitFor();
    await ui.visit("Tasks");
    release();
    const key = await ui.page.getByRole("group", { name: "The new key" }).locator("pre")
      .textContent();
    assertEquals((await server.as(key).send("Hello")).status, 200);
  },
};
