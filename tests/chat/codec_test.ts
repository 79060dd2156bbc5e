import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { z } from "zod";
import { ChatMessage } from "../../schemas/chat.ts";
import { carriesSignatures, decodeChatMessages, encodeChatToolCalls } from "../../src/chat/mod.ts";
import { validate } from "../../src/core/mod.ts";

const Messages = z.compile(z.array(ChatMessage));
const wire = (value) => JSON.parse(JSON.stringify(value));
const decode = (messages) => wire(decodeChatMessages(validate(Messages, wire(messages))));
const signed = (data) => ({ provider: "a", protocol: "anthropic", model: "m", data });
const call = (id) => ({ kind: "tool-call", id, name: "weather", arguments: '{"city":"Köln"}' });

Deno.test("an answer comes back whole from a client that returns only its text and calls", () => {
  const parts = [
    { kind: "reasoning", text: "Köln first.", signature: signed({ signature: "s1" }) },
    { kind: "text", text: "Looking." },
    { ...call("1"), signature: signed({ thoughtSignature: "s2" }) },
    { kind: "reasoning", text: "", signature: signed({ redacted: "s3" }) },
    call("2"),
    call("3"),
  ];
  const message = {
    role: "assistant",
    content: "Looking.",
    tool_calls: encodeChatToolCalls(parts),
  };
  assertEquals(decode([message]), [{ role: "assistant", parts }]);
  assertEquals(decode([{ ...message, reasoning_content: "Köln first." }])[0].parts, parts);
  assertEquals(carriesSignatures([message]), true);
  assertEquals(carriesSignatures([{ tool_calls: encodeChatToolCalls([call("3")]) }]), false);
});

Deno.test("a round's results become one message, and cache marks stay where they were", () => {
  const cache_control = { type: "ephemeral", ttl: "1h" };
  const result = (id, text) => ({ kind: "tool-result", id, content: [{ kind: "text", text }] });
  assertEquals(
    decode([
      { role: "developer", content: [{ type: "text", text: "Be brief.", cache_control }] },
      { role: "assistant", content: "", reasoning_content: "Hm.", tool_calls: [] },
      { role: "tool", tool_call_id: "1", content: "Rain" },
      { role: "tool", tool_call_id: "2", content: [{ type: "text", text: "Sun", cache_control }] },
      { role: "user", content: [{ type: "image_url", image_url: { url: "https://x.test/i?a" } }] },
    ]),
    [
      { role: "system", parts: [{ kind: "text", text: "Be brief.", cache: { ttl: "1h" } }] },
      { role: "assistant", parts: [{ kind: "reasoning", text: "Hm." }] },
      {
        role: "user",
        parts: [result("1", "Rain"), { ...result("2", "Sun"), cache: { ttl: "1h" } }],
      },
      {
        role: "user",
        parts: [{ kind: "url", url: "https://x.test/i?a", mediaType: "image/jpeg" }],
      },
    ],
  );
});

Deno.test("a faulty message is refused with its field named", () => {
  const [sound] = encodeChatToolCalls([call("1")]);
  const damaged = { ...sound, extra_content: { google: { thought_signature: "oa2a.e30" } } };
  for (
    const [message, why] of [
      [{ role: "tool", content: "Rain" }, "0.tool_call_id"],
      [{ role: "user" }, "0.content: is required"],
      [{ role: "user", content: "Hi", tool_calls: [sound] }, "only the assistant"],
      [{ role: "user", content: [{ type: "file", file: { file_id: "f" } }] }, "0.file.file_data"],
      [{ role: "assistant", tool_calls: [damaged] }, "extra_content is damaged"],
    ]
  ) assertStringIncludes(assertThrows(() => decode([message])).message, why);
});
