import { assertEquals, assertStringIncludes } from "@std/assert";
import { until } from "../../support/until.ts";

export const PASSWORD = "a long phrase of my own";
export const OPERATOR_KEY = "operator-key-0123456789";
export const PHONE = { width: 360, height: 720 };

/** Opens the dashboard, and names its controls as a person or a screen reader would. */
export async function openDashboard(browser, url, { key, ...options } = {}) {
  const { page, problems } = await browser.open(url, options);
  const click = (role, name, scope = page) => scope.getByRole(role, { name, exact: true }).click();
  const field = (label) => page.getByLabel(label, { exact: true });
  const ui = {
    page,
    problems,
    click,
    field,
    press: (name, scope) => click("button", name, scope),
    visit: (section) => click("link", section, page.getByRole("navigation", { name: "Sections" })),
    fill: (label, text) => field(label).fill(text),
    card: (name) => page.getByRole("region", { name, exact: true }),
    row: (hasText) => page.getByRole("row").filter({ hasText }),
    /** Waits until this text shows. */
    see: (text, scope = page) => scope.getByText(text).first().waitFor(),
    seeNoMore: (text) => page.getByText(text).first().waitFor({ state: "detached" }),
    /** Waits until a field is marked as faulty, and checks the words that describe it. */
    async seeBeside(label, text) {
      await until(async () => await field(label).getAttribute("aria-invalid") === "true");
      const notes = page.locator(`[id="${await field(label).getAttribute("aria-describedby")}"]`);
      assertStringIncludes(await notes.textContent(), text);
    },
    async logInWithKey(key) {
      await ui.fill("Key", key);
      await ui.press("Log in");
    },
    async logIn(password = PASSWORD) {
      await ui.fill("Password", password);
      await ui.press("Log in");
    },
    /** Holds back the requests to `path` with this method, until the result is called. */
    async delay(method, path) {
      const { promise, resolve } = Promise.withResolvers();
      await page.route(path, async (route) => {
        if (route.request().method() === method) await promise;
        await route.continue();
      });
      return resolve;
    },
    /** Checks that nothing within `scope` is cut off at its side, or has to be scrolled to. */
    async seeAllFit(scope = page.locator("html")) {
      const overflowing = await scope.evaluate(async (root) => {
        await new Promise(requestAnimationFrame);
        return [root, ...root.querySelectorAll("*")]
          .filter((element) =>
            element.clientWidth > 1 && !element.matches(".clip, pre, input, select")
          )
          .filter((element) => element.scrollWidth > element.clientWidth + 1)
          .map((element) => element.outerHTML.slice(0, 80));
      });
      assertEquals(overflowing, []);
    },
    [Symbol.asyncDispose]: () => page.context().close(),
  };
  if (key) await ui.logInWithKey(key);
  return ui;
}
