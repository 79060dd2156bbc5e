// An agent on the official SDK that forwards to the provider, with the fewest events a task needs.
import { AgentCard, TaskState } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import { createParser } from "eventsource-parser";
import express from "express";
import { openSqlStore } from "./official_store.ts";

const [upstream, mode, databaseFile] = Deno.args;
const stream = mode === "stream";
const status = (state) => ({ state, timestamp: new Date().toISOString() });

async function ask(content, emit) {
  const reply = await fetch(upstream, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model: "m0", messages: [{ role: "user", content }], stream }),
  });
  if (!stream) return emit((await reply.json()).choices[0].message.content);
  const parser = createParser({
    onEvent({ data }) {
      const text = data !== "[DONE]" && JSON.parse(data).choices[0]?.delta.content;
      if (text) emit(text);
    },
  });
  for await (const text of reply.body.pipeThrough(new TextDecoderStream())) parser.feed(text);
}

const executor = {
  async execute({ taskId, contextId, userMessage }, bus) {
    bus.publish(AgentEvent.task({
      id: taskId,
      contextId,
      status: status(TaskState.TASK_STATE_WORKING),
      history: [userMessage],
      artifacts: [],
    }));
    let chunks = 0;
    await ask(userMessage.parts[0].content.value, (value) => {
      const artifact = { artifactId: "answer", parts: [{ content: { $case: "text", value } }] };
      bus.publish(AgentEvent.artifactUpdate({ taskId, contextId, artifact, append: chunks++ > 0 }));
    });
    bus.publish(
      AgentEvent.statusUpdate({
        taskId,
        contextId,
        status: status(TaskState.TASK_STATE_COMPLETED),
      }),
    );
    bus.finished();
  },
  cancelTask: () => Promise.reject(new Error("This agent does not cancel")),
};

const card = AgentCard.fromJSON({
  name: "Forwarder",
  capabilities: { streaming: true },
  supportedInterfaces: [{
    url: "http://127.0.0.1/a2a",
    protocolBinding: "JSONRPC",
    protocolVersion: "1.0",
  }],
});
const store = databaseFile ? await openSqlStore(databaseFile) : new InMemoryTaskStore();
const requestHandler = new DefaultRequestHandler(card, store, executor);
const server = express()
  .use("/a2a", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }))
  .listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
