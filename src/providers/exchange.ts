import type { Buffer } from "node:buffer";
import type { Dispatcher } from "undici";
import { describeError, type Runtime, SECOND, type StopTimer } from "../core/mod.ts";
import { ADAPTERS } from "./protocols/mod.ts";
import type { ReplyHeaders } from "./rate_limits.ts";
import { broken, Reply } from "./reply.ts";
import { resultOf } from "./result.ts";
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

/** One call to a provider, from its first byte to its result. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly result: Promise<CallResult>;
  readonly #resolve: (result: CallResult) => void;
  readonly #call: Call;
  readonly #runtime: Runtime;
  readonly #maxBytes: number;
  #stopTimer: StopTimer;
  #route: Route | undefined;
  /** When it was sent and how many sockets were open, if it may have met a stale one. */
  #afterRest: { at: number; opened: number } | undefined;
  #controller: Controller | undefined;
  #reply: Reply | undefined;
  #text = "";
  #progressAt: number | undefined;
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
    const at = this.#runtime.clock.now();
    if (at - route.restingSince >= SECOND) this.#afterRest = { at, opened: route.opened };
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
    const { provider, onEvents } = this.#call;
    this.#reply = new Reply(ADAPTERS[provider.protocol], status, headers, onEvents !== undefined);
    if (this.#reply.ok) return;
    this.#stopTimer();
    this.#stopTimer = this.#runtime.clock.after(ERROR_BODY_WAIT_MS, () => this.stop());
  }

  onResponseData(_: Controller, chunk: Buffer): void {
    const reply = this.#reply;
    if (!reply) return;
    if (reply.bytes + chunk.length > this.#maxBytes) {
      const limit = `limits.providerReplyBytes (${this.#maxBytes})`;
      return this.stop(broken(`The reply is larger than ${limit}`));
    }
    if (this.#settled) return this.stop();
    const before = reply.reading.progress;
    reply.feed(chunk);
    // After the last event the body is left to end by itself, so that its socket can be reused.
    if (reply.decided) return reply.reading.closed ? this.#settle() : this.stop();
    if (reply.reading.progress > before && this.#call.onEvents) this.#onProgress();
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
    this.#settle(broken(`${what}: ${error.message || error.code}`));
  }

  /** A provider may close a resting socket just as it is reused; it seldom saw the call then. */
  #metStaleSocket(code: unknown): boolean {
    return !this.#reply && CLOSED_SOCKET_CODES.includes(code) &&
      this.#afterRest !== undefined && this.#afterRest.opened === this.#route?.opened &&
      this.#runtime.clock.now() - this.#afterRest.at < SECOND;
  }

  #onProgress(): void {
    const first = this.#progressAt === undefined;
    this.#progressAt = this.#runtime.clock.now();
    if (first) {
      this.#stopTimer();
      this.#watchIdle();
    }
    if (this.#flushQueued) return;
    // One network read can hold many HTTP chunks, and all are parsed before a microtask runs.
    this.#flushQueued = true;
    queueMicrotask(() => {
      this.#flushQueued = false;
      if (this.#settled) return;
      const failure = this.#flush();
      if (failure) this.stop(failure);
    });
  }

  #watchIdle(): void {
    const { clock } = this.#runtime;
    const left = (this.#progressAt ?? 0) + this.#call.timeouts.idleMs - clock.now();
    if (left <= 0) this.#timeOut("idleMs");
    else this.#stopTimer = clock.after(left, () => this.#watchIdle());
  }

  #timeOut(limit: keyof Call["timeouts"]): void {
    this.stop(broken(`Timed out after ${this.#call.timeouts[limit]} ms (timeouts.${limit})`));
  }

  #takeText(): string {
    const reading = this.#reply?.reading;
    if (!reading) return "";
    const { text } = reading;
    reading.text = "";
    this.#text += text;
    return text;
  }

  /** Passes new text on. A listener that throws ends the call, not the process. */
  #flush(): Failure | undefined {
    const text = this.#takeText();
    try {
      this.#call.onEvents?.(text === "" ? [] : [{ type: "text", text }], true);
    } catch (error) {
      return { class: "aborted", message: describeError(error) };
    }
  }

  #settle(interruption?: Failure): void {
    if (this.#settled) return;
    this.#settled = true;
    const reply = this.#reply;
    const now = this.#runtime.clock.now();
    const ours = !reply || interruption?.class === "aborted";
    let failure = ours ? interruption : reply.verdict(now, interruption);
    if (failure) this.#takeText();
    else failure = this.#flush();
    const outcome = { reply, failure, text: this.#text, sent: this.#controller !== undefined };
    this.#resolve(resultOf(this.#call, outcome, this.#runtime.secrets, now));
  }
}
