import type { HealthReportOutput } from "../../schemas/skills/health_report.ts";
import { SECOND } from "../core/mod.ts";

const WINDOW = 1_000;

/** The latency and outcome of this node's most recent routed requests. */
export class Telemetry {
  readonly #startedAt: number;
  readonly #latencies = new Float64Array(WINDOW);
  readonly #failed = new Uint8Array(WINDOW);
  #count = 0;

  constructor(now: number) {
    this.#startedAt = now;
  }

  add(latencyMs: number, failed: boolean): void {
    const slot = this.#count++ % WINDOW;
    this.#latencies[slot] = latencyMs;
    this.#failed[slot] = failed ? 1 : 0;
  }

  summary(now: number): HealthReportOutput["telemetry"] {
    const size = Math.min(this.#count, WINDOW);
    const sorted = this.#latencies.slice(0, size).sort();
    const percentile = (share: number): number => sorted[Math.ceil(size * share) - 1] ?? 0;
    const mean = (values: Iterable<number>): number =>
      [...values].reduce((sum, value) => sum + value, 0) / Math.max(size, 1);
    return {
      count: this.#count,
      avg: Math.round(mean(sorted)),
      p50: percentile(0.5),
      p95: percentile(0.95),
      p99: percentile(0.99),
      errorRate: mean(this.#failed),
      uptime: Math.floor((now - this.#startedAt) / SECOND),
    };
  }
}
