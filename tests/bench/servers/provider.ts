// An OpenAI-style provider whose pace is set by its argument, in JSON, or by a PUT of the same. A
// whole answer takes `answerMs`. A stream opens with `padding` more tokens; each event is an HTTP
// chunk of its own unless `together`, and the first `paced` wait `pauseMs` each.
import { Buffer } from "node:buffer";
import { ANSWER, TOKENS } from "../harness/answer.ts";

let pace = JSON.parse(Deno.args[0]);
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

const PADDING = encode(event({ choices: choices({ delta: { content: "word " } }) }));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function eventByEvent({ padding = 0, paced = 0, pauseMs }) {
  let next = -padding;
  return new ReadableStream({
    async pull(controller) {
      if (next + padding < paced) await sleep(pauseMs);
      controller.enqueue(WRITES[next++] ?? PADDING);
      if (next === WRITES.length) controller.close();
    },
  });
}

const onListen = ({ port }) => console.log(`http://127.0.0.1:${port}`);
Deno.serve({ hostname: "127.0.0.1", port: 0, onListen }, async (request) => {
  if (request.method === "PUT") return Response.json(pace = await request.json());
  if (!Buffer.from(await request.arrayBuffer()).toString("latin1").includes('"stream":true')) {
    if (pace.answerMs) await sleep(pace.answerMs);
    return new Response(COMPLETION, { headers: { "content-type": "application/json" } });
  }
  const body = pace.together ? ONE_WRITE : eventByEvent(pace);
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
});
