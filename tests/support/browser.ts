const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"];

/** The path of the first of these programs that is on `PATH`. */
export function findProgram(...names) {
  const folders = (Deno.env.get("PATH") ?? "").split(Deno.build.os === "windows" ? ";" : ":");
  return names.flatMap((name) => folders.map((folder) => `${folder}/${name}`)).find((path) => {
    try {
      return Deno.statSync(path).isFile;
    } catch {
      return false;
    }
  });
}

const executablePath = Deno.env.get("CHROMIUM_PATH") || findProgram(...NAMES);

/** For a test's `ignore` option, so that it is reported as skipped where there is no browser. */
export const noBrowser = executablePath === undefined;

/** Headless Chromium, from `CHROMIUM_PATH` or else `PATH`. Use it with `await using`. */
export async function launchBrowser() {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  return {
    /**
     * A page with cookies of its own, and `problems`, which collects its console errors and
     * uncaught exceptions. Takes the options of Playwright's `newContext`.
     */
    async open(url, options = {}) {
      const page = await (await browser.newContext(options)).newPage();
      const problems = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      await page.goto(url);
      return { page, problems };
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
