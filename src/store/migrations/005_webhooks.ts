export const WEBHOOKS: string[] = [];
