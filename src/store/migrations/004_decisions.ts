export const DECISIONS: string[] = [];
