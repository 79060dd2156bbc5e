import { assertEquals, assertNotMatch } from "@std/assert";
import { startServer } from "../../support/server.ts";
import { openDashboard, PASSWORD } from "./support.ts";

const OPERATOR_KEY = "operator-key-0123456789";

export const WALKS = {
  async "set the first password from the printed link, log out and in"(browser) {
    await using server = await startServer();
    await using ui = await openDashboard(
      browser,
      `${server.url}/#setup=${server.access.setupToken}`,
    );
    const { page, press, fill, see } = ui;

    await fill("New password", PASSWORD);
    assertNotMatch(page.url(), /setup/);
    await fill("Once more", `${PASSWORD}!`);
    await press("Set password");
    await see("The two passwords differ.");
    await fill("Once more", PASSWORD);
    await press("Set password");
    await see("Get started");

    assertEquals(ui.problems, []);

    await press("Log out");
    await fill("Password", PASSWORD);
    await press("Log in");
    await see("Get started");
  },

  async "log in with the operator's key; limit and revoke a key; lose a revoked token"(browser) {
    await using server = await startServer({ env: { OMNIROUTE_API_KEY: OPERATOR_KEY } });
    const terms = { name: "teammate", scopes: ["manage"], budget: { usd: 5, period: "day" } };
    await server.post("/api/keys", terms);
    await using ui = await openDashboard(browser, `${server.url}/#/keys`);
    const { page, press, fill, see, row } = ui;
    const logIn = (key) => fill("Key", key).then(() => press("Log in"));

    await logIn("a wrong key");
    await see("This key is wrong");
    await logIn(` ${OPERATOR_KEY} `);
    await press("Edit", row("teammate"));
    await fill("Requests a minute", "60");
    await fill("Allowed targets", " a, b/m ,");
    await press("Save");
    await see("60 a minute");
    const [{ name, scopes, budget, allowedTargets }] = (await server.get("/api/keys")).body.keys;
    assertEquals({ name, scopes, budget, allowedTargets }, {
      ...terms,
      allowedTargets: ["a", "b/m"],
    });

    await press("Revoke", row("teammate"));
    await press("Revoke", page.getByRole("dialog"));
    await see("No keys");
    await press("Create token");
    await fill("Name", "monitoring");
    await press("Create");
    const token = await page.getByRole("group", { name: "The new token" }).locator("pre")
      .textContent();
    await page.keyboard.press("Escape");
    await page.locator("button:focus", { hasText: "Create token" }).waitFor();
    await press("Log out");
    await logIn(token);
    await see("monitoring");
    assertEquals(ui.problems, []);

    const [{ id }] = (await server.get("/api/tokens")).body.tokens;
    await server.request("DELETE", `/api/tokens/${id}`);
    await page.evaluate(() => location.hash = "#/providers");
    await page.getByRole("heading", { name: "Log in" }).waitFor();
  },
};
