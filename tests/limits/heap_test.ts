import { Buffer } from "node:buffer";
import { assert, assertEquals, assertLess, assertMatch, assertStringIncludes } from "@std/assert";
import { startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { ask } from "../support/server.ts";
import { until } from "../support/until.ts";
import { openRequest } from "./socket.ts";

const MIB = 1024 * 1024;
const PIECE = MIB / 4;
const SPACES = Buffer.alloc(MIB, " ");

const call = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });

function* endless(piece, first = "") {
  yield first;
  for (;;) yield piece;
}

/** Sends `pieces` until they end or the server answers, as a careful client does. */
async function upload(server, headers, pieces) {
  using request = await openRequest(server, "/a2a", headers);
  let answered = false;
  let sent = 0;
  const reply = request.reply().finally(() => answered = true);
  const sending = async () => {
    for (const piece of pieces) {
      if (answered) return;
      await request.write(piece);
      sent += piece.length;
    }
  };
  // A server that has refused may hang up in the middle of a write.
  sending().catch(() => {});
  return { ...await reply, sent };
}

Deno.test("under a 512 MB heap, other callers are served through", async (t) => {
  await using good = await startProvider();
  await using hostile = await startProvider();
  await using server = await startProcess({
    denoFlags: ["--v8-flags=--max-old-space-size=512"],
    config: { providers: { good: good.entry({ images: true }), hostile: hostile.entry() } },
  });
  const step = (name, trouble) =>
    t.step(name, async () => {
      const served = async () => {
        const { body } = await server.send("Hi", { model: "good/m" });
        assertEquals(body.result?.artifacts[0].content, "Hello", JSON.stringify(body));
      };
      await Promise.all([trouble(), served()]);
      await served();
    });

  await step("a 1 GB body, with and without Content-Length", async () => {
    for (const headers of [{ "content-length": 1024 * MIB }, {}]) {
      const { status, text, sent } = await upload(server, headers, Array(1024).fill(SPACES));
      assertEquals(status, 413);
      assertStringIncludes(text, "limits.bodyBytes");
      assertLess(sent, 512 * MIB);
    }
  });

  await step("JSON nested 100,000 deep, or of ten million objects", async () => {
    const bodies = {
      jsonDepth: "[".repeat(100_000) + "]".repeat(100_000),
      jsonValues: `[${"{},".repeat(10_000_000)}{}]`,
    };
    for (const [limit, text] of Object.entries(bodies)) {
      const { status, body } = await server.post("/a2a", text);
      assertEquals(status, 413);
      assertStringIncludes(body.error.message, `limits.${limit}`);
    }
  });

  await step("a 20 MB image, which fits", async () => {
    const parts = [{ mediaType: "image/png", raw: "AAAA".repeat(7_000_000) }];
    const { body } = await server.rpc("SendMessage", {
      message: { messageId: "m", role: "ROLE_USER", parts },
      configuration: { historyLength: 0 },
      metadata: { model: "good/m" },
    });
    assertEquals(body.result?.task.status.state, "TASK_STATE_COMPLETED");
  });

  await step("a hundred 20 MB bodies at once", async () => {
    hostile.set({ hold: "headers" });
    const body = Buffer.from(call(
      "message/send",
      ask("word ".repeat(4 * MIB), {
        model: "hostile/m",
      }),
    ));
    const pieces = Array.from(
      { length: Math.ceil(body.length / PIECE) },
      (_, n) => body.subarray(n * PIECE, (n + 1) * PIECE),
    );
    const replies = [];
    const uploads = Array.from({ length: 100 }, async () => {
      replies.push(await upload(server, { "content-length": body.length }, pieces));
    });
    await until(() => replies.length + hostile.calls.length === 100, 60_000);
    assertEquals((await server.send("Hi", { model: "good/m" })).status, 200);
    hostile.release();
    await Promise.all(uploads);
    const refused = replies.filter(({ status }) => status !== 200);
    assert(refused.length >= 90 && refused.length < 100, `${refused.length} were refused`);
    for (const { head, text } of refused) {
      assertMatch(head, /retry-after: 1/i);
      assertStringIncludes(text, "limits.bodyBytesInFlight");
    }
  });

  await step("many large schemas, each new", async () => {
    hostile.set({ text: "{}" });
    for (let number = 0; number < 60; number++) {
      // Two bytes a character, once in memory.
      const schema = { title: `${number}`, description: "Ω".padEnd(3 * MIB) };
      const response_format = { type: "json_schema", json_schema: { name: "s", schema } };
      const { body } = await server.send("Hi", { model: "hostile/m", response_format });
      assertEquals(body.result?.artifacts[0].content, "{}", body.error?.message);
      hostile.calls.pop();
    }
  });

  const event = `data: ${
    JSON.stringify({ choices: [{ delta: { content: "x".repeat(MIB / 2) } }] })
  }\n\n`;
  const eventStream = { "content-type": "text/event-stream" };

  await step("a provider that never stops sending", async () => {
    hostile.set(() => ({ raw: endless(SPACES, "{") }));
    const { status, body } = await server.send("Hi", { model: "hostile/m" });
    assertEquals(status, 500);
    assertStringIncludes(JSON.stringify(body), "limits.providerReplyBytes");
    await until(() => hostile.calls.at(-1).closed);
  });

  await step("a client that never reads an answer that never ends", async () => {
    hostile.set(() => ({ raw: endless(event), headers: eventStream }));
    const text = call("message/stream", ask("Hi", { model: "hostile/m" }));
    using deaf = await openRequest(server, "/a2a", { "content-length": text.length });
    const before = hostile.calls.length;
    await deaf.write(text);
    await until(() => hostile.calls[before]?.closed, 60_000);
  });
});
