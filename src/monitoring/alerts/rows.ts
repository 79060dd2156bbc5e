import { z } from "zod";
import { Alert, AlertDelivery, type ListedAlert } from "../../../schemas/routes/alerts.ts";
import { DAY } from "../../core/mod.ts";
import { type Change, type Database, sql, type Statement } from "../../store/mod.ts";

const MOST_KEPT = 1_000;
/** Longer than a budget's period, within which its alerts must not come again. */
const STATES_KEPT_MS = 35 * DAY;

const Body = z.string().transform((json): unknown => JSON.parse(json)).pipe(Alert);
const AlertRow = z.object({ body: Body });
const DeliveryRow = AlertDelivery.extend({ alert_id: z.string() });
const PendingRow = AlertDelivery.extend({ body: Body });
const DELIVERY = "origin AS receiver, state, attempts, error";

/** Changes no row when the subject is in that state already. */
export function enterState(subject: string, state: string, now: number): Statement {
  return sql(
    `INSERT INTO alert_states (subject, state, changed_at) VALUES (?, ?, ?) ON CONFLICT (subject)
     DO UPDATE SET state = excluded.state, changed_at = excluded.changed_at
     WHERE alert_states.state <> excluded.state`,
    subject,
    state,
    now,
  );
}

/** Changes no row when nothing was wrong with the subject. */
export function leaveState(subject: string): Statement {
  return sql("DELETE FROM alert_states WHERE subject = ?", subject);
}

export async function listSubjects(db: Database): Promise<string[]> {
  const rows = await db.read(z.object({ subject: z.string() }), "SELECT subject FROM alert_states");
  return rows.map(({ subject }) => subject);
}

/** `deliveries` are by the id of the receiver. */
export function insertAlert(alert: Alert, deliveries: [string, AlertDelivery][]): Change {
  const insert = "INSERT INTO alerts (id, raised_at, body) VALUES (?, ?, ?)";
  return [
    sql(insert, alert.id, Date.parse(alert.timestamp), JSON.stringify(alert)),
    ...deliveries.map(([id, { receiver: origin, state, attempts, error }]) =>
      sql(
        `INSERT INTO alert_deliveries (alert_id, receiver, origin, state, attempts, error)
         VALUES (?, ?, ?, ?, ?, ?)`,
        ...[alert.id, id, origin, state, attempts, error],
      )
    ),
  ];
}

export function saveDelivery(
  alertId: string,
  receiverId: string,
  delivery: AlertDelivery,
): Statement {
  return sql(
    `UPDATE alert_deliveries SET state = ?, attempts = ?, error = ?
     WHERE alert_id = ? AND receiver = ?`,
    ...[delivery.state, delivery.attempts, delivery.error, alertId, receiverId],
  );
}

export async function findOldestPending(
  db: Database,
  receiverId: string,
): Promise<z.output<typeof PendingRow> | undefined> {
  const select = `SELECT body, ${DELIVERY} FROM alert_deliveries JOIN alerts ON id = alert_id
    WHERE state = 'pending' AND alert_deliveries.receiver = ? ORDER BY raised_at, id LIMIT 1`;
  return (await db.read(PendingRow, select, receiverId))[0];
}

export async function listAlerts(db: Database, limit: number): Promise<ListedAlert[]> {
  const newest = "FROM alerts ORDER BY raised_at DESC, id DESC LIMIT ?";
  const alerts = await db.read(AlertRow, `SELECT body ${newest}`, limit);
  const rows = await db.read(
    DeliveryRow,
    `SELECT alert_id, ${DELIVERY} FROM alert_deliveries WHERE alert_id IN (SELECT id ${newest})
     ORDER BY origin`,
    limit,
  );
  const byAlert = Map.groupBy(rows, (row) => row.alert_id);
  return alerts.map(({ body }) => ({
    ...body,
    deliveries: byAlert.get(body.id)?.map(({ alert_id: _, ...delivery }) => delivery) ?? [],
  }));
}

export async function prune(db: Database, now: number): Promise<void> {
  const statements = [
    sql("DELETE FROM alert_states WHERE changed_at < ?", now - STATES_KEPT_MS),
    sql(
      `DELETE FROM alerts WHERE raised_at < ?
       AND id NOT IN (SELECT id FROM alerts ORDER BY raised_at DESC LIMIT ${MOST_KEPT})`,
      now - DAY,
    ),
    // Its receiver has left the config, or it would have been tried.
    sql(
      `UPDATE alert_deliveries SET state = 'failed' WHERE state = 'pending'
       AND alert_id IN (SELECT id FROM alerts WHERE raised_at < ?)`,
      now - DAY,
    ),
  ];
  await Promise.all(statements.map((statement) => db.write([statement])));
}
