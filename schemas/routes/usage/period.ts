import { z } from "zod";

export const UsageRange = z.enum([
  "today",
  "yesterday",
  "this-month",
  "last-month",
  "1h",
  "1d",
  "7d",
  "30d",
  "90d",
  "ytd",
  "all",
]).meta({
  id: "UsageRange",
  description: "A calendar period in UTC, or how far to look back from now. Looking back starts " +
    "on a whole minute for `1h`, a whole hour for `1d`, and at midnight UTC for the others.",
});
export type UsageRange = z.infer<typeof UsageRange>;

export const DEFAULT_RANGE = "30d";

/** Reads `This month`, `this_month`, `thisMonth`, `month` and `mtd` as `this-month`, and so on. */
function tidyRange(typed: string): string {
  const range = typed.trim().toLowerCase().replace(/^(this|last)[ _]*month$/, "$1-month");
  return range === "month" || range === "mtd" ? "this-month" : range || DEFAULT_RANGE;
}

/** A range as people type it. */
export const RangeInput = z.preprocess(
  (value) => typeof value === "string" ? tidyRange(value) : value,
  UsageRange,
);

const UtcDate = z.preprocess(
  (value) => typeof value === "string" ? value.trim() : value,
  z.iso.date("Not a date such as 2027-01-31"),
);

export const periodShape = {
  range: RangeInput.optional()
    .meta({ description: "`30d` unless `from` or `to` is given.", example: "today" }),
  from: UtcDate.optional().describe("The first day, in UTC. By default, the first on record."),
  to: UtcDate.optional().describe("The last day, in UTC, which is included. By default, today."),
};

/** Refuses a period that is given twice, or that ends before it starts. */
export function checkPeriod(
  { range, from, to }: { [Field in keyof typeof periodShape]?: string | null | undefined },
  context: z.RefinementCtx,
): void {
  if (range && (from || to)) {
    const message = "Give either `range` or the dates `from` and `to`, not both";
    context.addIssue({ code: "custom", path: ["range"], message });
  } else if (from && to && from > to) {
    context.addIssue({ code: "custom", path: ["from"], message: "It is later than `to`" });
  }
}

export const PeriodQuery = z.object(periodShape).superRefine(checkPeriod);
export type PeriodQuery = z.output<typeof PeriodQuery>;
