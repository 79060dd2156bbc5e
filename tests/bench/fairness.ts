// One key takes all the memory it can, in each way that there is, while another sends as usual.
import { setTimeout as sleep } from "node:timers/promises";
import { callUnread, image, sendPart, stallUpload, times } from "../limits/greedy.ts";
import { clientFor } from "../support/server.ts";
import { peakResidentMb } from "./harness/processes.ts";
import { atLeast, atMost, figure, percentile } from "./harness/report.ts";
import { asManager, Stage, withNewKey } from "./harness/stage.ts";

const IMAGE_BYTES = 20_000_000;
/** How long what was left open is watched. By default, until those that wait for room are refused. */
const WATCH_ROUNDS = 16;

async function startWithImage(client, model, returnImmediately) {
  const { body } = await sendPart(client, image(IMAGE_BYTES), { model, returnImmediately });
  if (!body.result) throw new Error(`The image was refused: ${JSON.stringify(body)}`);
  return body.result.task;
}

const CASES = {
  async "300 follow-ups to a 20 MB image"(client) {
    const { contextId } = await startWithImage(client, "slow/m");
    await times(300, () => sendPart(client, { text: "and?" }, { model: "slow/m", contextId }));
  },
  async "300 subscribers to that task who never read"(client, stack, watch) {
    const { id } = await startWithImage(client, "silent/m", true);
    await times(300, () => callUnread(client, stack, "SubscribeToTask", id));
    await watch();
  },
  async "450 unread GetTask replies"(client, stack, watch) {
    const { id } = await startWithImage(client, "slow/m");
    await times(450, () => callUnread(client, stack, "GetTask", id));
    await watch();
  },
  async "100 endless provider replies"(client) {
    const models = ["endless-json/m", "endless-events/m"];
    await times(100, (n) => sendPart(client, { text: "Hi" }, { model: models[n % 2] }));
  },
  async "22,000 slow tasks of 60 KB"(client) {
    const part = { text: "word ".repeat(12_000) };
    let left = 22_000;
    await times(16, async () => {
      while (left-- > 0) {
        await sendPart(client, part, { model: "silent/m", returnImmediately: true });
      }
    });
  },
  async "60 stalled uploads of 25 MB"(client, stack, watch) {
    await times(60, () => stallUpload(client, stack, 25_000_000));
    await watch();
  },
};

const bearerKey = ({ headers }) => headers.authorization.replace("Bearer ", "");

async function measure(stage, moreProviders, trouble, seconds) {
  await using server = await stage.ours({ moreProviders, config: { log: { level: "error" } } });
  const key = bearerKey(await withNewKey(server));
  const worker = new Worker(import.meta.resolve("./harness/bystander.ts"), { type: "module" });
  const ask = (message) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(message);
    });
  using stack = new DisposableStack();
  stack.defer(() => worker.terminate());
  await ask({ server: { url: server.url, headers: server.headers }, model: "p0/m0" });
  const operator = clientFor(server.url, bearerKey(asManager(server)));
  let heldMb = 0;
  const sampler = setInterval(async () => {
    const { body } = await operator.get("/metrics").catch(() => ({ body: "" }));
    heldMb = Math.max(heldMb, (body.match(/^omniroute_memory_held_bytes (\d+)/m)?.[1] ?? 0) / 1e6);
  }, 250);
  stack.defer(() => clearInterval(sampler));
  await trouble(
    { ...clientFor(server.url, key), key },
    stack,
    () => sleep(WATCH_ROUNDS * seconds * 1_000),
  );
  const { status } = await operator.request("PATCH", "/api/settings", { requireLogin: true });
  const { latencies, failed, firstFailure } = await ask("stop");
  if (failed) console.error(`The other key's first failure: ${firstFailure}`);
  return {
    heldMb,
    peakMb: peakResidentMb(server.pid),
    p99: percentile(latencies, 0.99),
    worst: percentile(latencies, 1),
    refused: failed + Number(status !== 200),
  };
}

export async function benchFairness(options) {
  await using stage = await Stage.open(options);
  const { url } = await stage.helper("greedy_provider");
  const moreProviders = Object.fromEntries(
    ["silent", "slow", "endless-json", "endless-events"]
      .map((id) => [id, { baseUrl: `${url}/${id}`, models: { m: { images: true } } }]),
  );
  const rows = [];
  for (const [name, trouble] of Object.entries(CASES)) {
    const { heldMb, peakMb, p99, worst, refused } = await measure(
      stage,
      moreProviders,
      trouble,
      options.seconds,
    );
    rows.push(
      atMost(`${name}: peak memory`, peakMb, 800, " MB"),
      atLeast("  counted at most, which shows that the load took hold", heldMb, 64, " MB"),
      atMost("  the other key's p99", p99, 250, " ms"),
      { measure: "  its longest wait", value: figure(worst, " ms") },
      atMost("  its requests, and the operator's, that failed", refused, 0),
    );
  }
  return rows;
}
