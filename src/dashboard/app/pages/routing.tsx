import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { Card, Empty, Loaded, Page } from "../components/layout.tsx";
import { type Column, offsetIn, PAGE_SIZE, Pager, Table } from "../components/table.tsx";
import { Badge, Cost, None, State, Time } from "../components/values.tsx";
import { latency, words } from "../format.ts";
import { useKeyNames } from "../hooks/use_key_names.ts";
import { CALM_MS, LIVE_MS, useQuery } from "../hooks/use_query.ts";
import { go, href, useRoute } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";

type Decision = Schemas["RoutingDecision"];

/** Where a request went, and what failed on the way. */
function Course({ decision }: { decision: Decision }): VNode {
  const { taskId, provider, model, reason, attempts } = decision;
  const failures = attempts
    .filter(({ outcome }) => !["success", "hedge-lost", "aborted"].includes(outcome))
    .map(({ target, outcome, status }) =>
      `${target}: ${words(outcome)}${status ? ` (${status})` : ""}`
    );
  return (
    <>
      <a class="clip" href={href(`tasks/${taskId}`)}>
        {model === null ? reason : `${provider}/${model}`}
      </a>
      {failures.length > 0 && <small class="clip">after {[...new Set(failures)].join(", ")}</small>}
    </>
  );
}

function columnsFor(keyName: (id: string) => string): Column<Decision>[] {
  return [
    { title: "Outcome", cell: ({ outcome }) => <State state={outcome} /> },
    { title: "Went to", kind: "main", cell: (decision) => <Course decision={decision} /> },
    { title: "Asked for", cell: ({ requested }) => <span class="clip">{requested}</span> },
    {
      title: "Key",
      cell: ({ owner }) => <span class="clip">{owner ? keyName(owner) : <None />}</span>,
    },
    { title: "Cost", kind: "number", cell: ({ cost }) => <Cost usd={cost} /> },
    { title: "Took", kind: "number", cell: ({ latencyMs }) => latency(latencyMs) },
    { title: "Started", kind: "number", cell: ({ timestamp }) => <Time at={timestamp} /> },
  ];
}

const COMBO_COLUMNS: readonly Column<Schemas["ComboStatus"]>[] = [
  { title: "Combo", cell: ({ name }) => <strong>{name}</strong> },
  { title: "Strategy", cell: ({ strategy }) => strategy },
  {
    title: "Targets",
    kind: "main",
    cell: ({ targets }) => (
      <div class="row">
        {targets.map(({ target, available, obstacle }, index) => (
          <Badge key={index} tone={available ? "plain" : "bad"}>
            {target}
            {obstacle && `: ${obstacle}`}
          </Badge>
        ))}
      </div>
    ),
  },
];

export function Routing(): VNode {
  const { api } = useSession();
  const offset = offsetIn(useRoute().query);
  const log = useQuery(() => api.listRoutingDecisions({ query: { offset, limit: PAGE_SIZE } }), [
    offset,
  ], LIVE_MS);
  const keyName = useKeyNames();
  const { data: { combos } = { combos: [] } } = useQuery(() => api.listCombos(), [], CALM_MS);

  return (
    <Page
      title="Routing"
      about="Where each request went, and why. This outlasts the tasks, and holds no prompt."
    >
      {combos.length > 0 && (
        <Card title="Combos">
          <Table label="Combos" columns={COMBO_COLUMNS} rows={combos} keyOf={({ name }) => name} />
        </Card>
      )}
      <Card title="Decisions">
        <Loaded query={log}>
          {({ decisions, total, offset }) =>
            total === 0
              ? (
                <Empty title="Nothing has been routed yet">
                  <a href={href("playground")}>Send a prompt</a> to see how a model is chosen.
                </Empty>
              )
              : (
                <>
                  <Table
                    label="Decisions"
                    columns={columnsFor(keyName)}
                    rows={decisions}
                    keyOf={({ id }) => id}
                  />
                  <Pager
                    offset={offset}
                    shown={decisions.length}
                    total={total}
                    onMove={(offset) => go("routing", { offset })}
                  />
                </>
              )}
        </Loaded>
      </Card>
    </Page>
  );
}
