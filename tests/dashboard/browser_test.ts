import { launchBrowser, noBrowser } from "../support/browser.ts";
import * as access from "./walks/access.ts";
import * as operating from "./walks/operating.ts";
import * as page from "./walks/page.ts";

// Chromium is slow to start, so every walk shares one. Each has its own server and cookies.
Deno.test("the dashboard in Chromium", { ignore: noBrowser }, async (test) => {
  await using browser = await launchBrowser();
  for (
    const [name, walk] of Object.entries({ ...operating.WALKS, ...access.WALKS, ...page.WALKS })
  ) {
    await test.step(name, () => walk(browser));
  }
});
