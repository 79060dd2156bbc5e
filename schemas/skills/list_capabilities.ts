import { z } from "zod";

export const ListCapabilitiesInput = z.object({}).meta({ id: "ListCapabilitiesInput" });

export const Capability = z.object({
  id: z.string().describe("Starts with `omni-`, `cli-` or `config-`, by category."),
  name: z.string().describe("Its name, for people."),
  description: z.string().describe("What it covers, and when to use it."),
  category: z.enum(["api", "cli", "config"])
    .describe("Whether it is about routes, commands or the config file."),
  area: z.string().describe("The part of the product that it covers."),
  endpoints: z.array(z.string()).describe("For `api`: each route, as `METHOD /path`."),
  commands: z.array(z.string()).describe("For `cli`: each command."),
  settings: z.array(z.string()).describe("For `config`: each key of the section."),
  rawUrl: z.url().describe("Serves its `SKILL.md`, to anyone."),
}).meta({ id: "Capability", description: "One entry of the Agent Skills catalog." });
export type Capability = z.output<typeof Capability>;

export const ListCapabilitiesOutput = z.object({
  totalSkills: z.int().describe("How many entries the catalog has."),
  skills: z.array(Capability).describe("The catalog's entries."),
}).meta({ id: "ListCapabilitiesOutput" });
export type ListCapabilitiesOutput = z.output<typeof ListCapabilitiesOutput>;
