import type { Buffer } from "node:buffer";
import type { Dispatcher } from "undici";
import {
  describeError,
  type MemoryLease,
  PACE_STEP_BYTES,
  type Runtime,
  SECOND,
  SMALL_LEASE_BYTES,
  type StopTimer,
} from "../core/mod.ts";
import { describeNetworkError } from "./errors/network.ts";
import { header, type ReplyHeaders } from "./rate_limits.ts";
import { broken, Reply } from "./reply.ts";
import { reportNoReply, reportReply } from "./result.ts";
import type { Route } from "./transport.ts";
import type { Call, CallResult, Failure } from "./types.ts";

type Controller = Dispatcher.DispatchController;

const ABORTED: Failure = { class: "aborted", message: "The call was canceled" };
const STALE: Failure = {
  class: "stale-socket",
  message: "A resting connection closed as it was reused",
};
const HUNG_UP = new Error("The call is over");
/** The status already says that the call failed, so its body is not worth a long wait. */
const ERROR_BODY_WAIT_MS = 2 * SECOND;
const CLOSED_SOCKET_CODES: unknown[] = ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"];
/** After a long wait, these come from a proxy that gave up on a model that may still be writing. */
const PROXY_STATUSES: unknown[] = [502, 504, 520, 524];
const PROXY_PATIENCE_MS = 20 * SECOND;

