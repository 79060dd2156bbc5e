// One tool loop, as a caller of each dialect runs it.
import { assertEquals } from "@std/assert";
import { OmniStreamFrame } from "../../schemas/rpc/omniroute.ts";
import { answerOf, conforming, speak, stateOf, V03, V1 } from "./support.ts";

const parameters = { type: "object", properties: { city: { type: "string" } } };
export const TOOLS = [
  { type: "function", function: { name: "weather", description: "The weather.", parameters } },
  { type: "function", function: { name: "clock" } },
];
export const CALLS = [{ name: "weather", args: { city: "Rome" } }, { name: "clock", args: {} }];
export const THOUGHT = "Two tools will do.";
export const SIGNATURE = "c2lnbmVk";

/** A provider's behaviour: it calls both tools at once, then answers. */
export const callThenAnswer = ({ results }) =>
  results.length > 0
    ? { chunks: ["Sunny ", "at noon"] }
    : { text: "Looking.", reasoning: THOUGHT, signature: SIGNATURE, toolCalls: CALLS };

export const runTool = ({ name }) => ({ said: `${name} says 7` });

export const listCalls = ({ status }) => status.message.parts.map(({ data }) => data);

export function resultPart(version, call, response = runTool(call)) {
  const part = version.data({ id: call.id, name: call.name, response });
  return { ...part, metadata: { adk_type: "function_response" } };
}

function standardLoop(version) {
  return async (server, { metadata, streamed, betweenRounds }) => {
    const a2a = speak(version, server);
    const ask = async (...message) =>
      streamed ? await Array.fromAsync(await a2a.stream(...message)) : [await a2a.send(...message)];
    const first = await ask("Rome?", { metadata });
    assertEquals(stateOf(first.at(-1)), "input-required", JSON.stringify(first.at(-1)));
    for (const part of first.at(-1).status.message.parts) {
      assertEquals(part.metadata, { adk_type: "function_call", adk_is_long_running: true });
    }
    const calls = listCalls(first.at(-1));
    await betweenRounds?.();
    const results = calls.map((call) => resultPart(version, call));
    const second = await ask(results, { taskId: first[0].id });
    assertEquals(stateOf(second.at(-1)), "completed", JSON.stringify(second.at(-1)));
    const { metadata: result } = second.at(-1);
    return { calls, text: answerOf(...second), result, replies: [first, second] };
  };
}

async function omnirouteLoop(server, { metadata, streamed, betweenRounds }) {
  const messages = [{ role: "user", content: "Rome?" }];
  const replies = [];
  async function ask() {
    if (!streamed) {
      const { result, error } = (await server.rpc("message/send", { messages, metadata })).body;
      assertEquals([error, result?.task.state], [undefined, "completed"]);
      replies.push(result);
      return { text: result.artifacts.map(({ content }) => content).join(""), ...result };
    }
    const frames = await Array.fromAsync(
      await server.stream("message/stream", { messages, metadata }),
    );
    const events = frames.map((frame) => conforming(OmniStreamFrame, frame).params);
    assertEquals(events.at(-1).task.state, "completed", JSON.stringify(events.at(-1)));
    replies.push(events);
    return { text: events.map(({ chunk }) => chunk?.content ?? "").join(""), ...events.at(-1) };
  }
  const { text: content, metadata: { tool_calls, finish_reason } } = await ask();
  assertEquals(finish_reason, "tool_calls");
  const calls = tool_calls
    .map(({ id, function: call }) => ({ id, name: call.name, args: JSON.parse(call.arguments) }));
  await betweenRounds?.();
  messages.push(
    { role: "assistant", content: content || null, tool_calls },
    ...calls.map((call) => (
      { role: "tool", tool_call_id: call.id, content: JSON.stringify(runTool(call)) }
    )),
  );
  const { text, metadata: result } = await ask();
  return { calls, text, result, replies };
}

/** Each gives `{ calls, text, result, replies }`. */
export const LOOPS = {
  "0.3": standardLoop(V03),
  "1.0": standardLoop(V1),
  OmniRoute: omnirouteLoop,
};
