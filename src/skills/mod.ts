export { builtInSkills } from "./built_in.ts";
export { findIntendedKey, refuseNearMisses } from "./near_misses.ts";
export { SkillRegistry } from "./registry.ts";
export { reportCost } from "./routing_report.ts";
export * from "./skill.ts";
export { type SkillRouter, type Spending, TaskRouter } from "./skill_router.ts";
export { matchToolResults } from "./tool_results.ts";
