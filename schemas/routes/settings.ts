import { z } from "zod";
import { defineRoute, errorReply, jsonBody, jsonReply } from "./contract.ts";

const fields = {
  a2aEnabled: z.boolean().describe("Whether A2A is switched on. Starts false."),
  requireLogin: z.boolean()
    .describe("Whether the `/api/a2a/tasks` routes need a management credential. Starts true."),
};

export const Settings = z.object(fields)
  .meta({ id: "Settings", example: { a2aEnabled: true, requireLogin: true } });
export type Settings = z.infer<typeof Settings>;

export const SettingsPatch = z.strictObject(fields).partial()
  .meta({ id: "SettingsPatch", example: { a2aEnabled: true } });
export type SettingsPatch = z.infer<typeof SettingsPatch>;

export const getSettings = defineRoute({
  method: "get",
  path: "/api/settings",
  "x-access": "manage",
  operationId: "getSettings",
  tags: ["Settings"],
  summary: "Read the settings",
  description: "The switches that are kept in the store and shared by every node.",
  responses: { 200: jsonReply(Settings, "The settings in force.") },
});

export const updateSettings = defineRoute({
  method: "patch",
  path: "/api/settings",
  "x-access": "manage",
  operationId: "updateSettings",
  tags: ["Settings"],
  summary: "Change settings",
  description: "Changes the given settings, at once, and leaves the others as they are.",
  request: { body: jsonBody(SettingsPatch, "The settings to change.") },
  responses: {
    200: jsonReply(Settings, "The settings now in force."),
    400: errorReply("An unknown setting, or a value of the wrong type."),
  },
});
