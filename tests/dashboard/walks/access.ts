import { assertEquals, assertNotMatch } from "@std/assert";
import { resetPassword } from "../../../src/access/mod.ts";
import { ManualClock } from "../../support/clock.ts";
import { startRouted } from "../../support/routed.ts";
import { startServer } from "../../support/server.ts";
import { openDashboard, OPERATOR_KEY, PASSWORD } from "./support.ts";

const WITH_KEY = { env: { OMNIROUTE_API_KEY: OPERATOR_KEY } };
const WITH_PASSWORD = { env: { INITIAL_PASSWORD: PASSWORD } };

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
    await using server = await startRouted({}, WITH_KEY);
    const terms = { name: "teammate", scopes: ["manage"], budget: { usd: 5, period: "day" } };
    await server.post("/api/keys", terms);
    await using ui = await openDashboard(browser, `${server.url}/#/keys`);
    const { page, press, fill, see, row, logInWithKey: logIn } = ui;

    await logIn("a wrong key");
    await see("This key is wrong");
    await logIn(` ${OPERATOR_KEY} `);
    await press("Edit", row("teammate"));
    await fill("Requests a minute", "60");
    await fill("Allowed targets", " a, a/m ,");
    await press("Save");
    await see("60 a minute");
    const [{ name, scopes, budget, allowedTargets }] = (await server.get("/api/keys")).body.keys;
    assertEquals({ name, scopes, budget, allowedTargets }, {
      ...terms,
      allowedTargets: ["a", "a/m"],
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
    await see("This key has been revoked");
  },

  async "a read-only token gets a notice, and no control that would fail"(browser) {
    await using server = await startRouted({ hold: "first-token" }, WITH_KEY);
    const { token } = (await server.post("/api/tokens", { name: "watch", scope: "read" })).body;
    await server.post("/api/keys", { name: "agent" });
    const running = server.send("Running");
    await using ui = await openDashboard(browser, server.url, { key: token });

    const controls = {
      Tasks: ["Cancel"],
      Routing: ["Add combo"],
      Providers: ["Reset", "Add provider"],
      Playground: ["Send"],
      Keys: ["Create key", "Edit", "Revoke", "Create token", "Set a password"],
    };
    for (const [section, names] of Object.entries(controls)) {
      await ui.visit(section);
      await ui.see("This token is read-only");
      for (const name of names) {
        await ui.page.getByRole("button", { name, exact: true, disabled: true }).first().waitFor();
      }
    }
    await ui.visit("Playground");
    await ui.see("An access token cannot send prompts.");
    await ui.visit("Endpoints");
    await ui.page.getByRole("switch", { disabled: true }).waitFor();
    assertEquals(ui.problems, []);
    server.provider.release();
    await running;
  },

  async "two servers on one host each keep their login"(browser) {
    await using first = await startServer(WITH_PASSWORD);
    await using second = await startServer(WITH_PASSWORD);
    await using ui = await openDashboard(browser, first.url);
    for (const { url } of [first, second]) {
      await ui.page.goto(url);
      await ui.logIn();
      await ui.see("Get started");
    }
    for (const { url } of [first, second]) {
      await ui.page.goto(url);
      await ui.see("Get started");
    }
  },

  async "the login form tells why it is back, how long to wait, and the way out"(browser) {
    const clock = new ManualClock();
    await using server = await startServer({ ...WITH_PASSWORD, clock });
    await using ui = await openDashboard(browser, `${server.url}/#setup=used-long-ago`);
    await ui.see("This set-up link has been used");
    await ui.logIn();
    await ui.visit("Playground");
    await ui.fill("Prompt", "Half written");

    clock.advance(31 * 24 * 3_600_000);
    await ui.page.clock.setFixedTime(clock.now());
    await ui.page.reload();
    await ui.see("Your login has expired.");
    await ui.logIn("not the password");
    await ui.seeBeside("Password", "This password is wrong.");
    for (let guess = 0; guess < 4; guess++) await server.post("/api/auth/login", { password: "x" });
    await ui.logIn();
    await ui.see(/Too many wrong passwords\. Try again in (1 min|\d+ s)/);

    await ui.see("omniroute-a2a password reset");
    await resetPassword(server.dataDir, "another long phrase");
    clock.advance(61_000);
    await ui.logIn("another long phrase");
    assertEquals(await ui.field("Prompt").inputValue(), "Half written");

    await resetPassword(server.dataDir, PASSWORD);
    await server.post("/api/auth/login", { password: PASSWORD });
    await ui.page.reload();
    await ui.see("Your login has ended");
  },

  async "the whole set-up link may be pasted, and a wrong one is named"(browser) {
    await using server = await startServer();
    await using ui = await openDashboard(browser, `${server.url}/#/keys`);
    await ui.press("Set a password");
    for (const label of ["New password", "Once more"]) await ui.fill(label, PASSWORD);
    await ui.fill("Set-up token", `${server.url}/#setup=stale`);
    await ui.press("Set password");
    await ui.seeBeside("Set-up token", "This is not the server's set-up token.");
    await ui.fill("Set-up token", ` ${server.url}/#setup=${server.access.setupToken} `);
    await ui.press("Set password");
    await ui.see("The password is set.");
  },

  async "the current password is asked for only where it is checked"(browser) {
    await using server = await startServer({ env: { ...WITH_KEY.env, ...WITH_PASSWORD.env } });
    await using ui = await openDashboard(browser, `${server.url}/#/keys`);
    async function change(current, password) {
      if (current) await ui.fill("Current password", current);
      for (const label of ["New password", "Once more"]) await ui.fill(label, password);
      await ui.press("Set password");
    }

    await ui.press("Use a key");
    await ui.logInWithKey(OPERATOR_KEY);
    // The first change leaves a cookie beside the key, which is still the one that is heard.
    for (const password of ["the second phrase", "the third phrase"]) {
      await ui.press("Change password");
      await ui.field("New password").waitFor();
      assertEquals(await ui.field("Current password").count(), 0);
      await change(undefined, password);
      await ui.seeNoMore("Once more");
    }

    await ui.press("Log out");
    await ui.logIn("the third phrase");
    await ui.press("Change password");
    await change("not the password", "the fourth phrase");
    await ui.seeBeside("Current password", "not the current password");
  },

  async "watching the pages uses none of a managing key's rate limit"(browser) {
    await using server = await startRouted({}, WITH_KEY);
    const terms = { name: "admin", scopes: ["manage"], requestsPerMinute: 1 };
    const { key } = (await server.post("/api/keys", terms)).body;
    await using ui = await openDashboard(browser, server.url, { key });
    for (const [section, text] of [["Tasks", "No recent"], ["Routing", "Nothing has been"]]) {
      await ui.visit(section);
      await ui.see(text);
    }
    await ui.visit("Playground");
    await ui.press("Send");
    await ui.see("completed");
    assertEquals(ui.problems, []);
  },
};
