import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { Card, Empty, Loaded, Page } from "../components/layout.tsx";
import { type Column, offsetIn, PAGE_SIZE, Pager, Pause, Table } from "../components/table.tsx";
import { Badge, Cost, None, State, Time } from "../components/values.tsx";
import { latency, words } from "../format.ts";
import { useKeyNames } from "../hooks/use_key_names.ts";
import { CALM_MS, LIVE_MS, ONCE, useQuery } from "../hooks/use_query.ts";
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
  const unanswered = attempts.filter(({ outcome }) => outcome === "aborted");
  return (
    <>
      <a class="clip" href={href(`tasks/${taskId}`)}>
        {model === null ? reason : `${provider}/${model}`}
      </a>
      {failures.length > 0 && <small>after {[...new Set(failures)].join(", ")}</small>}
      {unanswered.length > 0 && (
        <small>while waiting for {unanswered.map(({ target }) => target).join(", ")}</small>
      )}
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
    {
      title: "Cost",
      kind: "number",
      cell: ({ cost, costIsEstimate }) => <Cost usd={cost} estimated={costIsEstimate} />,
    },
    { title: "Took", kind: "number", cell: ({ latencyMs }) => latency(latencyMs) },
    { title: "Started", kind: "number", cell: ({ timestamp }) => <Time at={timestamp} /> },
  ];
}

function Combo({ combo: { name, strategy, targets } }: { combo: Schemas["ComboStatus"] }): VNode {
  return (
    <li class="tight">
      <h3>
        {name} <small>{strategy}</small>
      </h3>
      <div class="row">
        {targets.map(({ target, available }, index) => (
          <Badge key={index} tone={available ? "plain" : "bad"}>
            {target}
            {!available && ", unavailable"}
          </Badge>
        ))}
      </div>
    </li>
  );
}

export function Routing(): VNode {
  const { api } = useSession();
  const offset = offsetIn(useRoute().query);
  const [live, setLive] = useState(true);
  const log = useQuery(live ? LIVE_MS : ONCE, [
    offset,
  ], () => api.listRoutingDecisions({ query: { offset, limit: PAGE_SIZE } }));
  const keyName = useKeyNames();
  const { data: combos = [] } = useQuery(CALM_MS, [], async () => (await api.listCombos()).combos);

  return (
    <Page
      title="Routing"
      about="Where each request went, and why. This outlasts the tasks, and holds no prompt."
    >
      {combos.length > 0 && (
        <Card title="Combos">
          <ul class="columns two">
            {combos.map((combo) => <Combo key={combo.name} combo={combo} />)}
          </ul>
        </Card>
      )}
      <Card title="Decisions" actions={<Pause live={live} onChange={setLive} />}>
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
