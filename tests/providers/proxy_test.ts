import { assertEquals } from "@std/assert";
import { once } from "node:events";
import { createServer } from "node:http";
import { startProvider } from "../support/provider.ts";
import { createClient } from "./harness.ts";

Deno.test("HTTPS_PROXY carries calls to other hosts, but not to loopback", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const address = `127.0.0.1:${proxy.address().port}`;
  const env = { HTTPS_PROXY: address, HTTP_PROXY: address };
  await using fake = await startProvider();
  await using remote = createClient({ baseUrl: "https://provider.invalid/v1" }, { env });
  await using local = createClient(fake.entry(), { env });
  const [refused, answered] = [await remote.ask(), await local.ask()];
  proxy.close();
  assertEquals([refused.failure.class, refused.billable], ["broken", false]);
  assertEquals([tunnels, answered.text], [["provider.invalid:443"], "Hello"]);
});
