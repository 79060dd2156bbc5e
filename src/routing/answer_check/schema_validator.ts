import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { KeyedSemaphore, MINUTE, Mutex, SECOND } from "../../core/mod.ts";
import type { SchemaJob, TimedJob } from "./schema_worker.ts";

/** A check takes about a millisecond. One that takes this long moves to the slow worker. */
const QUICK_LIMIT_MS = 300;
const SLOW_LIMIT_MS = 2 * SECOND;
/** A schema of 2 KB can collect errors at hundreds of megabytes a second. */
const HEAP_LIMIT_MB = 96;
/** How much longer a worker that says nothing is waited for. */
const GRACE_MS = 2 * SECOND;
const SLOW_CALLER_MS = MINUTE;
const SCHEMAS_KEPT = 200;
const LONGEST_KEPT_SCHEMA = 64 * 1024;

const TOO_SLOW = Symbol("too slow");

/** One worker, whose callers take turns. It stops a job at the limit itself, or else is replaced. */
class SchemaWorker {
  readonly #limitMs: number;
  #worker: Promise<Worker> | undefined;
  readonly #mutex = new Mutex();

  constructor(limitMs: number) {
    this.#limitMs = limitMs;
  }

  run(job: SchemaJob): Promise<string | typeof TOO_SLOW> {
    return this.#mutex.run(() => this.#run(job));
  }

  async stop(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    void (await worker)?.terminate();
  }

  async #run(job: SchemaJob): Promise<string | typeof TOO_SLOW> {
    const worker = await (this.#worker ??= start());
    worker.postMessage({ ...job, limitMs: this.#limitMs } satisfies TimedJob);
    try {
      // Real time, since it bounds real work.
      const signal = AbortSignal.timeout(this.#limitMs + GRACE_MS);
      const [fault] = await once(worker, "message", { signal });
      return typeof fault === "string" ? fault : TOO_SLOW;
    } catch {
      await this.stop();
      return TOO_SLOW;
    }
  }
}

async function start(): Promise<Worker> {
  const { WORKER_NAME, WORKER_URL } = await import("./schema_worker.ts");
  // A worker starts only from a file or a data URL, and from JSR this module is neither.
  const entry = `data:text/javascript,import ${encodeURIComponent(JSON.stringify(WORKER_URL))}`;
  const worker = new Worker(new URL(entry), {
    workerData: WORKER_NAME,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB },
  });
  // It may run out of memory just after its job has been given up.
  worker.on("error", () => {});
  await once(worker, "message");
  worker.unref();
  return worker;
}

/**
 * Checks JSON against callers' schemas. A pattern or a chain of references can take for ever, so
 * the work is done on other threads, within a limit, and one job of each caller at a time.
 */
export class SchemaValidator {
  readonly #quick = new SchemaWorker(QUICK_LIMIT_MS);
  readonly #slow = new SchemaWorker(SLOW_LIMIT_MS);
  readonly #callers = new KeyedSemaphore(1);
  /** When each caller last overran the quick limit. */
  readonly #overranAt = new Map<string, number>();
  readonly #sound = new Set<string>();

  /** What is wrong with the schema itself, if anything. */
  async findSchemaFault(schema: string, owner: string): Promise<string | undefined> {
    if (this.#sound.has(schema)) return undefined;
    const fault = await this.findFault({ schema }, owner);
    if (this.#sound.size >= SCHEMAS_KEPT) this.#sound.clear();
    if (!fault && schema.length <= LONGEST_KEPT_SCHEMA) this.#sound.add(schema);
    return fault;
  }

  /** How the answer breaks the schema, if it does. */
  findFault(job: SchemaJob, owner: string): Promise<string | undefined> {
    return this.#callers.run(owner, () => this.#run(job, owner));
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#quick.stop(), this.#slow.stop()]);
  }

  async #run(job: SchemaJob, owner: string): Promise<string | undefined> {
    const isSlow = performance.now() - (this.#overranAt.get(owner) ?? -Infinity) < SLOW_CALLER_MS;
    let fault = isSlow ? TOO_SLOW : await this.#quick.run(job);
    if (fault === TOO_SLOW && !isSlow) this.#overranAt.set(owner, performance.now());
    if (fault === TOO_SLOW) fault = await this.#slow.run(job);
    if (typeof fault === "string") return fault || undefined;
    return `checking it against the schema takes over ${SLOW_LIMIT_MS} ms or ${HEAP_LIMIT_MB} MB`;
  }
}
