import { z } from "zod";
import { ListCapabilitiesOutput } from "../skills/list_capabilities.ts";
import { defineRoute, errorReply, jsonReply } from "./contract.ts";

const common = { method: "get" as const, "x-access": "public" as const, tags: ["Docs"] };

export const listSkillFilesRoute = defineRoute({
  ...common,
  path: "/skills",
  operationId: "listSkillFiles",
  summary: "List the Agent Skills catalog",
  description: "What the `list-capabilities` skill reports: an entry for each area of the API, " +
    "each command and each section of the config.",
  responses: { 200: jsonReply(ListCapabilitiesOutput, "The catalog.") },
});

export const skillFileRoute = defineRoute({
  ...common,
  path: "/skills/{id}/SKILL.md",
  operationId: "getSkillFile",
  summary: "Get a SKILL.md",
  description: "Instructions for one entry of the catalog, in the Agent Skills format. Save it " +
    "in a folder that is named after the id.",
  request: {
    params: z.object({
      id: z.string().meta({ description: "An `id` from `/skills`.", example: "omni-a2a" }),
    }),
  },
  responses: {
    200: { description: "The file.", content: { "text/markdown": { schema: z.string() } } },
    404: errorReply("The catalog has no such entry."),
  },
});
