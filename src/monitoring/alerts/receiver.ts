import { createHash } from "node:crypto";
import type { Alert, AlertDelivery } from "../../../schemas/routes/alerts.ts";
import { describeError, HOUR, MINUTE, type Runtime, SECOND, sleep } from "../../core/mod.ts";

const TIMEOUT_MS = 10 * SECOND;
const LONGEST_PAUSE_MS = MINUTE;
const GIVE_UP_MS = HOUR;
/** Slack reads these as markup, with which a key's name could ping a channel or pose as a link. */
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** One of the operator's webhooks. */
export class Receiver {
  readonly id: string;
  readonly origin: string;
  readonly #url: URL;
  readonly #runtime: Runtime;

  constructor(url: string, runtime: Runtime) {
    this.#url = new URL(url);
    this.#runtime = runtime;
    this.origin = this.#url.origin;
    this.id = createHash("sha256").update(this.#url.href).digest("hex").slice(0, 16);
  }

  get untried(): AlertDelivery {
    return { receiver: this.origin, state: "pending", attempts: 0, error: null };
  }

  /** Tries once more. A delivery that fails stays pending until the alert is an hour old. */
  async attempt(alert: Alert, before: AlertDelivery, signal: AbortSignal): Promise<AlertDelivery> {
    const { clock, log } = this.#runtime;
    const error = await this.#post(alert, signal);
    const delivery = { ...before, attempts: before.attempts + 1, error };
    if (error === null) return { ...delivery, state: "delivered" };
    const givesUp = alert.kind === "test" ||
      clock.now() - Date.parse(alert.timestamp) >= GIVE_UP_MS;
    if (!signal.aborted && (givesUp || before.attempts === 0)) {
      const message = givesUp ? "gave up on an alert" : "an alert was not delivered yet";
      log.warn(message, { alertId: alert.id, receiver: this.origin, error });
    }
    return { ...delivery, state: givesUp ? "failed" : "pending" };
  }

  pauseAfter({ attempts }: AlertDelivery, signal: AbortSignal): Promise<void> {
    const pauseMs = Math.min(SECOND * 2 ** (attempts - 1), LONGEST_PAUSE_MS);
    return sleep(this.#runtime.clock, pauseMs, signal);
  }

  /** Gives the reason when it was not taken. */
  async #post(alert: Alert, signal: AbortSignal): Promise<string | null> {
    const late = new AbortController();
    const stopTimer = this.#runtime.clock.after(TIMEOUT_MS, () => late.abort());
    const text = alert.text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
    try {
      const response = await fetch(this.#url, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ ...alert, text }),
        redirect: "manual",
        signal: AbortSignal.any([signal, late.signal]),
      });
      await response.body?.cancel();
      return response.ok ? null : `HTTP ${response.status}`;
    } catch (error) {
      if (late.signal.aborted) return `no answer within ${TIMEOUT_MS / SECOND} s`;
      // The start of the message quotes the URL.
      const cause = describeError(error instanceof Error ? error.cause ?? error : error);
      return cause.replace(/.*: /s, "").replace(/https?:\/\/\S+/g, this.origin);
    } finally {
      stopTimer();
    }
  }
}
