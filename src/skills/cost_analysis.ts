import type { BudgetStatus } from "../../schemas/routes/usage/budgets.ts";
import type { PeriodQuery, UsageRange } from "../../schemas/routes/usage/period.ts";
import type { UsageGroup } from "../../schemas/routes/usage/report.ts";
import {
  CostAnalysisInput,
  CostAnalysisOutput,
  type CostEstimate,
  type CostRow,
} from "../../schemas/skills/cost_analysis.ts";
import {
  type Accounting,
  findSavings,
  forecast,
  measurePrompt,
  type Offer,
  type Spend,
} from "../accounting/mod.ts";
import { type Caller, formatUsd, type Message } from "../core/mod.ts";
import { bullets, type Cell, report, splitWords, table } from "./report.ts";
import { defineSkill, type Skill } from "./skill.ts";
import { PROMPT_MEDIA_TYPES } from "./smart_routing.ts";

/** The text shows this many rows of a table; the data part has them all. */
const ROWS_SHOWN = 20;

/** The first that matches decides, so "3 months" comes before "month". */
const RANGE_WORDS: [UsageRange, RegExp][] = [
  ["last-month", /(?<!\bthe )\blast month\b|\bprevious month\b/],
  ["this-month", /\b((this|current) month|month to date|mtd)\b/],
  ["today", /\btoday\b/],
  ["yesterday", /(?<!\bsince )\byesterday\b/],
  ["90d", /\b(90[ -]?d(ays?)?|(3|three) months|quarter(ly)?)\b/],
  ["30d", /\b(30[ -]?d(ays?)?|month(ly)?)\b/],
  ["7d", /\b(7[ -]?d(ays?)?|seven days|week(ly)?)\b/],
  ["ytd", /\b(ytd|year(ly)?)\b/],
  ["1d", /\b(1[ -]?d(ay)?|24[ -]?h(ours?)?|since yesterday|(last|past) day)\b/],
];

export function costAnalysis(
  accounting: Accounting,
  eligibleModels: (caller: Caller) => readonly Offer[],
): Skill<CostAnalysisInput, CostAnalysisOutput> {
  return defineSkill({
    id: "cost-analysis",
    name: "Cost Analysis",
    description: "Estimates what a request or conversation would cost on each model, without " +
      "calling any, and reports past spend by provider and model.",
    tags: ["cost", "usage"],
    examples: ["Estimate the cost of this conversation"],
    inputModes: PROMPT_MEDIA_TYPES,
    input: CostAnalysisInput,
    output: CostAnalysisOutput,

    async run({ caller, input, message, messages }, context) {
      const [past, earlier] = await Promise.all([
        accounting.reports.spend(caller, choosePeriod(input, message)),
        context.earlierTurns(),
      ]);
      const offers = eligibleModels(caller);
      const inputTokens =
        measurePrompt({ messages: [...earlier, ...messages] }, "close").estimatedTokens;
      const facts: CostAnalysisOutput = {
        range: past.range,
        from: past.from,
        to: past.to,
        totalCost: past.totals.cost,
        totalRequests: past.totals.requests,
        estimatedCost: past.totals.estimatedCost,
        cacheSavings: past.totals.cacheSavings,
        unpricedRequests: past.totals.unpricedRequests,
        providerCosts: past.byProvider.map(costRow),
        modelCosts: past.byModel.map(costRow),
        savings: findSavings(offers, past),
        estimates: forecast(offers, {
          inputTokens,
          outputTokens: input.max_tokens ?? undefined,
        }, past),
        budget: past.budget,
      };
      return report("Cost analysis", [
        past.range ? `## Spend (${past.range})` : "## Spend",
        describeSpend(past),
        describeBudget(past.budget),
        shortTable(["Provider", "Calls", "Tokens", "Cost"], facts.providerCosts, spendCells),
        shortTable(["Model", "Calls", "Tokens", "Cost"], facts.modelCosts, spendCells),
        bullets(facts.savings),
        "## Estimate for this conversation",
        offers.length === 0
          ? "No model is available to this caller."
          : `The prompt is about ${inputTokens} tokens. No provider was called.`,
        shortTable(["Model", "Answer tokens", "Cost", "Fits"], facts.estimates, estimateCells),
      ], facts);
    },
  });
}

function choosePeriod({ range, from, to }: CostAnalysisInput, message: Message): PeriodQuery {
  if (range) return { range };
  if (from || to) return { from: from ?? undefined, to: to ?? undefined };
  const words = splitWords(message).join(" ");
  return { range: RANGE_WORDS.find(([, pattern]) => pattern.test(words))?.[0] };
}

function costRow({ id, requests, cost, tokens }: UsageGroup): CostRow {
  return { id, requests, cost, tokens: tokens.total };
}

function describeSpend({ from, to, totals }: Spend): string {
  const { cost, requests, estimatedCost, cacheSavings, unpricedRequests } = totals;
  return [
    `Total from ${from} to ${to}: **${formatUsd(cost)}**. Provider calls: ${requests}.`,
    estimatedCost > 0 && `Of that total, ${formatUsd(estimatedCost)} is estimated.`,
    cacheSavings > 0 && `Caching saved ${formatUsd(cacheSavings)}.`,
    unpricedRequests > 0 && `Calls left out because their price is unknown: ${unpricedRequests}.`,
  ].filter(Boolean).join(" ");
}

function describeBudget(budget: BudgetStatus | null): string {
  if (budget === null) return "";
  return `Budget: ${formatUsd(budget.remaining)} of ${formatUsd(budget.usd)} a ${budget.period} ` +
    `is left until ${budget.resetsAt}.`;
}

function shortTable<Row>(headings: string[], rows: Row[], toCells: (row: Row) => Cell[]): string {
  const shown = table(headings, rows.slice(0, ROWS_SHOWN).map(toCells));
  const hidden = rows.length - ROWS_SHOWN;
  return hidden > 0 ? `${shown}\n\nThe data has ${hidden} more.` : shown;
}

function spendCells({ id, requests, tokens, cost }: CostRow): Cell[] {
  return [id, requests, tokens, priceCell(cost)];
}

function estimateCells({ provider, model, outputTokens, cost, fitsContext }: CostEstimate): Cell[] {
  return [`${provider}/${model}`, outputTokens, priceCell(cost), fitsContext];
}

function priceCell(usd: number | null): Cell {
  return usd === null ? null : formatUsd(usd);
}
