export const CONDUCTOR: string[] = [];
