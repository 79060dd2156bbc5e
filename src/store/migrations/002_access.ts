export const ACCESS: string[] = [];
