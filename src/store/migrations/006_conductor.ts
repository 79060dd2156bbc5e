export const CONDUCTOR: string[] = [
  "CREATE TABLE conductor_tasks (hub_id TEXT PRIMARY KEY, task_id TEXT NOT NULL)",
  "CREATE TABLE conductor_cursors (hub_url TEXT PRIMARY KEY, last_event_id TEXT NOT NULL)",
];