/** One call to a provider, from its first byte to its result. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly result: Promise<CallResult>;
  readonly #resolve: (result: CallResult) => void;
  readonly #call: Call;
  readonly #runtime: Runtime;
  readonly #maxBytes: number;
  #memory: MemoryLease | undefined;
  #paceAt = PACE_STEP_BYTES;
  #stopTimer: StopTimer;
  #route: Route | undefined;
  #sentAt = Infinity;
  /** How many sockets had been opened when it was sent, if it may have met a stale one. */
  #openedBefore: number | undefined;
  #controller: Controller | undefined;
  #reply: Reply | undefined;
  /** When the first and the latest real output came. */
  #progress: { firstAt: number; lastAt: number } | undefined;
  /** The reply's `progress` when its events were last passed on. */
  #flushedAt = 0;
  #flushQueued = false;
  #settled = false;

  constructor(call: Call, runtime: Runtime, maxBytes: number) {
    const { promise, resolve } = Promise.withResolvers<CallResult>();
    this.result = promise;
    this.#resolve = resolve;
    this.#call = call;
    this.#runtime = runtime;
    this.#maxBytes = maxBytes;
    const limit = call.onEvents ? "firstTokenMs" : "totalMs";
    this.#stopTimer = runtime.clock.after(call.timeouts[limit], () => this.#timeOut(limit));
  }

  send(route: Route, request: Dispatcher.DispatchOptions): void {
    if (this.#settled) return;
    this.#sentAt = this.#runtime.clock.now();
    if (this.#sentAt - route.restingSince >= SECOND) this.#openedBefore = route.opened;
    this.#route = route;
    route.dispatch(request, this);
  }

  abort(): void {
    if (!this.#settled) this.stop(ABORTED);
  }

  /** Ends the call here and closes its socket. */
  stop(interruption?: Failure): void {
    this.#stopTimer();
    this.#settle(interruption);
    this.#controller?.abort(HUNG_UP);
  }

  onRequestStart(controller: Controller): void {
    if (this.#settled) controller.abort(HUNG_UP);
    else this.#controller = controller;
  }

  onResponseStart(_: Controller, status: number, headers: ReplyHeaders): void {
    if (status < 200) return;
    this.#reply = new Reply(this.#call, status, headers);
    if (this.#reply.ok) return;
    this.#stopTimer();
    this.#stopTimer = this.#runtime.clock.after(ERROR_BODY_WAIT_MS, () => this.stop());
  }

  onResponseData(controller: Controller, chunk: Buffer): void {
    const reply = this.#reply;
    if (!reply) return;
    if (reply.body.bytes + chunk.length > this.#maxBytes) {
      const limit = `limits.providerReplyBytes (${this.#maxBytes})`;
      return this.stop({ class: "oversized-reply", message: `The reply is larger than ${limit}` });
    }
    if (this.#settled) return this.stop();
    const before = reply.progress;
    reply.body.feed(chunk);
    // After the last event the body is left to end by itself, so that its socket can be reused.
    if (reply.decided) return reply.closed ? this.#settle() : this.stop();
    const noRoom = this.#countMemory(reply);
    if (noRoom) return this.stop(noRoom);
    if (reply.body.bytes >= this.#paceAt) this.#pace(controller, reply);
    if (!this.#call.onEvents) return;
    if (reply.progress > before) this.#onProgress();
    this.#queueFlush();
  }

  onResponseEnd(): void {
    if (this.#route) this.#route.restingSince = this.#runtime.clock.now();
    this.#stopTimer();
    if (!this.#settled) this.#reply?.end();
    this.#settle();
  }

  onResponseError(_: unknown, error: Error & { code?: unknown }): void {
    this.#stopTimer();
    if (this.#metStaleSocket(error.code)) return this.#settle(STALE);
    const what = this.#controller ? "The connection broke" : "Could not connect";
    this.#settle(broken(`${what}: ${describeNetworkError(error)}`));
  }

  /** Answers have a share of their own, so that a caller's requests cannot crowd them out. */
  get #share(): string {
    return `answers ${this.#call.owner}`;
  }

  #pace(controller: Controller, { body: { bytes: received }, headers }: Reply): void {
    // Paused on the last byte, undici would take a closing socket for a broken reply.
    if (received === Number(header(headers, "content-length"))) return;
    const step = received - this.#paceAt + PACE_STEP_BYTES;
    this.#paceAt = received + PACE_STEP_BYTES;
    controller.pause();
    void this.#runtime.memory.pacer.turn(this.#share, step).then(() => controller.resume());
  }

  #countMemory({ body, meter }: Reply): Failure | undefined {
    const bytes = body.heldBytes + meter.characters;
    if (bytes <= Math.max(SMALL_LEASE_BYTES, this.#memory?.bytes ?? 0)) return undefined;
    if (!this.#memory) {
      this.#memory = this.#runtime.memory.lease(this.#share);
      // Its first turn is now, or a hundred such replies would each run a whole step at once.
      this.#paceAt = Math.min(this.#paceAt, body.bytes);
    }
    try {
      this.#memory.grow(bytes - this.#memory.bytes);
    } catch (error) {
      return {
        class: "oversized-reply",
        message: `No room for the reply. ${describeError(error)}`,
      };
    }
  }

  /** A provider may close a resting socket just as it is reused; it seldom saw the call then. */
  #metStaleSocket(code: unknown): boolean {
    return !this.#reply && CLOSED_SOCKET_CODES.includes(code) &&
      this.#openedBefore !== undefined && this.#openedBefore === this.#route?.opened &&
      this.#runtime.clock.now() - this.#sentAt < SECOND;
  }

  #onProgress(): void {
    const now = this.#runtime.clock.now();
    if (this.#progress) this.#progress.lastAt = now;
    else {
      this.#progress = { firstAt: now, lastAt: now };
      this.#stopTimer();
      this.#watchStream(this.#progress);
    }
  }

  /** One timer serves both limits. It is set again when it fires, and not at every token. */
  #watchStream(progress: { firstAt: number; lastAt: number }): void {
    const { clock } = this.#runtime;
    const { idleMs, streamMs } = this.#call.timeouts;
    const idle = progress.lastAt + idleMs - clock.now();
    const overall = progress.firstAt + streamMs - clock.now();
    if (idle <= 0) this.#timeOut("idleMs");
    else if (overall <= 0) this.#timeOut("streamMs");
    else this.#stopTimer = clock.after(Math.min(idle, overall), () => this.#watchStream(progress));
  }

  #timeOut(limit: keyof Call["timeouts"]): void {
    this.stop(broken(`Timed out after ${this.#call.timeouts[limit]} ms (timeouts.${limit})`));
  }

  /** One network read can hold many HTTP chunks, and all are parsed before a microtask runs. */
  #queueFlush(): void {
    if (this.#flushQueued) return;
    this.#flushQueued = true;
    queueMicrotask(() => {
      this.#flushQueued = false;
      if (this.#settled || !this.#reply || this.#reply.doomed) return;
      const failure = this.#flush(this.#reply);
      if (failure) this.stop(failure);
    });
  }

  /** Passes new events on. A listener that throws ends the call, not the process. */
  #flush(reply: Reply): Failure | undefined {
    const events = reply.answer.takeEvents();
    const progressed = reply.progress > this.#flushedAt;
    this.#flushedAt = reply.progress;
    try {
      if (events.length > 0 || progressed) this.#call.onEvents?.(events, progressed);
    } catch (error) {
      return { class: "aborted", message: describeError(error) };
    }
  }

  #settle(interruption?: Failure): void {
    if (this.#settled) return;
    this.#settled = true;
    this.#memory?.release();
    const reply = this.#reply;
    const { clock, secrets } = this.#runtime;
    if (!reply) {
      const sent = this.#controller !== undefined;
      return this.#resolve(reportNoReply(interruption ?? ABORTED, sent, secrets));
    }
    const now = clock.now();
    let failure = interruption?.class === "aborted"
      ? interruption
      : reply.verdict(now, interruption);
    reply.answer.complete(failure ? undefined : reply.finish);
    failure ??= this.#flush(reply);
    const result = reportReply(this.#call, reply, failure, secrets, now);
    const proxyGaveUp = PROXY_STATUSES.includes(failure?.status) &&
      now - this.#sentAt >= PROXY_PATIENCE_MS;
    this.#resolve(proxyGaveUp ? { ...result, billable: true, ended: false } : result);
  }
}
