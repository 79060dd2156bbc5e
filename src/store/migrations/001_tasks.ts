export const TASKS: string[] = [
  `CREATE TABLE tasks (
    id TEXT PRIMARY KEY,
    context_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    skill TEXT NOT NULL,
    state TEXT NOT NULL,
    node TEXT,
    version INTEGER NOT NULL,
    updated_at BIGINT NOT NULL,
    opens_conversation INTEGER NOT NULL,
    input_bytes BIGINT NOT NULL,
    output_bytes BIGINT NOT NULL,
    progress TEXT NOT NULL,
    artifacts TEXT NOT NULL,
    input TEXT NOT NULL
  )`,
  // The only index: it covers lists, counts, the sweep and recovery, so none reads a whole row.
  "CREATE INDEX tasks_by_state ON tasks (state, updated_at, id, owner, skill, context_id)",
  `CREATE TABLE turns (
    at BIGINT NOT NULL,
    task_id TEXT NOT NULL,
    context_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    artifacts TEXT NOT NULL,
    input TEXT NOT NULL,
    PRIMARY KEY (at, task_id)
  )`,
  "CREATE INDEX turns_by_context ON turns (context_id, owner, at, bytes)",
];
