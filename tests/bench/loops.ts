// What the server spends on a late turn that it has stored, against being sent all of it.
import { cpuMicros } from "./harness/processes.ts";
import { atMost, figure, median } from "./harness/report.ts";
import { Stage } from "./harness/stage.ts";

const TURNS = 30;
const CONVERSATIONS = 150;
const AT_ONCE = 10;
const TEXT = "“Why” is the sky blue by day, and red at sunset? ".repeat(52);
const TOOLS = Array.from({ length: 20 }, (_, index) => ({
  type: "function",
  function: {
    name: `tool_${index}`,
    description: TEXT.slice(0, 400),
    parameters: { type: "object", properties: { text: { type: "string" } } },
  },
}));
const CALL = {
  id: "call_1",
  type: "function",
  function: { name: "tool_0", arguments: JSON.stringify({ text: TEXT }) },
};

/** Calls a tool whenever it has tools. */
function startProvider() {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const calls = (await request.text()).includes('"tools":');
    const message = calls ? { content: null, tool_calls: [CALL] } : { content: TEXT };
    const choices = [{ message, finish_reason: calls ? "tool_calls" : "stop" }];
    return Response.json({ choices, usage: { prompt_tokens: 20, completion_tokens: 5 } });
  });
}

async function rpc({ url, headers: key }, method, params) {
  const headers = { ...key, "content-type": "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const { result, error } = await (await fetch(`${url}/a2a`, { method: "POST", headers, body }))
    .json();
  if (error || /FAILED|REJECTED/.test(result.task.status?.state)) {
    throw new Error(JSON.stringify(error ?? result.task.status));
  }
  return result.task;
}

const send = (server, parts, ids, metadata) =>
  rpc(server, "SendMessage", {
    message: { messageId: "m", role: "ROLE_USER", parts, ...ids },
    metadata,
  });
const times = (count, messages) => Array.from({ length: count }, () => messages).flat();

const RESULT = {
  data: { id: CALL.id, response: TEXT },
  metadata: { adk_type: "function_response" },
};
const QUESTION = { role: "user", content: TEXT };
const KINDS = {
  "a conversation": {
    next: (server, task) => send(server, [{ text: TEXT }], { contextId: task?.contextId }),
    whole: {
      messages: [...times(TURNS - 1, [QUESTION, { role: "assistant", content: TEXT }]), QUESTION],
    },
  },
  "a tool loop": {
    next: (server, task) =>
      task
        ? send(server, [RESULT], { taskId: task.id })
        : send(server, [{ text: TEXT }], {}, { tools: TOOLS }),
    whole: {
      messages: [
        QUESTION,
        ...times(TURNS - 1, [
          { role: "assistant", tool_calls: [CALL] },
          { role: "tool", tool_call_id: CALL.id, content: TEXT },
        ]),
      ],
      metadata: { tools: TOOLS },
    },
  },
};

/** Takes each conversation one turn on, and gives the server's CPU for each. */
async function takeTurn(server, tasks, next) {
  const before = cpuMicros(server.pid);
  const places = tasks.keys();
  await Promise.all(Array.from({ length: AT_ONCE }, async () => {
    for (const place of places) tasks[place] = await next(server, tasks[place]);
  }));
  return (cpuMicros(server.pid) - before) / tasks.length;
}

export async function benchLateTurns(options) {
  await using provider = startProvider();
  await using stage = await Stage.open(options);
  const baseUrl = `http://127.0.0.1:${provider.addr.port}/v1`;
  const models = { m: { contextWindow: 1_000_000, price: { input: 1, output: 4 } } };
  const server = await stage.ours({ config: { providers: { p: { baseUrl, models } } } });
  const rows = [];
  for (const [name, { next, whole }] of Object.entries(KINDS)) {
    const sendWhole = () =>
      takeTurn(server, new Array(CONVERSATIONS), () => rpc(server, "message/send", whole));
    const tasks = new Array(CONVERSATIONS);
    const costs = { stored: [], whole: [] };
    // The median of the five turns around the one that is measured.
    for (let turn = 1; turn <= TURNS + 2; turn++) {
      costs.stored.push(await takeTurn(server, tasks, next));
      if (turn > TURNS - 5) costs.whole.push(await sendWhole());
    }
    const [stored, sent] = Object.values(costs).map((micros) => median(micros.slice(-5)));
    rows.push(
      { measure: `turn ${TURNS} of ${name}, stored`, value: figure(stored, " µs") },
      { measure: "the same, sent whole", value: figure(sent, " µs") },
      atMost("stored against whole", stored / sent, 1, "×"),
    );
  }
  return rows;
}
