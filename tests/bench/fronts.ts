// The /v1 endpoints at full load, on one line and on an agent's turn, beside the floor and Portkey.
import { chatTurn, messagesTurn, responsesTurn } from "./harness/agent_turn.ts";
import { ANSWER } from "./harness/answer.ts";
import { PROMPT } from "./harness/calls.ts";
import { FLOOR, PORTKEY, Stage } from "./harness/stage.ts";
import { against, race, rateRow } from "./throughput.ts";

const CHAT = "/v1/chat/completions";

function call(path, request) {
  const body = JSON.stringify(request);
  return { path, body: () => body, holds: (text) => text.includes(ANSWER) };
}

/** The floor and Portkey, each sending `chat` on to a provider of the same protocol. */
async function others(stage, chat) {
  const peers = (await stage.peers()).filter(({ name }) => name === PORTKEY);
  return [await stage.floor(), ...peers].map((entry) => ({ ...entry, call: call(CHAT, chat) }));
}

export async function benchOneLine(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const chat = { model: "auto", messages: [{ role: "user", content: PROMPT }] };
  const responses = { model: "auto", input: PROMPT };
  const ours = Object.entries({
    "Chat Completions": call(CHAT, chat),
    "Messages, translated": call("/v1/messages", { ...chat, max_tokens: 4_096 }),
    "Responses, translated": call("/v1/responses", { ...responses, store: false }),
    "Responses, translated and stored": call("/v1/responses", responses),
  }).map(([name, call]) => ({ name, server, call }));
  const results = await race(stage, [...await others(stage, chat), ...ours], options);
  return [...results.map(rateRow), ...stage.skipped, ...against(results, [ours[0]], FLOOR, 0.55)];
}

export async function benchAgentTurn(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const [same, ...translated] = Object.entries({
    "Chat Completions": call(CHAT, chatTurn("auto")),
    "Messages, translated": call("/v1/messages", messagesTurn("auto")),
    "Responses, translated": call("/v1/responses", responsesTurn("auto", false)),
  }).map(([name, call]) => ({ name, server, call }));
  const stored = {
    name: "Responses, translated and stored",
    server,
    call: call("/v1/responses", responsesTurn("auto", true)),
  };
  const entries = [...await others(stage, chatTurn("m0")), same, ...translated, stored];
  const results = await race(stage, entries, options);
  return [
    ...results.map(rateRow),
    ...stage.skipped,
    ...against(results, [same], PORTKEY, 6),
    ...against(results, translated, PORTKEY, 4),
  ];
}
