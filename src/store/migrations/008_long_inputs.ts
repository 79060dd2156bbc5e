export const LONG_INPUTS: string[] = [
  // Holds a task's input where `tasks.input` is empty.
  `CREATE TABLE long_inputs (
    task_id TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    body TEXT NOT NULL
  )`,
];
