import { assertEquals, assertLess } from "@std/assert";
import { gzipSync } from "node:zlib";
import { launchBrowser, noBrowser } from "../support/browser.ts";
import { bundleSdk } from "./bundle.ts";
import { deno, isInstalled, ROOT, run, scratchFolder } from "./run.ts";
import { KEY, startWorld, TO_A } from "./world.ts";

Deno.test("the tarball type-checks, sends, streams and cancels in an empty Node project", {
  ignore: !isInstalled("npm"),
}, async () => {
  await using project = await scratchFolder();
  const cwd = project.path;
  await deno(["pack", "--allow-dirty", "--output", `${cwd}/sdk.tgz`], { cwd: `${ROOT}/sdk` });
  await run("npm", ["publish", "--dry-run", "--offline", "./sdk.tgz"], { cwd });
  await Deno.writeTextFile(`${cwd}/package.json`, '{ "type": "module", "private": true }');
  await Deno.copyFile(new URL("consumer.ts", import.meta.url), `${cwd}/consumer.ts`);
  const quiet = ["--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts"];
  await run("npm", ["install", "--engine-strict", ...quiet, "./sdk.tgz", "typescript@5.9"], {
    cwd,
  });
  const strict = [
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--skipDefaultLibCheck",
  ];
  await run("node", ["node_modules/typescript/bin/tsc", ...strict, "consumer.ts"], { cwd });

  await using world = await startWorld();
  world.b.set({ chunks: ["one", "two"], hold: "mid-stream" });
  assertEquals(JSON.parse(await run("node", ["consumer.js", world.server.url, KEY], { cwd })), {
    text: "Grüße aus 東京",
    cost: 0.00002,
    streamed: "Grüße aus 東京",
    cancelled: "cancelled",
    aborted: "AbortError",
    total: 4,
  });
});

Deno.test("the SDK stands alone", async (t) => {
  const bundle = await bundleSdk();

  await t.step("it imports only its own files and two packages", async () => {
    const { modules } = JSON.parse(await deno(["info", "--json", "sdk/mod.ts"]));
    const own = new URL("../../sdk/", import.meta.url).href;
    const others = modules.filter(({ specifier }) => !specifier.startsWith(own))
      .map(({ specifier }) => specifier.replace(/^npm:\/?(.*)@.*/, "$1"));
    assertEquals(others.sort(), ["eventsource-parser", "openapi-fetch"]);
  });

  await t.step("it is under 12 KB gzipped", () => assertLess(gzipSync(bundle).length, 12_000));

  await t.step({
    name: "it streams in a browser, from another origin",
    ignore: noBrowser,
    async fn() {
      await using site = Deno.serve(
        { hostname: "127.0.0.1", port: 0, onListen() {} },
        ({ url }) => {
          const [body, type] = url.endsWith(".js") ? [bundle, "javascript"] : ["<p>", "html"];
          return new Response(body, { headers: { "content-type": `text/${type}` } });
        },
      );
      const origin = `http://127.0.0.1:${site.addr.port}`;
      await using world = await startWorld({ config: { access: { corsOrigins: [origin] } } });
      world.a.set({ chunks: ["one ", "two"], hold: "mid-stream" });
      await using browser = await launchBrowser();
      const { page, problems } = await browser.open(origin);
      // The provider goes on only once the page has the first word.
      await page.exposeFunction("release", () => world.a.release());
      const texts = await page.evaluate(async ([url, options, request]) => {
        const { createClient } = await import(url);
        const texts = [];
        for await (const { type, text } of createClient(options).streamText(request)) {
          if (type === "text" && texts.push(text)) await globalThis.release();
        }
        return texts;
      }, [`${origin}/sdk.js`, { baseUrl: world.server.url, apiKey: KEY }, TO_A]);
      assertEquals([texts, problems], [["one ", "two"], []]);
    },
  });
});
