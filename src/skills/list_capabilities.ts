import {
  ListCapabilitiesInput,
  ListCapabilitiesOutput,
} from "../../schemas/skills/list_capabilities.ts";
import type { Capabilities } from "../capabilities/mod.ts";
import { report, table } from "./report.ts";
import { defineSkill, type Skill } from "./skill.ts";

export function listCapabilities(
  capabilities: Capabilities,
): Skill<unknown, ListCapabilitiesOutput> {
  return defineSkill({
    id: "list-capabilities",
    name: "List Capabilities",
    description: "Lists everything this server can do, through its API, its command line and its " +
      "config, with the URL of a SKILL.md that teaches an agent each part.",
    tags: ["catalog", "discovery", "skills"],
    examples: ["List everything this server can do"],
    input: ListCapabilitiesInput,
    output: ListCapabilitiesOutput,

    async run({ baseUrl }) {
      const catalog = await capabilities.list(baseUrl);
      return report("Agent Skills catalog", [
        `${catalog.totalSkills} skills. Fetch a raw URL for the instructions.`,
        table(
          ["ID", "Name", "Category", "Area", "Endpoints/Commands", "Raw URL"],
          catalog.skills.map((entry) => [
            entry.id,
            entry.name,
            entry.category,
            entry.area,
            [...entry.endpoints, ...entry.commands, ...entry.settings].join(", "),
            entry.rawUrl,
          ]),
        ),
      ], catalog);
    },
  });
}
