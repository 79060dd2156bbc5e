// A user's program. package_test.ts compiles it with tsc against the tarball and runs it in Node.
import { createClient, TaskError } from "@omniroute-a2a/sdk";

declare const process: { argv: string[] };

const [baseUrl, apiKey] = process.argv.slice(2);
const client = createClient({ baseUrl, apiKey });
const quick = { prompt: "Hello", metadata: { model: "a/m" } };
const held = { prompt: "Hello", metadata: { model: "b/m" } };

const sent = await client.send(quick);
const cost: number | null = sent.metadata.cost_envelope.actual;
// @ts-expect-error: the tarball's types are as strict as the source's
sent.metadata.price;

let streamed = "";
for await (const { chunk } of client.stream(quick)) streamed += chunk?.content ?? "";

let cancelled: string | undefined;
try {
  for await (const event of client.streamText(held)) {
    if (event.type === "start") await client.cancelTask(event.taskId);
  }
} catch (error) {
  if (error instanceof TaskError) cancelled = error.task.state;
}

const controller = new AbortController();
let aborted: string | undefined;
try {
  for await (const { chunk } of client.stream(held, { signal: controller.signal })) {
    if (chunk?.content) controller.abort();
  }
} catch (error) {
  if (error instanceof Error) aborted = error.name;
}

const { total } = await client.api.listTasks();
console.log(JSON.stringify({ text: sent.text, cost, streamed, cancelled, aborted, total }));
