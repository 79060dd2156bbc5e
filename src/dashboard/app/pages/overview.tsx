import type { ComponentChildren, VNode } from "preact";
import type { ApiResult, Schemas } from "../client.ts";
import { Chart, type ChartPoint } from "../components/chart.tsx";
import { Empty, Loaded, Notice, Page, type Parent } from "../components/layout.tsx";
import { Cost, None } from "../components/values.tsx";
import { compact, count, latency, percent, plural, shortUsd, words } from "../format.ts";
import { useKeyNames } from "../hooks/use_key_names.ts";
import { type Query, useQuery } from "../hooks/use_query.ts";
import { href, useRoute } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import { FirstSteps } from "./first_steps.tsx";
import { Bounds, describePeriod, parsePeriod, PeriodPicker } from "./period.tsx";
import { SpendBy } from "./spend_by.tsx";

type Report = Schemas["UsageReport"];

const REFRESH_MS = 5_000;
const DAY_SECONDS = 86_400;

export function Overview({ settings }: { settings: Query<Schemas["Settings"]> }): VNode {
  const { api } = useSession();
  const period = parsePeriod(useRoute().query);
  const overview = useQuery(REFRESH_MS, [period.range, period.from, period.to], async () => {
    const [usage, health] = await Promise.all([api.getUsage({ query: period }), api.getHealth()]);
    const everUsed = usage.totals.requests > 0 ||
      (await api.getUsage({ query: { range: "all" } })).totals.requests > 0;
    return { usage, health, everUsed };
  });

  return (
    <Page title="Overview" about={<RecentTasks />}>
      {(overview.data?.everUsed || overview.error) && <PeriodPicker period={period} />}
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
                <Empty title={`No calls: ${describePeriod(usage)}`}>
                  Choose another period, or <a href={href("playground")}>send a prompt</a>.
                </Empty>
              </div>
            )}
            {usage.totals.requests > 0 && (
              <>
                <Totals totals={usage.totals} period={describePeriod(usage)} />
                <Charts usage={usage} />
                <Breakdown usage={usage} />
                <Bounds usage={usage} />
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Breakdown({ usage }: { usage: Report }): VNode {
  const keyName = useKeyNames();
  const keys = usage.byKey.map((key) => ({ ...key, name: keyName(key.id, key.name) }));
  const period = describePeriod(usage);
  return (
    <div class="columns narrow">
      <SpendBy what="provider" period={period} groups={usage.byProvider} />
      <SpendBy what="model" period={period} groups={usage.byModel} />
      <SpendBy what="key" period={period} groups={keys} />
    </div>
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

interface StatProps extends Parent {
  name: string;
  period: string;
  note: ComponentChildren;
}

function Stat({ name, period, note, children }: StatProps): VNode {
  return (
    <div class="card stat">
      <dt>{name}</dt>
      <dd class="figure">{children}</dd>
      <dd>
        <small>{note}</small>
      </dd>
      <dd>
        <small>{period}</small>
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

function Totals({ totals, period }: { totals: Schemas["UsageTotals"]; period: string }): VNode {
  const { requests, answered, errors, avgLatencyMs, cost, unpricedRequests, tokens } = totals;
  return (
    <dl class="columns small">
      <Stat name="Provider requests" period={period} note={`${count(answered)} answered`}>
        {count(requests)}
      </Stat>
      <Stat name="Errors" period={period} note={`${percent(errors / requests)} of requests`}>
        {count(errors)}
      </Stat>
      <Stat name="Latency" period={period} note="mean per answer">
        {avgLatencyMs === null ? <None /> : latency(avgLatencyMs)}
      </Stat>
      <Stat
        name="Spend"
        period={period}
        note={caveats(totals) ?? `for ${compact(tokens.total)} tokens`}
      >
        <Cost usd={cost === 0 && unpricedRequests > 0 ? null : cost} />
      </Stat>
      {tokens.cacheRead + tokens.cacheWrite > 0 && (
        <Stat
          name={totals.cacheSavings < 0 ? "Caching cost" : "Caching saved"}
          period={period}
          note={`${compact(tokens.cacheRead)} tokens read from a cache`}
        >
          <Cost usd={Math.abs(totals.cacheSavings)} />
        </Stat>
      )}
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
