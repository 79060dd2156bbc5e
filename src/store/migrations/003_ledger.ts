export const LEDGER: string[] = [];
