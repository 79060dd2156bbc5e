export const KEY_LIMITS: string[] = [
  // What each node has lately counted against a key's limits for a minute.
  `CREATE TABLE rate_windows (
    name TEXT NOT NULL,
    node TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (name, node)
  )`,
  // The credential that set a webhook, which for a managing key need not own the task.
  "ALTER TABLE webhooks ADD COLUMN author TEXT NOT NULL DEFAULT ''",
];
