// Only PostgreSQL fills these; see src/store/postgres.
export const NODES: string[] = [
  // The running nodes. Each adds to its own count once a second.
  "CREATE TABLE nodes (id TEXT PRIMARY KEY, beats BIGINT NOT NULL)",
  // The number of each node's last transaction, for when the answer to a COMMIT is lost.
  `CREATE TABLE receipts (
    node TEXT PRIMARY KEY,
    serial BIGINT NOT NULL,
    written_at BIGINT NOT NULL
  )`,
];
