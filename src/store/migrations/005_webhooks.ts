export const WEBHOOKS: string[] = [
  // A row is a cursor over its task's events, so a change of status has nothing more to write.
  `CREATE TABLE webhooks (
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    position TEXT NOT NULL,
    owner TEXT NOT NULL,
    origin TEXT NOT NULL,
    pending INTEGER NOT NULL,
    delivered INTEGER NOT NULL,
    task_version INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    due_at BIGINT NOT NULL,
    config TEXT NOT NULL,
    PRIMARY KEY (task_id, id)
  )`,
  "CREATE INDEX webhooks_pending ON webhooks (due_at) WHERE pending = 1",
];
