import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
} from "@std/assert";
import { fileURLToPath } from "node:url";
import { waitForUrl } from "../packages/support.ts";
import { startProvider } from "../support/provider.ts";
import { clientFor } from "../support/server.ts";
import { until } from "../support/until.ts";

const PACKAGE = fileURLToPath(new URL("../../src/tools/package.ts", import.meta.url));

async function outputOf(program, args, options) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, ...options }).output();
  assertEquals(code, 0, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

// Bundling can break whatever is loaded lazily, so each such part is used here.
Deno.test("the installed command needs no checkout and no module cache", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const root = await Deno.makeTempDir();
  await outputOf(Deno.execPath(), ["run", "-A", PACKAGE, "--install", "--root", root]);
  const installed = `${root}/bin/omniroute-a2a`;
  assert(!/--allow-(all|run|ffi)| -A /.test(await Deno.readTextFile(installed)));
  const licences = await Deno.readTextFile(`${root}/lib/omniroute-a2a/THIRD_PARTY_LICENSES.txt`);
  assertMatch(licences, /^hono \S+ \(MIT\)\n[^=]+Permission is hereby granted/m);
  assertMatch(licences, /^@asteasolutions\/zod-to-openapi /m, "a dependency's dependency");
  assertNotMatch(licences, /^playwright-core /m);

  const hooks = [];
  await using receiver = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => {
      hooks.push(request.method);
      return new Response(null, { status: request.method === "POST" ? 200 : 502 });
    },
  );
  const receiverUrl = `http://127.0.0.1:${receiver.addr.port}`;
  await using provider = await startProvider();
  const far = provider.entry({}, { baseUrl: "https://provider.invalid/v1" });
  const config = { providers: { a: provider.entry(), far }, push: { allowedHosts: ["127.0.0.1"] } };
  await Deno.writeTextFile(`${root}/omniroute.yaml`, JSON.stringify(config));
  const env = {
    PATH: `${Deno.execPath().replace(/[^/]+$/, "")}:/bin`,
    DENO_DIR: `${root}/cache`,
    DENO_NO_UPDATE_CHECK: "1",
    HTTPS_PROXY: receiverUrl,
  };
  const place = { cwd: root, clearEnv: true, env, stdin: "null", stdout: "piped" };
  const args = ["start", "--enable", "--port", "0"];
  await using child = new Deno.Command(installed, { ...place, args, stderr: "null" }).spawn();
  const server = clientFor(await waitForUrl(child));

  const send = ["send", "--url", server.url, "--model", "a/m", "Hi"];
  assertEquals(await outputOf(installed, send, place), "Hello\n");
  const pages = ["/", "/dashboard/app.js", "/docs", "/docs/minisearch.js", "/metrics", "/skills"];
  for (const page of pages) assertEquals((await server.get(page)).status, 200, page);
  assertStringIncludes((await server.send("Hi", { model: "far/m" })).body.error.message, "(502)");
  await server.rpc("SendMessage", {
    message: { messageId: "m", role: "ROLE_USER", parts: [{ text: "Hi" }] },
    configuration: { taskPushNotificationConfig: { url: receiverUrl } },
    metadata: { model: "a/m" },
  });
  await until(() => hooks.includes("POST"));
});
