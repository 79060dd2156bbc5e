import { z } from "zod";
import { accessSections } from "./access.ts";
import { accountingSections } from "./accounting.ts";
import { catalogSections } from "./catalog.ts";
import { alertSections } from "./alerts.ts";
import { conductorSections } from "./conductor.ts";
import { limitSections } from "./limits.ts";
import { providerSections } from "./providers.ts";
import { pushSections } from "./push.ts";
import { routingSections } from "./routing.ts";
import { taskSections } from "./tasks.ts";

/** The config file. Every section is optional. */
export const ConfigFile = z.strictObject({
  $schema: z.string().optional().describe("Lets an editor find this file's JSON Schema."),
  ...providerSections,
  ...catalogSections,
  ...routingSections,
  ...accountingSections,
  ...taskSections,
  ...limitSections,
  ...accessSections,
  ...pushSections,
  ...conductorSections,
  ...alertSections,
}).meta({ title: "omniroute-a2a config" });

export type ConfigFile = z.output<typeof ConfigFile>;
export type ConfigInput = z.input<typeof ConfigFile>;
