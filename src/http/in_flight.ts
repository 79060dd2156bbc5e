import type { Config } from "../config/mod.ts";
import { AgentError, ConcurrencyLimiter, type Live, SECOND } from "../core/mod.ts";
import type { Middleware } from "./context.ts";

/** How long aborted requests have to record what they cost, and to tell their callers. */
const WIND_DOWN_MS = 3 * SECOND;
const OVER = new DOMException("The request is over", "AbortError");

/** The requests that call a model with no task behind them. They are counted, and drained. */
export class RequestsInFlight {
  readonly #places: ConcurrencyLimiter;
  readonly #running = new Set<AbortController>();
  #drained: PromiseWithResolvers<void> | undefined;

  constructor(config: Live<Config>) {
    this.#places = new ConcurrencyLimiter(
      "limits.runningTasks",
      () => config.current.limits.runningTasks,
    );
  }

  get count(): number {
    return this.#running.size;
  }

  /** Middleware that takes a place until the reply has ended, and sets `c.var.signal`. */
  readonly track: Middleware = (c, next) => {
    if (this.#drained) throw shuttingDown();
    const { owner, revoked, tokenRate } = c.get("caller");
    revoked?.throwIfAborted();
    tokenRate?.check();
    const leave = this.#places.take(owner);
    const request = new AbortController();
    const onRevoked = (): void => request.abort(revoked?.reason);
    revoked?.addEventListener("abort", onRevoked);
    c.req.raw.signal.addEventListener("abort", () => request.abort(OVER));
    this.#running.add(request);
    c.set("signal", request.signal);
    c.get("resources").defer(() => {
      request.abort(OVER);
      revoked?.removeEventListener("abort", onRevoked);
      leave();
      this.#running.delete(request);
      if (this.#running.size === 0) this.#drained?.resolve();
    });
    return next();
  };

  /** Takes no more requests, waits up to `graceMs` for those that run, and aborts the rest. */
  async drain(graceMs: number): Promise<void> {
    this.#drained ??= Promise.withResolvers();
    if (this.#running.size === 0) return;
    const abortAll = (): void => this.#running.forEach((request) => request.abort(shuttingDown()));
    // Real timers: a process has to be able to stop whatever its clock does.
    const timers = [
      setTimeout(abortAll, graceMs),
      setTimeout(this.#drained.resolve, graceMs + WIND_DOWN_MS),
    ];
    await this.#drained.promise;
    timers.forEach(clearTimeout);
  }
}

function shuttingDown(): AgentError {
  return new AgentError("unavailable", "The server is shutting down", { retryAfterMs: SECOND });
}
