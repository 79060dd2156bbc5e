import { assertEquals, assertStringIncludes } from "@std/assert";
import { findProgram } from "../../support/browser.ts";
import { startRouted } from "../../support/routed.ts";
import { until } from "../../support/until.ts";
import { openDashboard, PASSWORD } from "./support.ts";

const [nginx, openssl] = [findProgram("nginx"), findProgram("openssl")];
export const unavailable = !nginx || !openssl;

function findFreePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** The nginx config of the docs, with its sub-path `location` in place of the one for `/`. */
async function readDocumentedConfig() {
  const docs = await Deno.readTextFile(new URL("../../../docs/deployment.md", import.meta.url));
  const [config, subPath] = [...docs.matchAll(/```nginx\n(.*?)```/gs)].map(([, block]) => block);
  return config.replace(/^ {2}location \/ \{.*?\}$/ms, () => subPath);
}

/** Real nginx with TLS in front of `serverUrl`. Only the docs' addresses and paths are changed. */
async function startNginx(port, serverUrl) {
  const folder = await Deno.makeTempDir();
  const certificate = await new Deno.Command(openssl, {
    cwd: folder,
    args: ("req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 1 " +
      "-subj /CN=localhost -keyout agent.key -out agent.crt").split(" "),
  }).output();
  assertEquals(certificate.code, 0);
  const site = (await readDocumentedConfig())
    .replace("127.0.0.1:20128", new URL(serverUrl).host)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`).join("\n");
  await Deno.writeTextFile(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid ${folder}/pid; events {}
     http { access_log off; ${temporary} ${site} }`,
  );
  const args = ["-e", "stderr", "-p", folder, "-c", "nginx.conf"];
  const child = new Deno.Command(nginx, { args }).spawn();
  await until(() =>
    Deno.connect({ hostname: "127.0.0.1", port }).then((socket) => !socket.close(), () => false)
  );
  return child;
}

export const WALKS = {
  async "log in and stream through nginx with TLS under a sub-path, as the docs say"(browser) {
    const port = findFreePort();
    const base = `https://127.0.0.1:${port}/agent`;
    await using server = await startRouted(
      { chunks: ["The start", " and the end"], hold: "mid-stream" },
      { env: { INITIAL_PASSWORD: PASSWORD, OMNIROUTE_BASE_URL: base } },
    );
    await using _nginx = await startNginx(port, server.url);
    await using ui = await openDashboard(browser, `${base}#/playground`, {
      ignoreHTTPSErrors: true,
    });

    await ui.logIn();
    await ui.press("Send");
    const cookies = await ui.page.context().cookies();
    assertEquals(cookies.map(({ secure, httpOnly, sameSite }) => [secure, httpOnly, sameSite]), [
      [true, true, "Strict"],
    ]);
    // The provider still holds the rest, so nothing on the way has buffered this.
    await ui.see("The start");
    server.provider.release();
    await ui.see("The start and the end");
    await ui.see("completed");

    await ui.visit("Endpoints");
    await ui.see("Smart Routing");
    assertStringIncludes(await ui.page.locator("main").textContent(), `curl '${base}/a2a'`);
    assertEquals(await ui.page.getByText("The agent card sends agents").count(), 0);
    assertEquals(ui.problems, []);
  },
};
