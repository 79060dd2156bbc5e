export const PASSWORD = "a long phrase of my own";

/** Opens the dashboard, and names its controls as a person or a screen reader would. */
export async function openDashboard(browser, url, options = {}) {
  const { page, problems } = await browser.open(url, options);
  const click = (role, name, scope = page) => scope.getByRole(role, { name, exact: true }).click();
  return {
    page,
    problems,
    click,
    press: (name, scope) => click("button", name, scope),
    visit: (section) => click("link", section, page.getByRole("navigation", { name: "Sections" })),
    fill: (label, text) => page.getByLabel(label, { exact: true }).fill(text),
    card: (name) => page.getByRole("region", { name, exact: true }),
    row: (hasText) => page.getByRole("row").filter({ hasText }),
    /** Waits until this text shows. */
    see: (text, scope = page) => scope.getByText(text).first().waitFor(),
    [Symbol.asyncDispose]: () => page.context().close(),
  };
}
