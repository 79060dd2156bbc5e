export const RESPONSES: string[] = [
  `CREATE TABLE responses (
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    previous_key TEXT,
    used_at BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    PRIMARY KEY (owner, key)
  )`,
  "CREATE INDEX responses_used ON responses (used_at)",
  `CREATE TABLE response_bodies (
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (owner, key),
    FOREIGN KEY (owner, key) REFERENCES responses (owner, key) ON DELETE CASCADE
  )`,
];
