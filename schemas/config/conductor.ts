import { z } from "zod";

export const conductorSections = {
  conductor: z.strictObject({
    timeoutMs: z.int().positive().default(10_000).describe("How long the hub has for one call."),
    fleetCacheSeconds: z.number().positive().default(60)
      .describe("How long the hub's list of runners is kept."),
  }).prefault({}).describe("Calls to the OmniConductor hub named by CONDUCTOR_HUB_URL."),
};
