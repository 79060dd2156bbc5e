import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { Choices, Field } from "../components/forms.tsx";
import { Failure } from "../components/layout.tsx";
import { useAction } from "../hooks/use_action.ts";
import { go } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";

type Report = Schemas["UsageReport"];

/** A named range, or UTC dates. */
export interface Period {
  range?: Schemas["UsageRange"];
  from?: string;
  to?: string;
}

/** The id, the button's text, and the words beside a figure. */
const RANGES = [
  ["1h", "1 hour", "last hour"],
  ["1d", "24 hours", "last 24 hours"],
  ["today", "Today", "today (UTC)"],
  ["7d", "7 days", "last 7 days"],
  ["30d", "30 days", "last 30 days"],
  ["this-month", "This month", "this month (UTC)"],
  ["last-month", "Last month", "last month (UTC)"],
  ["all", "All", "all time"],
] as const;

const toDate = (iso: string): string => iso.slice(0, 10);

export function parsePeriod(query: URLSearchParams): Period {
  const [from, to] = [query.get("from") || undefined, query.get("to") || undefined];
  if (from || to) return { from, to };
  return { range: (RANGES.find(([id]) => id === query.get("range")) ?? RANGES[0])[0] };
}

/** Taken from the report, so that it is true also while another period loads. */
export function describePeriod({ range, from, to }: Report): string {
  return RANGES.find(([id]) => id === range)?.[2] ?? `${toDate(from)} to ${toDate(to)} (UTC)`;
}

/** Where exactly a report starts and ends. */
export function Bounds({ usage }: { usage: Report }): VNode {
  const [from, to] = [usage.from, usage.to].map((iso) => iso.slice(0, 16).replace("T", " "));
  return <small>These figures cover {from} to {to} UTC.</small>;
}

export function PeriodPicker({ period }: { period: Period }): VNode {
  const { api } = useSession();
  const { range, from, to } = period;
  const download = useAction(async () => {
    const link = document.createElement("a");
    const file = new Blob([await api.exportUsage({ query: period })], {
      type: "text/csv",
    });
    link.href = URL.createObjectURL(file);
    link.download = `spend-${range ?? `${from ?? "start"}-to-${to ?? "today"}`}.csv`;
    link.click();
    URL.revokeObjectURL(link.href);
  });
  const today = toDate(new Date().toISOString());
  return (
    <>
      <div class="heading">
        <Choices
          label="Period"
          options={[...RANGES.map(([id, text]) => [id, text] as const), [undefined, "Dates"]]}
          value={range}
          onChange={(range) => go("overview", range ? { range } : { from: today, to: today })}
        />
        <button type="button" aria-disabled={download.busy} onClick={() => download.run()}>
          Export CSV
        </button>
      </div>
      {!range && (
        <div class="row">
          {([["from", "First day (UTC)"], ["to", "Last day (UTC)"]] as const).map((
            [end, label],
          ) => (
            <Field key={end} label={label}>
              <input
                type="date"
                min="2000-01-01"
                max="9999-12-31"
                defaultValue={period[end]}
                onChange={({ currentTarget: { value, validity } }) =>
                  value && validity.valid && go("overview", { from, to, [end]: value })}
              />
            </Field>
          ))}
        </div>
      )}
      <Failure error={download.error} lead="Nothing was exported." />
    </>
  );
}
