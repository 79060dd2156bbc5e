import type { ComponentChildren, VNode } from "preact";
import type { ApiResult, Schemas } from "../client.ts";
import { Chart, type ChartPoint } from "../components/chart.tsx";
import { Choices } from "../components/forms.tsx";
import { Empty, Loaded, Notice, Page, type Parent } from "../components/layout.tsx";
import { Cost, None } from "../components/values.tsx";
import { compact, count, latency, percent, plural, shortUsd, words } from "../format.ts";
import { useKeyNames } from "../hooks/use_key_names.ts";
import { type Query, useQuery } from "../hooks/use_query.ts";
import { go, href, useRoute } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import { FirstSteps } from "./first_steps.tsx";
import { SpendBy } from "./spend_by.tsx";

type Report = Schemas["UsageReport"];

const RANGES = [["1h", "1 hour"], ["1d", "1 day"], ["7d", "7 days"], ["30d", "30 days"], [
  "all",
  "All",
]] as const;
const REFRESH_MS = 5_000;
const DAY_SECONDS = 86_400;

export function Overview({ settings }: { settings: Query<Schemas["Settings"]> }): VNode {
  const { api } = useSession();
  const asked = useRoute().query.get("range");
  const [range] = RANGES.find(([id]) => id === asked) ?? RANGES[0];
  const overview = useQuery(REFRESH_MS, [range], async () => {
    const usageIn = (range: NonNullable<Report["range"]>): Promise<Report> =>
      api.getUsage({ query: { range } });
    const [usage, health] = await Promise.all([usageIn(range), api.getHealth()]);
    const everUsed = usage.totals.requests > 0 || (await usageIn("all")).totals.requests > 0;
    return { usage, health, everUsed };
  });

  const keyName = useKeyNames();

  const picker = overview.data?.everUsed && (
    <Choices
      label="Range"
      options={RANGES}
      value={range}
      onChange={(range) => go("overview", { range })}
    />
  );
  return (
    <Page title="Overview" about={<RecentTasks />} actions={picker}>
      <Loaded query={overview}>
        {({ usage, health, everUsed }) => (
          <>
            <Trouble health={health} />
            {!everUsed && (
              <FirstSteps
                providers={health.providerSummary.total}
                enabled={settings.data?.a2aEnabled === true}
              />
            )}
            {everUsed && usage.totals.requests === 0 && (
              <div class="card">
                <Empty title="No calls in this range">
                  Choose a longer one, or <a href={href("playground")}>send a prompt</a>.
                </Empty>
              </div>
            )}
            {usage.totals.requests > 0 && (
              <>
                <Totals totals={usage.totals} />
                <Charts usage={usage} />
                <div class="columns narrow">
                  <SpendBy what="provider" groups={usage.byProvider} />
                  <SpendBy what="model" groups={usage.byModel} />
                  <SpendBy what="key" groups={usage.byKey} getName={keyName} />
                </div>
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** A provider's error is often no caller's, so this tells how the tasks themselves fared. */
function RecentTasks(): VNode {
  const { api } = useSession();
  const { data } = useQuery(REFRESH_MS, [], () => api.getStatus());
  const counts = Object.entries(data?.tasks.counts ?? {}).filter(([, total]) => total > 0);
  if (counts.length === 0) return <>What the router is doing, and what it costs.</>;
  return (
    <span class="row">
      Recent tasks:
      {counts.map(([state, total]) => (
        <a key={state} href={href("tasks", { state })}>{count(total)} {state}</a>
      ))}
    </span>
  );
}

function Trouble({ health }: { health: ApiResult<"getHealth"> }): VNode | null {
  if (health.status === "healthy") return null;
  const troubles = [
    ...health.degradedProviders.map(({ provider, state }) =>
      `${provider} (${state.endsWith("open") ? `breaker ${state}` : words(state)})`
    ),
    ...health.checks.filter(({ healthy }) => !healthy).map(({ name, detail }) =>
      `${name} (${detail})`
    ),
  ];
  return (
    <Notice tone="warn">
      <strong>Degraded:</strong> {troubles.join(", ")}.{" "}
      <a href={href("providers")}>See providers</a>
    </Notice>
  );
}

function Stat({ name, note, children }: Parent & { name: string; note: ComponentChildren }): VNode {
  return (
    <div class="card stat">
      <dt>{name}</dt>
      <dd class="figure">{children}</dd>
      <dd>
        <small>{note}</small>
      </dd>
    </div>
  );
}

/** What a sum of money leaves out, or only estimates. */
function caveats({ unpricedRequests, estimatedCost }: Schemas["UsageTotals"]): string | undefined {
  return [
    estimatedCost > 0 && `${shortUsd(estimatedCost)} of it estimated`,
    unpricedRequests > 0 && `without ${plural(unpricedRequests, "call")} of unknown cost`,
  ].filter(Boolean).join(", ") || undefined;
}

function Totals({ totals }: { totals: Schemas["UsageTotals"] }): VNode {
  const { requests, answered, errors, avgLatencyMs, cost, unpricedRequests, tokens } = totals;
  return (
    <dl class="columns small">
      <Stat name="Provider requests" note={`${count(answered)} answered`}>
        {count(requests)}
      </Stat>
      <Stat name="Errors" note={`${percent(errors / requests)} of requests`}>{count(errors)}</Stat>
      <Stat name="Latency" note="mean per answer">
        {avgLatencyMs === null ? <None /> : latency(avgLatencyMs)}
      </Stat>
      <Stat name="Spend" note={caveats(totals) ?? `for ${compact(tokens.total)} tokens`}>
        <Cost usd={cost === 0 && unpricedRequests > 0 ? null : cost} />
      </Stat>
    </dl>
  );
}

function timeFormat({ stepSeconds, series }: Report): Intl.DateTimeFormatOptions {
  // The server's days start at midnight UTC.
  if (stepSeconds >= DAY_SECONDS) return { month: "short", day: "numeric", timeZone: "UTC" };
  const weekday = stepSeconds * series.length > DAY_SECONDS ? "short" : undefined;
  return { weekday, hour: "numeric", minute: "2-digit" };
}

function Charts({ usage }: { usage: Report }): VNode {
  const { format } = new Intl.DateTimeFormat(undefined, timeFormat(usage));
  const prefix = usage.stepSeconds > DAY_SECONDS ? "Week of " : "";
  const points = (
    read: (point: Schemas["UsagePoint"]) => Omit<ChartPoint, "label">,
  ): ChartPoint[] =>
    usage.series.map((point) => ({
      label: prefix + format(new Date(point.start)),
      ...read(point),
    }));
  const requests = points(({ requests }) => ({ value: requests }));
  const errors = points(({ errors }) => ({ value: errors }));
  const latencies = points(({ avgLatencyMs }) => ({ value: avgLatencyMs }));
  const spend = points((point) => ({ value: point.cost, remark: caveats(point) }));
  return (
    <div class="columns two">
      <Chart title="Requests" points={requests} format={count} shape="bars" tone="info" floor={2} />
      <Chart title="Spend" points={spend} format={shortUsd} shape="bars" tone="good" />
      <Chart title="Errors" points={errors} format={count} shape="bars" tone="bad" floor={2} />
      <Chart
        title="Latency"
        points={latencies}
        format={latency}
        shape="line"
        tone="info"
        floor={2}
      />
    </div>
  );
}
