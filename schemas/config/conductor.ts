export const conductorSections = {};
