export const accountingSections = {};
