export const accessSections = {};
