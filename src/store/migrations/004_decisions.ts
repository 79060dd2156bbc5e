export const DECISIONS: string[] = [
  `CREATE TABLE routing_decisions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
  )`,
  "CREATE INDEX routing_decisions_task ON routing_decisions (task_id)",
  `CREATE TABLE quota_counts (
    name TEXT PRIMARY KEY,
    ends_at BIGINT NOT NULL,
    used BIGINT NOT NULL
  )`,
];
