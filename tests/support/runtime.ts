import { createLog, Jobs, MemoryPool, Secrets, systemClock } from "../../src/core/mod.ts";

/** A runtime for testing one part alone. Log lines gather in `lines`. */
export function testRuntime(clock = systemClock()) {
  const secrets = new Secrets();
  const lines = [];
  const log = createLog({
    clock,
    secrets,
    level: () => "debug",
    write: (line) => lines.push(line),
  });
  const memory = new MemoryPool(() => 256 * 1024 * 1024, clock);
  return { clock, secrets, log, jobs: new Jobs(clock, log), memory, lines };
}
