export const DECISIONS_BY_OWNER: string[] = [
  // Each caller keeps its own newest decisions.
  "CREATE INDEX routing_decisions_owner ON routing_decisions (owner, id)",
];
