import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { DIALECTS } from "../../schemas/routes/rpc.ts";
import { launchBrowser, noBrowser } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { startDemo } from "./demo.ts";

const KEY = "operator-key-for-the-docs";

Deno.test("the reference's files are public, and revalidated rather than sent again", async () => {
  await using server = await startServer({ env: { OMNIROUTE_API_KEY: KEY }, enable: false });
  const visitor = server.as();
  const page = await visitor.get("/docs");
  assertStringIncludes(page.headers.get("content-security-policy"), "default-src 'self'");
  assertEquals((await visitor.get("/docs/")).body, page.body);
  for (const [, path] of page.body.matchAll(/"(docs\/[^"]+)"/g)) {
    const { status, headers } = await visitor.get(`/${path}`);
    assertEquals(status, 200, path);
    const again = await visitor.get(`/${path}`, {
      headers: { "if-none-match": headers.get("etag") },
    });
    assertEquals(again.status, 304, path);
  }
  assertEquals((await visitor.get("/docs/constructor")).status, 404);
});

Deno.test("a method is found and sent from /docs, which asks no other host", {
  ignore: noBrowser,
}, async () => {
  await using server = await startDemo({ env: { OMNIROUTE_API_KEY: KEY } });
  await using browser = await launchBrowser();
  const { page, problems } = await browser.open("about:blank");
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(`${server.url}/docs`);

  await page.getByRole("button", { name: "Authorize", exact: true }).click();
  const dialog = page.locator(".modal-ux");
  await dialog.getByRole("textbox").first().fill(KEY);
  await dialog.getByRole("button", { name: "Apply credentials" }).first().click();
  await dialog.getByRole("button", { name: "Close" }).last().click();
  assertEquals(
    await page.locator('[data-path^="/a2a#"]').count(),
    DIALECTS.flatMap(({ methods }) => methods).length,
  );

  async function execute(phrase, path) {
    await page.getByPlaceholder("Search").fill(phrase);
    await page.locator('[data-path="/api/keys"]').first().waitFor({ state: "detached" });
    await page.locator(`[data-path="${path}"]`).waitFor();
    const block = page.locator(".opblock", { has: page.locator(`[data-path="${path}"]`) });
    await block.locator(".opblock-summary-control").click();
    await block.getByRole("button", { name: "Execute" }).click();
    return await block.locator(".live-responses-table .highlight-code").first().innerText();
  }
  const streamed = await execute("sendstreaming", "/a2a#v1/SendStreamingMessage");
  assertMatch(streamed, /simulated[^]*TASK_STATE_COMPLETED/);
  // The example's TASK_ID stands for the task that was just made.
  assertMatch(await execute("read a task", "/api/a2a/tasks/{id}"), /"state": "completed"/);

  assertEquals([...origins].filter((origin) => origin !== "null"), [server.url]);
  assertEquals(problems, []);
});
