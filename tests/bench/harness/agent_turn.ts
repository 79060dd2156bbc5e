// What a coding agent sends late in a job: about 160 KB in 61 messages, with 20 tools.
import { Buffer } from "node:buffer";
import { ANSWER } from "./answer.ts";

const ROUNDS = 29;
const TOOLS = 20;
/** Stands in every text for a number that differs from one request to the next. */
export const SERIAL = "########";

const prose = (chars, seed) =>
  `“Step ${seed}” ${SERIAL} `.padEnd(
    chars,
    `The handler reads entry ${seed} and checks its "limit".\n`,
  );

const tools = Array.from({ length: TOOLS }, (_, index) => ({
  name: `tool_${index}`,
  description: prose(600, index),
  parameters: {
    type: "object",
    properties: {
      path: { type: "string", description: prose(120, index) },
      limit: { type: "integer", description: prose(80, index) },
    },
    required: ["path"],
  },
}));
const rounds = Array.from({ length: ROUNDS }, (_, index) => ({
  id: `call_${index}`,
  name: `tool_${index % TOOLS}`,
  input: { path: `src/file_${index}.ts` },
  said: prose(200, index),
  result: prose(3_600, index),
}));
const SYSTEM = prose(12_000, 0);
const [OPENING, CLOSING] = [prose(600, 1), prose(200, 2)];

export const chatTurn = (model) => ({
  model,
  tools: tools.map((tool) => ({ type: "function", function: tool })),
  messages: [
    { role: "system", content: SYSTEM },
    { role: "user", content: OPENING },
    ...rounds.flatMap(({ id, name, input, said, result }) => [{
      role: "assistant",
      content: said,
      tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(input) } }],
    }, { role: "tool", tool_call_id: id, content: result }]),
    { role: "user", content: CLOSING },
  ],
});

export function omnirouteTurn(model) {
  const { messages, tools } = chatTurn(model);
  const params = { messages, metadata: { model, tools } };
  return { jsonrpc: "2.0", id: 1, method: "message/send", params };
}

export const messagesTurn = (model) => ({
  model,
  max_tokens: 4_096,
  system: SYSTEM,
  tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
  messages: [
    { role: "user", content: OPENING },
    ...rounds.flatMap(({ id, name, input, said, result }) => [
      {
        role: "assistant",
        content: [{ type: "text", text: said }, { type: "tool_use", id, name, input }],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: result }] },
    ]),
    { role: "user", content: CLOSING },
  ],
});

export const responsesTurn = (model, store) => ({
  model,
  store,
  instructions: SYSTEM,
  tools: tools.map((tool) => ({ type: "function", ...tool })),
  input: [
    { role: "user", content: OPENING },
    ...rounds.flatMap(({ id, name, input, said, result }) => [
      { role: "assistant", content: said },
      { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) },
      { type: "function_call_output", call_id: id, output: result },
    ]),
    { role: "user", content: CLOSING },
  ],
});

/** A call that never sends the same text twice, and costs the load generator only a copy. */
export function variedCall(path, request) {
  const template = Buffer.from(JSON.stringify(request));
  const places = [...template.toString("latin1").matchAll(SERIAL)].map(({ index }) => index);
  let sent = 0;
  function body() {
    const bytes = Buffer.from(template);
    const serial = Buffer.from(String(sent++).padStart(SERIAL.length, "0"));
    for (const place of places) bytes.set(serial, place);
    return bytes;
  }
  return { path, body, holds: (text) => text.includes(ANSWER) };
}
