import { type Runtime, SECOND } from "../core/mod.ts";
import { createdAt, isFinal, type Tasks } from "../tasks/mod.ts";
import { Counter, Gauge, Histogram, type MetricOptions, Registry } from "./prometheus.ts";
import { declareStateGauges, type StateSources } from "./state_gauges.ts";

const BUCKETS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180, 600];
const TOKEN_KINDS = ["input", "cacheRead", "cacheWrite", "output"] as const;

export interface MetricSources extends StateSources {
  runtime: Runtime;
  tasks: Tasks;
  openStreams(): number;
}

export interface Metrics {
  countError(kind: string): void;
  /** In the Prometheus text format. */
  render(): Promise<string>;
}

/** This node's metrics. Label values come from the operator and the code, never from a caller. */
export function createMetrics(sources: MetricSources): Metrics {
  const { tasks, routing, openStreams } = sources;
  const registry = new Registry();
  const metric = (name: string, help: string, ...labelNames: string[]): MetricOptions => ({
    name: `omniroute_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const gauge = (name: string, help: string, read: () => number): void =>
    void new Gauge({
      ...metric(name, help),
      collect(): void {
        this.set(read());
      },
    });

  const taskSeconds = new Histogram({
    ...metric("task_duration_seconds", "Finished tasks, from start to end.", "skill", "state"),
    buckets: BUCKETS,
  });
  tasks.stored.onChange((task) => {
    const { state, at } = task.status;
    if (!isFinal(state)) return;
    taskSeconds.observe({ skill: task.skill, state }, (at - createdAt(task)) / SECOND);
  });

  const attemptSeconds = new Histogram({
    ...metric("attempt_duration_seconds", "Provider calls.", "provider", "model", "outcome"),
    buckets: BUCKETS,
  });
  const spend = new Counter(metric("cost_usd_total", "Known spend.", "provider", "model"));
  const tokens = new Counter(metric("tokens_total", "Billed tokens.", "provider", "kind"));
  routing.onAttempt(({ provider, outcome, latencyMs, costUsd, usage, model: listed }) => {
    const model = listed ?? "other";
    attemptSeconds.observe({ provider, model, outcome }, latencyMs / SECOND);
    if (costUsd !== null) spend.inc({ provider, model }, costUsd);
    for (const kind of TOKEN_KINDS) {
      if (usage[kind] > 0) tokens.inc({ provider, kind }, usage[kind]);
    }
  });

  const opens = new Counter(
    metric("breaker_opens_total", "Breakers that opened.", "provider", "model"),
  );
  routing.onBreakerOpen(({ provider, model = "" }) => opens.inc({ provider, model }));
  const updateStateGauges = declareStateGauges(sources, metric);

  const errors = new Counter(metric("errors_total", "Requests that got an error.", "kind"));
  gauge("running_tasks", "Tasks running now.", () => tasks.running);
  gauge("open_streams", "Streams open now.", openStreams);
  gauge(
    "memory_held_bytes",
    "Callers' data, as counted against limits.bodyBytesInFlight.",
    () => sources.runtime.memory.usedBytes,
  );
  gauge("resident_memory_bytes", "Memory held by the process.", () => Deno.memoryUsage().rss);

  return {
    countError: (kind) => errors.inc({ kind }),
    render: () => updateStateGauges().then(() => registry.metrics()),
  };
}
