import { z } from "zod";
import { defineRoute } from "../contract.ts";
import { exampleKeyId, refusals } from "./common.ts";
import { PeriodQuery } from "./period.ts";

/** The columns of an export, in order, each with its value in the example. */
export const EXPORT_COLUMNS = {
  day: "2027-01-01",
  key_id: exampleKeyId,
  key_name: "research-agent",
  provider: "local",
  model: "tiny",
  requests: 1,
  answered: 1,
  errors: 0,
  estimated_requests: 0,
  unpriced_requests: 0,
  input_tokens: 3,
  cache_read_tokens: 0,
  cache_write_tokens: 12_304,
  output_tokens: 550,
  reasoning_tokens: 0,
  cost_usd: "0.054399000000",
  estimated_usd: "0.000000000000",
  cache_savings_usd: "-0.009228000000",
};

const UsageCsv = z.string().meta({
  example: `${Object.keys(EXPORT_COLUMNS)}\r\n${Object.values(EXPORT_COLUMNS)}\r\n`,
});

export const exportUsageRoute = defineRoute({
  method: "get",
  path: "/api/usage/export",
  "x-access": "own",
  operationId: "exportUsage",
  tags: ["Usage"],
  summary: "Export spend as CSV",
  description: "One line for each UTC day, key, provider and model, with exact costs, also " +
    "after the ledger's rows have been pruned. It holds whole days, so `1h` and `1d` start at " +
    "midnight. A caller without management rights gets only its own.",
  request: { query: PeriodQuery },
  responses: {
    200: { description: "A file in UTF-8.", content: { "text/csv": { schema: UsageCsv } } },
    ...refusals,
  },
});
