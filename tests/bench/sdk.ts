// The SDK's stream reader, fed from memory so that only its own time counts.
import { gzipSync } from "node:zlib";
import { createClient } from "../../sdk/mod.ts";
import { bundleSdk } from "../sdk/bundle.ts";
import { atMost, median } from "./harness/report.ts";

const READ_BYTES = 16 * 1024;
const ids = { taskId: crypto.randomUUID(), contextId: crypto.randomUUID() };

/** A client to which every call streams these texts, as the server frames them in A2A 1.0. */
function clientStreaming(texts) {
  const status = (state) => ({ state, timestamp: new Date().toISOString() });
  const results = [
    { task: { id: ids.taskId, contextId: ids.contextId, status: status("TASK_STATE_WORKING") } },
    ...texts.map((text, i) => ({
      artifactUpdate: { ...ids, artifact: { artifactId: "a", parts: [{ text }] }, append: i > 0 },
    })),
    { statusUpdate: { ...ids, status: status("TASK_STATE_COMPLETED") } },
  ];
  const frames = results.map((result) =>
    `data: ${JSON.stringify({ jsonrpc: "2.0", id: 1, result })}\n\n`
  );
  const bytes = new TextEncoder().encode(frames.join(""));
  function* reads() {
    for (let at = 0; at < bytes.length; at += READ_BYTES) yield bytes.subarray(at, at + READ_BYTES);
  }
  const headers = { "content-type": "text/event-stream" };
  return createClient({
    fetch: () => Promise.resolve(new Response(ReadableStream.from(reads()), { headers })),
  });
}

/** The median time in ms to read a stream of `count` chunks of `size` characters. */
async function readingTime(count, size, runs) {
  const client = clientStreaming(Array(count).fill("x".repeat(size)));
  const times = [];
  while (times.length < runs) {
    const start = performance.now();
    let length = 0;
    for await (const { type, text } of client.streamText("Hello")) {
      if (type === "text") length += text.length;
    }
    times.push(performance.now() - start);
    if (length !== count * size) throw new Error(`Read ${length} of ${count * size} characters`);
  }
  return median(times);
}

export async function benchSdk() {
  const small = await readingTime(20, 4, 1_001);
  const medium = await readingTime(10_000, 4, 9);
  const large = await readingTime(100_000, 4, 5);
  const oneFrame = await readingTime(1, 16_000_000, 5);
  const size = gzipSync(await bundleSdk()).length / 1000;
  return [
    atMost("SDK: a whole stream of 20 chunks", small, 0.5, " ms"),
    atMost("SDK: each chunk of a stream of 100,000", large / 100, 10, " µs"),
    atMost("SDK: time for ten times the chunks", large / medium, 15, "×"),
    atMost("SDK: one chunk of 16 MB", oneFrame, 200, " ms"),
    atMost("SDK: minified and gzipped, with dependencies", size, 10, " KB"),
  ];
}

if (import.meta.main) console.table(await benchSdk());
