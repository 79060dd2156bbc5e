import { assertEquals } from "@std/assert";
import { until } from "../support/until.ts";

export const ENV = { OMNIROUTE_API_KEY: "operator-key-for-tests" };

/** $1 and $10 per million tokens. The fake's usual answer then costs $0.00006. */
export const PRICED = {
  contextWindow: 100_000,
  maxOutputTokens: 1_000,
  price: { input: 1, output: 10 },
};

/** A client with a new API key that has these settings. */
export async function newKey(server, settings = {}) {
  const { status, body } = await server.post("/api/keys", { name: "tester", ...settings });
  assertEquals(status, 201);
  return { ...server.as(body.key), ...body };
}

export const daily = (usd) => ({ budget: { usd, period: "day" } });

export const usageOf = async (client) => (await client.get("/api/usage")).body;

/** Waits until `count` calls are in the ledger, and gives them oldest first. */
export function ledgerOf(client, count) {
  return until(async () => {
    const { attempts } = (await client.get("/api/usage/attempts")).body;
    return attempts.length >= count && attempts.reverse();
  });
}

/** Checks that nothing is reserved and that the key's counter equals its ledger. */
export async function assertAtRest(client, count) {
  const attempts = await ledgerOf(client, count);
  const cost = attempts.reduce((sum, { cost }) => sum + Math.round(cost * 1e12), 0) / 1e12;
  const { budget, totals } = await usageOf(client);
  assertEquals([attempts.length, budget.reserved, budget.spent, totals.cost], [
    count,
    0,
    cost,
    cost,
  ]);
  return attempts;
}
