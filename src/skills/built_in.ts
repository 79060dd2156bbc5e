import type { HealthCheck } from "../../schemas/skills/health_report.ts";
import type { Accounting } from "../accounting/mod.ts";
import type { Capabilities } from "../capabilities/mod.ts";
import type { Catalog } from "../providers/mod.ts";
import type { Routing } from "../routing/mod.ts";
import { costAnalysis } from "./cost_analysis.ts";
import { healthReport } from "./health_report.ts";
import { listCapabilities } from "./list_capabilities.ts";
import { providerDiscovery } from "./provider_discovery.ts";
import { quotaManagement } from "./quota_management.ts";
import type { Skill } from "./skill.ts";
import { smartRouting } from "./smart_routing.ts";

export interface SkillServices {
  routing: Routing;
  catalog: Catalog;
  accounting: Accounting;
  capabilities: Capabilities;
  /** The state of other services that the server depends on. */
  hubChecks: () => HealthCheck[];
}

/** The skills that every server has, in the order of the agent card. */
export function builtInSkills(services: SkillServices): Skill[] {
  const { routing, catalog, accounting, capabilities, hubChecks } = services;
  return [
    smartRouting(routing),
    quotaManagement(routing),
    providerDiscovery(routing, catalog),
    costAnalysis(accounting, (caller) => routing.eligibleModels(caller)),
    healthReport(routing, hubChecks),
    listCapabilities(capabilities),
  ];
}
