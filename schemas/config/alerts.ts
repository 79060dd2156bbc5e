import { z } from "zod";

export const alertSections = {
  alerts: z.array(z.strictObject({
    url: z.url({
      protocol: /^https?$/,
      error: "must be a URL that starts with http:// or https://",
    })
      .describe("Gets a POST for each alert, as a Slack incoming webhook does. It may be private."),
  })).max(20).default([]).describe(
    "Who is told when a budget, a provider or the store is in trouble.",
  ),
};
