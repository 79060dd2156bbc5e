export const CATALOG_FEED: string[] = [
  // What a price feed last said of each catalog provider.
  `CREATE TABLE catalog_feed (
    provider TEXT PRIMARY KEY,
    models TEXT NOT NULL,
    source TEXT NOT NULL,
    read_at BIGINT NOT NULL
  )`,
];
