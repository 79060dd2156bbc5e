// /v1 on one line, and /v1 and A2A on an agent's turn, at full load beside the floor and Portkey.
import {
  chatTurn,
  messagesTurn,
  omnirouteTurn,
  responsesTurn,
  SERIAL,
  variedCall as call,
} from "./harness/agent_turn.ts";
import { PROMPT } from "./harness/calls.ts";
import { FLOOR, PORTKEY, Stage } from "./harness/stage.ts";
import { against, race, rateRow } from "./throughput.ts";

export const CHAT = "/v1/chat/completions";
const LINE = `${SERIAL} ${PROMPT}`;
export const ONE_LINE = { model: "auto", messages: [{ role: "user", content: LINE }] };

/** The floor and Portkey, each sending `chat` on to a provider of the same protocol. */
async function others(stage, chat) {
  const peers = await stage.peers({}, [PORTKEY]);
  return [await stage.floor(), ...peers].map((entry) => ({ ...entry, call: call(CHAT, chat) }));
}

export async function benchOneLine(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const responses = { model: "auto", input: LINE };
  const ours = Object.entries({
    "Chat Completions": call(CHAT, ONE_LINE),
    "Messages, translated": call("/v1/messages", { ...ONE_LINE, max_tokens: 4_096 }),
    "Responses, translated": call("/v1/responses", { ...responses, store: false }),
    "Responses, translated and stored": call("/v1/responses", responses),
  }).map(([name, call]) => ({ name, server, call }));
  const results = await race(stage, [...await others(stage, ONE_LINE), ...ours], options);
  return [...results.map(rateRow), ...stage.skipped, ...against(results, [ours[0]], FLOOR, 0.55)];
}

export async function benchAgentTurn(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const [same, ...converted] = Object.entries({
    "Chat Completions": call(CHAT, chatTurn("auto")),
    "Messages, translated": call("/v1/messages", messagesTurn("auto")),
    "Responses, translated": call("/v1/responses", responsesTurn("auto", false)),
    "A2A": call("/a2a", omnirouteTurn("auto")),
  }).map(([name, call]) => ({ name, server, call }));
  const stored = {
    name: "Responses, translated and stored",
    server,
    call: call("/v1/responses", responsesTurn("auto", true)),
  };
  const entries = [...await others(stage, chatTurn("m0")), same, ...converted, stored];
  const results = await race(stage, entries, options);
  return [
    ...results.map(rateRow),
    ...stage.skipped,
    ...against(results, [same], PORTKEY, 6),
    ...against(results, converted, PORTKEY, 4),
  ];
}
