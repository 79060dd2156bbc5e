// Memory while thousands of slow streams are open, beside a plain proxy.
import { mixedCall } from "./harness/calls.ts";
import { atRate, connect } from "./harness/load.ts";
import { residentMb } from "./harness/processes.ts";
import { atLeast, atMost, figure } from "./harness/report.ts";
import { Stage } from "./harness/stage.ts";

const STREAMS = 3_000;
const OPENED_PER_SECOND = 1_000;
const TOKENS_PER_SECOND = 2;

/** Memory is sampled until the first stream ends. */
async function holdOpen(entry, seconds) {
  const { pid } = entry.server;
  await using client = connect(entry, 2 * seconds, STREAMS);
  const idleMb = residentMb(pid);
  let peakMb = idleMb;
  let openAtOnce = 0;
  const sampler = setInterval(() => {
    if (!client.tally.answered) peakMb = Math.max(peakMb, residentMb(pid));
  }, 100);
  const opened = () => client.tally.answered || openAtOnce++;
  await atRate({ perSecond: OPENED_PER_SECOND, count: STREAMS }, () => client.send(opened));
  clearInterval(sampler);
  await entry.server[Symbol.asyncDispose]();
  return { ...client.tally, openAtOnce, peakMb, kbEach: (peakMb - idleMb) * 1_000 / STREAMS };
}

export async function benchOpenStreams(options) {
  const seconds = Math.max(6, 10 * options.seconds);
  const pace = { paced: seconds * TOKENS_PER_SECOND, pauseMs: 1_000 / TOKENS_PER_SECOND };
  await using stage = await Stage.open(options, pace);
  const floor = await holdOpen(await stage.floor({ stream: true }), seconds);
  const ours = await holdOpen(
    { server: await stage.ours(), call: mixedCall({ stream: true }) },
    seconds,
  );
  if (ours.failed) console.error(`The first dropped stream: ${ours.firstFailure}`);
  return [
    {
      measure: "the floor",
      value: `${figure(floor.openAtOnce)} open, ${floor.failed} dropped, ${
        figure(floor.peakMb, " MB")
      }, ${figure(floor.kbEach, " KB")} a stream`,
    },
    atLeast("open at once, over the three dialects", ours.openAtOnce, STREAMS),
    atMost("dropped", ours.failed, 0),
    atMost("peak memory", ours.peakMb, floor.peakMb, " MB"),
    atMost("memory above idle, for each stream", ours.kbEach, floor.kbEach, " KB"),
  ];
}
