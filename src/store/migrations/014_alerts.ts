export const ALERTS: string[] = [
  // What is wrong now. Whichever node changes a row is the one that raises the alert.
  `CREATE TABLE alert_states (
    subject TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    changed_at BIGINT NOT NULL
  )`,
  "CREATE TABLE alerts (id TEXT PRIMARY KEY, raised_at BIGINT NOT NULL, body TEXT NOT NULL)",
  // `receiver` is a digest, since a webhook's URL is a secret.
  `CREATE TABLE alert_deliveries (
    alert_id TEXT NOT NULL REFERENCES alerts (id) ON DELETE CASCADE,
    receiver TEXT NOT NULL,
    origin TEXT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    error TEXT,
    PRIMARY KEY (alert_id, receiver)
  )`,
  "CREATE INDEX alert_deliveries_pending ON alert_deliveries (receiver) WHERE state = 'pending'",
];
