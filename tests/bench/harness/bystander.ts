// A worker that sends 50 KB prompts at a steady rate until it is told to stop, and then posts their
// latencies. It has a thread of its own, so that making the other load does not count as waiting.
import { setTimeout as sleep } from "node:timers/promises";
import { omnirouteCall } from "./calls.ts";
import { connect } from "./load.ts";

const PER_SECOND = 20;
const LONGEST_SECONDS = 180;
const nextMessage = () => new Promise((resolve) => self.onmessage = ({ data }) => resolve(data));

const { server, model } = await nextMessage();
const call = omnirouteCall({ prompt: "word ".repeat(10_000), model });
await using client = connect({ server, call }, LONGEST_SECONDS);
for (let warm = 0; warm < 50; warm++) await client.send();

let stopped = false;
nextMessage().then(() => stopped = true);
self.postMessage("warm");
const latencies = [];
while (!stopped && latencies.length < PER_SECOND * LONGEST_SECONDS) {
  const began = performance.now();
  latencies.push(client.send().then(() => performance.now() - began));
  await sleep(1_000 / PER_SECOND);
}
self.postMessage({ latencies: await Promise.all(latencies), ...client.tally });
