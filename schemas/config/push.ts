export const pushSections = {};
