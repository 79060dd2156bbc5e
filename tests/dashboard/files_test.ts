import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { bundleDashboard, DASHBOARD_BUNDLE } from "../../src/tools/dashboard.ts";
import { startServer } from "../support/server.ts";

Deno.test("the committed bundle is current, and holds only this project's code", async () => {
  const committed = await Deno.readTextFile(DASHBOARD_BUNDLE);
  assert(committed === await bundleDashboard(), "The bundle is stale: run `deno task generate`.");
  for (const library of ["preact", "preact/hooks", "openapi-fetch", "eventsource-parser"]) {
    assertStringIncludes(committed, `from"${library}"`);
  }
  assertNotMatch(committed, /file:\/\/|node_modules|registry\./);
});

Deno.test("the page and all it names are public, relative and under a strict policy", async () => {
  await using server = await startServer({
    enable: false,
    env: { OMNIROUTE_API_KEY: "operator-key-0123456789" },
  });
  const stranger = server.as(undefined);
  const paths = new Set(["/"]);
  for (const path of paths) {
    const { status, headers, body } = await stranger.get(path);
    assertEquals(status, 200, path);
    const policy = headers.get("content-security-policy");
    assertMatch(policy, /^default-src 'none';.* frame-ancestors 'none'/);
    assertNotMatch(policy, /unsafe|\*|https?:|data:/);
    assertEquals(headers.get("x-content-type-options"), "nosniff");

    const names = /<(?:link|script) [^>]*(?:href|src)="([^"]+)"|\bfrom ?["'](\.\/[^"']+)["']/g;
    for (const [, linked, imported] of body.matchAll(names)) {
      assertNotMatch(linked ?? imported, /^\/|:/);
      paths.add(new URL(linked ?? imported, server.url + path).pathname);
    }
  }
  assert(paths.has("/dashboard/app.css") && paths.has("/dashboard/preact.js"), [...paths].join());
});

Deno.test("a file that the browser has is not sent again", async () => {
  await using server = await startServer();
  const etag = (await server.get("/dashboard/app.js")).headers.get("etag");
  const statusOf = async (path, tag) =>
    (await server.get(path, { headers: { "if-none-match": tag } })).status;
  assertEquals(await statusOf("/dashboard/app.js", etag), 304);
  // A proxy that compresses weakens the tag.
  assertEquals(await statusOf("/dashboard/app.js", `"other", W/${etag}`), 304);
  assertEquals(await statusOf("/dashboard/app.css", etag), 200);
});

Deno.test("only the dashboard's own files are served", async () => {
  await using server = await startServer();
  for (const name of ["mod.ts", "..%2Fserver.ts", "constructor"]) {
    const { status, body } = await server.get(`/dashboard/${name}`);
    assertEquals([status, body], [404, { error: "The dashboard has no such file" }]);
  }
});
