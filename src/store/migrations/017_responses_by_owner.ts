export const RESPONSES_BY_OWNER: string[] = [
  // Adds up a caller's stored responses, and finds its oldest, without reading or sorting rows.
  "CREATE INDEX responses_by_owner ON responses (owner, used_at, key, bytes)",
];
