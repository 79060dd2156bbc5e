export { SkillRegistry } from "./registry.ts";
export * from "./skill.ts";
