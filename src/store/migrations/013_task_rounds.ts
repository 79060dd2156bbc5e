export const TASK_ROUNDS: string[] = [
  // What each later message adds to a task's input, so that a long loop writes nothing twice.
  `CREATE TABLE task_rounds (
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (task_id, position)
  )`,
  "ALTER TABLE tasks ADD COLUMN waits_for_tools INTEGER NOT NULL DEFAULT 0",
  // Finds the task that opened a conversation.
  "CREATE INDEX tasks_by_opened_context ON tasks (context_id) WHERE opens_conversation = 1",
  // A conversation is not quiet while a turn lasts, which with tools can be hours.
  "ALTER TABLE turns ADD COLUMN lasted_ms BIGINT NOT NULL DEFAULT 0",
  "DROP INDEX turns_by_context",
  "CREATE INDEX turns_by_context ON turns (context_id, owner, at, task_id, bytes, lasted_ms)",
  // A key is stored before its task, as the guard of the same commit.
  `CREATE TABLE idempotency_keys (
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (owner, name)
  )`,
  "CREATE INDEX idempotency_keys_by_task ON idempotency_keys (task_id)",
];
