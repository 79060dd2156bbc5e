export { builtInSkills } from "./built_in.ts";
export { SkillRegistry } from "./registry.ts";
export * from "./skill.ts";
export { createSkillRouter, type SkillRouter } from "./skill_router.ts";
