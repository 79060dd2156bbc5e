import { Buffer } from "node:buffer";
import { assertEquals } from "@std/assert";
import { startProvider } from "../support/provider.ts";
import { startFronted } from "./world.ts";

const protocol = "openai-responses";
const question = { role: "user", content: "Hi" };

Deno.test("a token that a caller wrote cannot name what is stored at the provider", async () => {
  await using a = await startProvider({ protocol, lenient: true });
  await using server = await startFronted({ a: a.entry() });
  const theirs = [{ type: "input_file", file_id: "file-theirs" }];
  for (
    const data of [{ type: "item_reference", id: "theirs" }, {
      type: "message",
      role: "user",
      content: theirs,
      encrypted_content: "x",
    }]
  ) {
    const signature = { provider: "a", protocol, model: "m", data };
    const token = "__oa2a_" + Buffer.from(JSON.stringify({ signature })).toString("base64url");
    const input = [{ type: "reasoning", summary: [], encrypted_content: token }, question];
    assertEquals((await server.post("/v1/responses", { input })).status, 200);
    assertEquals(JSON.stringify(a.calls.at(-1).body).includes("theirs"), false);
  }
});

Deno.test("a hosted tool is refused wherever it is declared", async () => {
  await using a = await startProvider({ protocol });
  await using server = await startFronted({ a: a.entry() });
  const tools = [{ type: "file_search", vector_store_ids: ["theirs"] }];
  for (
    const body of [
      { input: [{ type: "additional_tools", role: "developer", tools }, question] },
      { input: [question, { type: "tool_search_output", call_id: "x", tools }] },
      { input: "Hi", tools: [{ type: "namespace", name: "n", description: "", tools }] },
      { input: "Hi", tools: [{ type: "collections_search" }] },
      { input: "Hi", tools: [{ type: "document_library", library_ids: ["theirs"] }] },
    ]
  ) {
    const { status, body: { error } } = await server.post("/v1/responses", body);
    assertEquals([status, /runs at the provider/.test(error?.message)], [400, true]);
  }
  assertEquals(a.calls.length, 0);
});
