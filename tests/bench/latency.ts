// Latency at a fixed rate, beside the floor and the peers.
import { failures, interleave, openLoop } from "./harness/load.ts";
import { atMost, figure, median, percentile } from "./harness/report.ts";
import { inEachDialect, Stage } from "./harness/stage.ts";

const PER_SECOND = 500;

export async function benchLatency(options) {
  await using stage = await Stage.open(options);
  const dialects = inEachDialect(await stage.ours());
  const peers = await stage.peers();
  const results = await interleave(
    [await stage.floor(), ...dialects, ...peers],
    options,
    async (entry) => {
      const times = await openLoop(entry, { perSecond: PER_SECOND, seconds: options.seconds });
      const failed = times.filter((ms) => ms === Infinity).length;
      return { p50: median(times), p99: percentile(times, 0.99), failed };
    },
  );
  const p99 = (entry) => results.find(({ name }) => name === entry.name).p99;
  return [
    ...results.map((result) => ({
      measure: result.name,
      value: `p50 ${figure(result.p50, " ms")}, p99 ${figure(result.p99, " ms")}${
        failures(result)
      }`,
    })),
    ...stage.skipped,
    ...peers.flatMap((peer) =>
      dialects.map((ours) =>
        atMost(`${ours.name}: p99 against ${peer.name}`, p99(ours) / p99(peer), 0.5, "×")
      )
    ),
  ];
}
