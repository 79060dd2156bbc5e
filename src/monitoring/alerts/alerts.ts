import type { Alert, AlertDelivery, ListedAlert } from "../../../schemas/routes/alerts.ts";
import type { Config } from "../../config/mod.ts";
import {
  describeError,
  HOUR,
  isoTime,
  type Live,
  Mutex,
  newId,
  type Runtime,
  SECOND,
} from "../../core/mod.ts";
import type { Cluster, Database, Statement } from "../../store/mod.ts";
import { Receiver } from "./receiver.ts";
import * as rows from "./rows.ts";

const WAKE = "alerts due";
const POLL_MS = 2 * SECOND;

export interface AlertServices {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
}

export type AlertFacts = Omit<Alert, "id" | "timestamp">;

/** Records alerts, and delivers them from the leading node, in order for each receiver. */
export class Alerts {
  readonly #services: AlertServices;
  readonly #closing = new AbortController();
  /** By the receiver's id: the work on its stored alerts, and on those that cannot be stored. */
  readonly #delivering = new Map<string, Promise<void>>();
  readonly #unstored = new Map<string, Mutex>();

  constructor(services: AlertServices) {
    const { runtime: { clock, jobs }, db, cluster } = this.#services = services;
    cluster.listen(WAKE, () => this.#deliverStored());
    jobs.every("deliver alerts", () => POLL_MS, () => Promise.resolve(this.#deliverStored()));
    jobs.every("prune alerts", () => HOUR, async () => {
      if (cluster.leads()) await rows.prune(db, clock.now());
    });
  }

  get receivers(): Receiver[] {
    const { config, runtime } = this.#services;
    const all = config.current.alerts.map(({ url }) => new Receiver(url, runtime));
    return [...new Map(all.map((receiver) => [receiver.id, receiver])).values()];
  }

  list(limit: number): Promise<ListedAlert[]> {
    return rows.listAlerts(this.#services.db, limit);
  }

  /** Raises the alert if `guard` changes a row, which it does for one node only. */
  raise(guard: Statement, facts: AlertFacts): void {
    const { db, cluster } = this.#services;
    const alert = this.#create(facts);
    const insert = rows.insertAlert(alert, this.receivers.map(({ id, untried }) => [id, untried]));
    db.writeEventually([guard, ...insert]).then((raised) => {
      if (!raised) return;
      cluster.broadcast(WAKE, "");
      this.#deliverStored();
    }).catch(this.#logFailure);
  }

  /** For an alert about the store. It is sent from memory, and recorded when that can be done. */
  raiseUnstored(facts: AlertFacts): void {
    const { signal } = this.#closing;
    const deliver = async (alert: Alert, receiver: Receiver): Promise<AlertDelivery> => {
      let delivery = await receiver.attempt(alert, receiver.untried, signal);
      while (delivery.state === "pending" && !signal.aborted) {
        await receiver.pauseAfter(delivery, signal);
        delivery = await receiver.attempt(alert, delivery, signal);
      }
      return delivery;
    };
    void this.#sendThenRecord(facts, (alert, receiver) => {
      const inOrder = this.#unstored.getOrInsertComputed(receiver.id, () => new Mutex());
      return inOrder.run(() => deliver(alert, receiver));
    });
  }

  sendTest(): Promise<AlertDelivery[]> {
    return this.#sendThenRecord(
      { kind: "test", text: "This is a test of omniroute-a2a's alerts." },
      (alert, receiver) => receiver.attempt(alert, receiver.untried, this.#closing.signal),
    );
  }

  /** Breaks off what is under way. Whichever node leads next sends the stored alerts again. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#delivering.values());
  }

  #create(facts: AlertFacts): Alert {
    const { clock, secrets } = this.#services.runtime;
    return {
      id: newId(),
      ...facts,
      text: secrets.scrub(facts.text),
      timestamp: isoTime(clock.now()),
    };
  }

  async #sendThenRecord(
    facts: AlertFacts,
    send: (alert: Alert, receiver: Receiver) => Promise<AlertDelivery>,
  ): Promise<AlertDelivery[]> {
    const alert = this.#create(facts);
    const deliveries = await Promise.all(
      this.receivers.map(async (receiver): Promise<[string, AlertDelivery]> => {
        return [receiver.id, await send(alert, receiver)];
      }),
    );
    if (!this.#closing.signal.aborted) {
      this.#services.db.writeEventually(rows.insertAlert(alert, deliveries)).catch(
        this.#logFailure,
      );
    }
    return deliveries.map(([, delivery]) => delivery);
  }

  #deliverStored(): void {
    for (const receiver of this.receivers) {
      if (this.#delivering.has(receiver.id)) continue;
      const done = this.#deliverTo(receiver).catch(this.#logFailure)
        .finally(() => this.#delivering.delete(receiver.id));
      this.#delivering.set(receiver.id, done);
    }
  }

  async #deliverTo(receiver: Receiver): Promise<void> {
    const { db, cluster } = this.#services;
    const { signal } = this.#closing;
    while (
      !signal.aborted && cluster.leads() && this.receivers.some(({ id }) => id === receiver.id)
    ) {
      const pending = await rows.findOldestPending(db, receiver.id);
      if (!pending) return;
      const { body: alert, ...before } = pending;
      const delivery = await receiver.attempt(alert, before, signal);
      // Through an outage too, or an alert that was delivered would be sent again.
      const saved = db.writeEventually([rows.saveDelivery(alert.id, receiver.id, delivery)]);
      await Promise.race([saved, this.#closed]);
      if (delivery.state === "pending") await receiver.pauseAfter(delivery, signal);
    }
  }

  readonly #closed = new Promise((resolve) =>
    this.#closing.signal.addEventListener("abort", resolve)
  );

  /** The store is away or closing, which it has logged itself. */
  readonly #logFailure = (error: unknown): void =>
    this.#services.runtime.log.debug("alerts postponed", { error: describeError(error) });
}
