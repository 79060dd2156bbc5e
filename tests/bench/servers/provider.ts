// An OpenAI-style provider that answers at once. Its argument, in JSON, sets how it streams: each
// event is an HTTP chunk of its own unless `together`, and the first `paced` wait `pauseMs` each.
import { ANSWER, TOKENS } from "../harness/answer.ts";

const { together, paced = 0, pauseMs } = JSON.parse(Deno.args[0]);
const usage = {
  prompt_tokens: 20,
  completion_tokens: TOKENS.length,
  total_tokens: 20 + TOKENS.length,
};
const encode = (text) => new TextEncoder().encode(text);
const reply = (object, fields) =>
  JSON.stringify({ id: "chatcmpl-1", object, created: 1, model: "m0", ...fields });
const event = (fields) => `data: ${reply("chat.completion.chunk", fields)}\n\n`;
const choices = (fields, finish_reason = null) => [{ index: 0, ...fields, finish_reason }];

const COMPLETION = encode(reply("chat.completion", {
  choices: choices({ message: { role: "assistant", content: ANSWER } }, "stop"),
  usage,
}));
const EVENTS = [
  ...TOKENS.map((content) => event({ choices: choices({ delta: { content } }) })),
  event({ choices: choices({ delta: {} }, "stop") }) + event({ choices: [], usage }) +
  "data: [DONE]\n\n",
];
const WRITES = EVENTS.map(encode);
const ONE_WRITE = encode(EVENTS.join(""));

function eventByEvent() {
  let next = 0;
  return new ReadableStream({
    async pull(controller) {
      if (next < paced) await new Promise((resolve) => setTimeout(resolve, pauseMs));
      controller.enqueue(WRITES[next++]);
      if (next === WRITES.length) controller.close();
    },
  });
}

const onListen = ({ port }) => console.log(`http://127.0.0.1:${port}`);
Deno.serve({ hostname: "127.0.0.1", port: 0, onListen }, async (request) => {
  if (!(await request.text()).includes('"stream":true')) {
    return new Response(COMPLETION, { headers: { "content-type": "application/json" } });
  }
  const body = together ? ONE_WRITE : eventByEvent();
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
});
