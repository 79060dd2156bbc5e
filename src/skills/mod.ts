export { costAnalysis } from "./cost_analysis.ts";
export { healthReport } from "./health_report.ts";
export { listCapabilities } from "./list_capabilities.ts";
export { providerDiscovery } from "./provider_discovery.ts";
export { quotaManagement } from "./quota_management.ts";
export { SkillRegistry } from "./registry.ts";
export * from "./skill.ts";
export { smartRouting } from "./smart_routing.ts";
