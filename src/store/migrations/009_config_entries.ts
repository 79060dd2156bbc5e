export const CONFIG_ENTRIES: string[] = [
  // One row: the providers and combos that came through the API; see src/config/entries.
  "CREATE TABLE config_entries (id INTEGER PRIMARY KEY, revision BIGINT NOT NULL, body TEXT NOT NULL)",
  `INSERT INTO config_entries VALUES (1, 0, '{"providers":[],"combos":[]}')`,
];
