// One request, through each dialect and front.
import { ask } from "../support/server.ts";

const TOOL = { name: "save", description: "Saves a note.", parameters: { type: "object" } };

const rpc = (method, params, headers) =>
  ["/a2a", { jsonrpc: "2.0", id: 1, method, params }, headers] as const;
const front = (path, { model = "a/m", budget, stream }, body) =>
  [path, { model, stream, ...body }, budget && { "x-omniroute-budget": `${budget}` }] as const;
const toMetadata = ({ model, budget, tools }) => ({
  model,
  budget,
  tools: tools && [{ type: "function", function: TOOL }],
});

/** Each gives the path, the body and the headers of a request. */
const WAYS = {
  omniroute: (text, how) =>
    rpc(how.stream ? "message/stream" : "message/send", ask(text, toMetadata(how))),
  "0.3": (text, how) =>
    rpc(how.stream ? "message/stream" : "message/send", {
      message: { messageId: crypto.randomUUID(), role: "user", parts: [{ kind: "text", text }] },
      metadata: toMetadata(how),
    }),
  "1.0": (text, how) =>
    rpc(how.stream ? "SendStreamingMessage" : "SendMessage", {
      message: { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text }] },
      metadata: toMetadata(how),
    }, { "a2a-version": "1.0" }),
  chat: (content, how) =>
    front("/v1/chat/completions", how, {
      messages: [{ role: "user", content }],
      tools: how.tools && [{ type: "function", function: TOOL }],
    }),
  responses: (input, how) =>
    front("/v1/responses", how, { input, tools: how.tools && [{ type: "function", ...TOOL }] }),
  messages: (content, how) =>
    front("/v1/messages", how, {
      max_tokens: how.cap,
      messages: [{ role: "user", content }],
      tools: how.tools && [{ name: TOOL.name, input_schema: TOOL.parameters }],
    }),
};

export const ALL = Object.keys(WAYS).flatMap((
  way,
) => [{ way, stream: false }, { way, stream: true }]);
/** Anthropic's protocol has no request without a cap. */
export const UNCAPPED = ALL.filter(({ way }) => way !== "messages");

/** Gives the reply as it was sent, in which a whole answer has its last word. */
export async function send(client, how, text = "Hi") {
  const [path, body, headers] = WAYS[how.way](text, { cap: 64_000, ...how });
  return await (await client.fetch("POST", path, body, { headers, signal: how.signal })).text();
}
