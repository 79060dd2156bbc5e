import { describeError, SECOND } from "../../core/mod.ts";
import type { Alerts, AlertServices } from "./alerts.ts";

const CHECK_MS = SECOND;
/** One failed check may be a connection that was replaced. */
const FAILED_CHECKS = 2;
/** A check that has had no answer for this many rounds has failed. */
const SILENT_ROUNDS = 6;

/**
 * Tells when the store is away, and when it is back. The nodes cannot agree on anything then, so
 * this falls to the one that led last.
 */
export function watchStore(alerts: Alerts, { runtime, config, db, cluster }: AlertServices): void {
  let onDuty = cluster.leads();
  let away = false;
  let failures = 0;
  /** For how many rounds the check under way has waited. */
  let waited: number | undefined;

  function fail(reason: string): void {
    if (++failures < FAILED_CHECKS || away) return;
    away = true;
    const text = `The store is away, and requests are being refused: ${reason}.`;
    alerts.raiseUnstored({ kind: "store-away", text });
  }

  function succeed(led: boolean): void {
    if (away) alerts.raiseUnstored({ kind: "store-back", text: "The store is back." });
    away = false;
    failures = 0;
    onDuty = led;
  }

  function check(): void {
    const leads = cluster.leads();
    onDuty ||= leads;
    if (!onDuty || config.current.alerts.length === 0) return void (onDuty = leads);
    if (waited !== undefined) {
      return ++waited >= SILENT_ROUNDS ? fail("it does not answer") : undefined;
    }
    waited = 0;
    db.check().then(
      () => succeed(leads),
      (error: unknown) => fail(describeError(error instanceof Error ? error.cause : error)),
    ).finally(() => waited = undefined);
  }

  // A check may hang, and the job must not.
  runtime.jobs.every("watch the store", () => CHECK_MS, () => Promise.resolve(check()));
}
