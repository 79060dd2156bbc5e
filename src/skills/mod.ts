export { builtInSkills } from "./built_in.ts";
export { SkillRegistry } from "./registry.ts";
export * from "./skill.ts";
