import { z } from "zod";
import { defineRoute, jsonReply, Timestamp } from "../contract.ts";
import { CacheSavings, exampleKeyId, exampleTokens, KeyName, refusals, Tokens } from "./common.ts";

const LedgerEntry = z.object({
  id: z.string().describe("The call's own id."),
  taskId: z.string().describe("The task, or the `/v1` request, that made the call."),
  keyId: z.string().describe("Empty for a caller with no key."),
  keyName: KeyName,
  provider: z.string().describe("The provider's id."),
  model: z.string().describe("The model that was asked."),
  startedAt: Timestamp,
  latencyMs: z.int().nullable().describe("Null while it runs, or if the server died meanwhile."),
  outcome: z.string().describe(
    "`ok`, `aborted`, `interrupted` (the server died), `running`, or the class of the " +
      "provider's failure. A running call shows what it would be charged if it were interrupted. " +
      "A `correction` is no call: it adds what an `interrupted` one turned out to cost beyond that.",
  ),
  cost: z.number().nullable().describe("USD; null when the price is unknown."),
  estimated: z.boolean().describe("Whether the provider reported no final usage or cost."),
  cacheSavings: CacheSavings,
  tokens: Tokens,
}).meta({ id: "LedgerEntry" });
export type LedgerEntry = z.infer<typeof LedgerEntry>;

const LedgerPage = z.object({
  attempts: z.array(LedgerEntry).describe("The newest task first."),
  nextCursor: z.string().nullable().describe("Pass it as `cursor`; null on the last page."),
}).meta({
  id: "LedgerPage",
  example: {
    attempts: [{
      id: "01c0e2b7-5c10-7001-9a6e-0b7d41c3f258",
      taskId: "01c0e2b7-5c10-7000-b1d4-83e95f0a6c27",
      keyId: exampleKeyId,
      keyName: "research-agent",
      provider: "local",
      model: "tiny",
      startedAt: "2027-01-01T11:58:00.000Z",
      latencyMs: 1_200,
      outcome: "ok",
      cost: 0.054399,
      estimated: false,
      cacheSavings: -0.009228,
      tokens: exampleTokens,
    }],
    nextCursor: null,
  },
});
export type LedgerPage = z.infer<typeof LedgerPage>;

const LedgerQuery = z.object({
  taskId: z.string().trim().toLowerCase().overwrite((ids) =>
    ids.split(",").map((id) => id.trim()).join()
  )
    .regex(/^[\w-]{1,128}(,[\w-]{1,128}){0,49}$/, "Not a task id, or a list of up to 50")
    .optional().describe("Only the calls of this task, or of up to 50 with commas between."),
  outcome: z.enum(["interrupted"]).optional()
    .describe("Only the calls during which a server died."),
  running: z.enum(["true", "false"]).transform((text) => text === "true").optional()
    .describe("Whether to list the calls that are under way too."),
  limit: z.coerce.number().int().min(1).max(1_000).default(100)
    .meta({ description: "Calls on one page.", example: 20 }),
  cursor: z.string().trim().regex(/^[\w-]+\.[\w-]+$/, "Not a `nextCursor` of this route")
    .optional().describe("The `nextCursor` of the page before."),
});
export type LedgerQuery = z.output<typeof LedgerQuery>;

export const listAttemptsRoute = defineRoute({
  method: "get",
  path: "/api/usage/attempts",
  "x-access": "own",
  operationId: "listAttempts",
  tags: ["Usage"],
  summary: "List the ledger",
  description: "One row for each provider call that has ended, failed ones included, the " +
    "newest task first. A caller without management rights sees only its own.",
  request: { query: LedgerQuery },
  responses: { 200: jsonReply(LedgerPage, "One page of calls."), ...refusals },
});
