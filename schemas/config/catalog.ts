import { z } from "zod";

const CatalogSettings = z.strictObject({
  feed: z.string().min(1).default("https://models.dev/api.json")
    .describe("The URL or path of a feed in models.dev's format. It is read only on an update."),
  updateEveryHours: z.number().positive().optional()
    .describe("Reads the feed whenever the prices are this old. By default, never."),
});
export type CatalogSettings = z.output<typeof CatalogSettings>;

export const catalogSections = {
  catalog: CatalogSettings.prefault({}).describe("How the catalog's prices are kept current."),
};
