export const routingSections = {};
