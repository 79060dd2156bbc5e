export const TASKS: string[] = [];
