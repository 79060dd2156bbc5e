import { z } from "zod";
import { defineRoute, jsonReply, Timestamp } from "./contract.ts";

const example = {
  id: "01a2d574-dc91-7001-87d1-7d4295292a06",
  kind: "provider-down",
  text: 'The provider "groq" is down: broken (HTTP 502).',
  timestamp: "2027-03-10T12:00:00.000Z",
  provider: "groq",
};

/** What a receiver is posted. */
export const Alert = z.object({
  id: z.string().describe("The same on every try, so that a receiver can drop a repeat."),
  kind: z.enum([
    "budget-nearly-spent",
    "budget-refused",
    "provider-down",
    "provider-locked-out",
    "provider-out-of-credit",
    "provider-back",
    "store-away",
    "store-back",
    "test",
  ]).describe("What happened."),
  text: z.string().describe("The same, for people. Slack shows this."),
  timestamp: Timestamp,
  provider: z.string().optional().describe("The provider's id."),
  connectionId: z.string().optional().describe("Which of the provider's keys."),
  keyId: z.string().optional().describe("The API key whose budget it is."),
  budgetUsd: z.number().optional().describe("The budget for one period."),
  spentUsd: z.number().optional().describe("What the key has spent in this period."),
});
export type Alert = z.output<typeof Alert>;

export const AlertDelivery = z.object({
  receiver: z.string().describe("The origin of its URL. The rest may be a secret."),
  state: z.enum(["pending", "delivered", "failed"]).describe("`failed` is not tried again."),
  attempts: z.int().describe("How often it was tried."),
  error: z.string().nullable().describe("Why the last try failed."),
}).meta({ id: "AlertDelivery" });
export type AlertDelivery = z.output<typeof AlertDelivery>;

const deliveries = z.array(AlertDelivery).describe("One for each receiver.");

const ListedAlert = Alert.extend({ deliveries })
  .meta({ id: "Alert", example: { ...example, deliveries: [] } });
export type ListedAlert = z.output<typeof ListedAlert>;

const common = { "x-access": "manage" as const, tags: ["Operations"] };

export const listAlerts = defineRoute({
  ...common,
  method: "get",
  path: "/api/alerts",
  operationId: "listAlerts",
  summary: "List recent alerts",
  description: "Those of the whole cluster, newest first. They are kept also with no receiver.",
  request: {
    query: z.object({
      limit: z.coerce.number().int().min(1).max(1_000).default(50).describe("How many to list."),
    }),
  },
  responses: {
    200: jsonReply(
      z.object({
        receivers: z.array(z.string()).describe("The origin of each URL in the config's `alerts`."),
        alerts: z.array(ListedAlert).describe("Newest first."),
      }),
      "The alerts.",
    ),
  },
});

export const testAlerts = defineRoute({
  ...common,
  method: "post",
  path: "/api/alerts/test",
  operationId: "testAlerts",
  summary: "Send a test alert",
  description: "Posts one to each receiver, once, and waits for their answers.",
  responses: { 200: jsonReply(z.object({ deliveries }), "What each receiver did with it.") },
});
