export const NODES: string[] = [];
