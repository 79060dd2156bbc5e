import { launchBrowser, noBrowser } from "../support/browser.ts";
import * as access from "./walks/access.ts";
import * as accessibility from "./walks/accessibility.ts";
import * as entries from "./walks/entries.ts";
import * as keys from "./walks/keys.ts";
import * as operating from "./walks/operating.ts";
import * as page from "./walks/page.ts";
import * as playground from "./walks/playground.ts";
import * as proxy from "./walks/proxy.ts";
import * as reports from "./walks/reports.ts";
import * as tasks from "./walks/tasks.ts";

// Chromium is slow to start, so every walk shares one. Each has its own server and cookies.
let browser;
Deno.test.afterAll(async () => await (await browser)?.[Symbol.asyncDispose]());

const groups = {
  access,
  accessibility,
  entries,
  keys,
  operating,
  page,
  playground,
  proxy,
  reports,
  tasks,
};
for (const [group, { WALKS, unavailable = false }] of Object.entries(groups)) {
  for (const [name, walk] of Object.entries(WALKS)) {
    Deno.test(
      `${group}: ${name}`,
      { ignore: noBrowser || unavailable, sanitizeOps: false, sanitizeResources: false },
      async () => await walk(await (browser ??= launchBrowser())),
    );
  }
}
