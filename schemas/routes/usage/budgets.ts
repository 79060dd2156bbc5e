import { z } from "zod";
import { defineRoute, jsonReply, Timestamp } from "../contract.ts";
import { exampleKeyId } from "./common.ts";

export const BudgetStatus = z.object({
  usd: z.number().describe("The limit for one period."),
  period: z.enum(["day", "month"]).describe("A calendar day or month, in UTC."),
  spent: z.number().describe("USD since `startedAt`."),
  reserved: z.number().describe("Held for calls that are under way."),
  remaining: z.number().describe("Neither spent nor reserved."),
  startedAt: Timestamp.describe("When the current period began."),
  resetsAt: Timestamp.describe("When the next period begins."),
}).meta({ id: "BudgetStatus" });
export type BudgetStatus = z.infer<typeof BudgetStatus>;

export const exampleBudget = {
  usd: 5,
  period: "day",
  spent: 0.054399,
  reserved: 0,
  remaining: 4.945601,
  startedAt: "2027-01-01T00:00:00.000Z",
  resetsAt: "2027-01-02T00:00:00.000Z",
};

const KeySpendList = z.object({
  day: z.string().describe("The UTC day that `today` covers, such as `2027-01-31`."),
  month: z.string().describe("The UTC month that `thisMonth` covers, such as `2027-01`."),
  keys: z.array(z.object({
    keyId: z.string().describe("The key's id."),
    name: z.string().describe("The key's name."),
    today: z.number().describe("USD, without the calls of unknown cost."),
    thisMonth: z.number().describe("USD, without the calls of unknown cost."),
  })).describe("The keys in force, oldest first, and then the revoked ones."),
}).meta({
  id: "KeySpendList",
  example: {
    day: "2027-01-01",
    month: "2027-01",
    keys: [{ keyId: exampleKeyId, name: "research-agent", today: 0.054399, thisMonth: 0.054399 }],
  },
});
export type KeySpendList = z.infer<typeof KeySpendList>;

export const listKeySpendRoute = defineRoute({
  method: "get",
  path: "/api/usage/keys",
  "x-access": "manage",
  operationId: "listKeySpend",
  tags: ["Usage"],
  summary: "List each key's spend",
  description: "What each API key has spent today and this month, whether or not it has a budget.",
  responses: { 200: jsonReply(KeySpendList, "The spend of every key.") },
});

export const listBudgetsRoute = defineRoute({
  method: "get",
  path: "/api/usage/budgets",
  "x-access": "manage",
  operationId: "listBudgets",
  tags: ["Usage"],
  summary: "List budgets",
  description: "What each API key that has a budget has spent in its current period.",
  responses: {
    200: jsonReply(
      z.object({
        budgets: z.array(
          z.object({ keyId: z.string().describe("The key's id."), ...BudgetStatus.shape }),
        )
          .describe("Each key that has a budget."),
      })
        .meta({ example: { budgets: [{ keyId: exampleKeyId, ...exampleBudget }] } }),
      "The budgets, oldest key first.",
    ),
  },
});
