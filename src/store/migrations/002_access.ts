export const ACCESS: string[] = [
  `CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    secret_hash TEXT NOT NULL,
    details TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    revoked INTEGER NOT NULL)`,
  "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
];
