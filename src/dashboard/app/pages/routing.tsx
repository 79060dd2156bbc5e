import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Client, Schemas } from "../client.ts";
import { Card, Empty, Loaded, Page } from "../components/layout.tsx";
import { type Column, PAGE_SIZE, Pager, parseOffset, Pause, Table } from "../components/table.tsx";
import { Cost, None, State, Time } from "../components/values.tsx";
import { latency, localTimes, words } from "../format.ts";
import { useKeyNames } from "../hooks/use_key_names.ts";
import { LIVE_MS, ONCE, useQuery } from "../hooks/use_query.ts";
import { go, href, useRoute } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import { type Call, FRONTS, nameTarget } from "../task_facts.ts";
import { Combos } from "./combos.tsx";

type Decision = Schemas["RoutingDecision"];

/** A decision or, as a server that dies records none, a call that was interrupted. */
type Row = Decision | Call;

const MOST_SKIPS_SHOWN = 3;

function isDecision(row: Row): row is Decision {
  return "requested" in row;
}

function findStart(row: Row): string {
  return isDecision(row) ? row.timestamp : row.startedAt;
}

/** Where a request went, and what failed or was passed over on the way. */
function Course({ decision }: { decision: Decision }): VNode {
  const { taskId, provider, model, reason, attempts, skipped, moreSkipped } = decision;
  const failures = attempts
    .filter(({ outcome }) => !["success", "hedge-lost", "aborted"].includes(outcome))
    .map(({ target, outcome, status }) =>
      `${target}: ${words(outcome)}${status ? ` (${status})` : ""}`
    );
  const unanswered = attempts.filter(({ outcome }) => outcome === "aborted");
  const skips = skipped.filter(({ target }) => !attempts.some((call) => call.target === target));
  return (
    <>
      <a class="name" href={href(`tasks/${taskId}`)}>
        {model === null ? reason : `${provider}/${model}`}
      </a>
      {failures.length > 0 && <small class="name">after {[...new Set(failures)].join(", ")}</small>}
      {unanswered.length > 0 && (
        <small class="name">
          while waiting for {unanswered.map(({ target }) => target).join(", ")}
        </small>
      )}
      {skips.slice(0, MOST_SKIPS_SHOWN).map(({ target, reason }, index) => (
        <small key={index} class="name">skipped {target}: {localTimes(reason)}</small>
      ))}
      {(moreSkipped || skips.length > MOST_SKIPS_SHOWN) && <small>and skipped more</small>}
    </>
  );
}

function Interruption({ call }: { call: Call }): VNode {
  return (
    <>
      <a class="name" href={href(`tasks/${call.taskId}`)}>{nameTarget(call)}</a>
      <small>The server stopped during the call.</small>
    </>
  );
}

function listColumns(keyName: (id: string) => string): Column<Row>[] {
  return [
    { title: "Outcome", cell: ({ outcome }) => <State state={outcome} /> },
    {
      title: "Went to",
      kind: "main",
      cell: (row) => isDecision(row) ? <Course decision={row} /> : <Interruption call={row} />,
    },
    {
      title: "Asked for",
      cell: (row) =>
        isDecision(row)
          ? (
            <span class="name">
              {row.requested} <small class="name">{FRONTS[row.via ?? "a2a"]}</small>
            </span>
          )
          : <None />,
    },
    {
      title: "Key",
      cell(row) {
        const owner = isDecision(row) ? row.owner : row.keyId;
        return owner ? <span class="name">{keyName(owner)}</span> : <None />;
      },
    },
    {
      title: "Cost",
      kind: "number",
      cell: (row) => (
        <Cost usd={row.cost} estimated={isDecision(row) ? row.costIsEstimate : row.estimated} />
      ),
    },
    {
      title: "Took",
      kind: "number",
      cell: ({ latencyMs }) => latencyMs === null ? <None /> : latency(latencyMs),
    },
    { title: "Started", kind: "number", cell: (row) => <Time at={findStart(row)} /> },
  ];
}

/** A page of decisions, with the interrupted calls of the time that it covers. */
async function readPage(api: Client["api"], offset: number): Promise<LogPage> {
  // The decision before the page tells where that time ends.
  const before = Math.min(offset, 1);
  const [{ decisions, total }, { attempts }] = await Promise.all([
    api.listRoutingDecisions({ query: { offset: offset - before, limit: PAGE_SIZE + before } }),
    api.listAttempts({ query: { outcome: "interrupted" } }),
  ]);
  const end = before ? decisions.shift()?.timestamp ?? "" : undefined;
  const start = offset + decisions.length < total ? decisions.at(-1)?.timestamp : undefined;
  const interrupted = attempts.filter(({ startedAt }) =>
    (end === undefined || startedAt < end) && (start === undefined || startedAt >= start)
  );
  const rows = [...decisions, ...interrupted]
    .sort((a, b) => findStart(b).localeCompare(findStart(a)));
  return { rows, offset, shown: decisions.length, total };
}

interface LogPage {
  rows: Row[];
  offset: number;
  /** Decisions only, as is `total`. */
  shown: number;
  total: number;
}

export function Routing(): VNode {
  const { api } = useSession();
  const offset = parseOffset(useRoute().query);
  const [live, setLive] = useState(true);
  const log = useQuery(live ? LIVE_MS : ONCE, [offset], () => readPage(api, offset));
  const keyName = useKeyNames();

  return (
    <Page
      title="Routing"
      about="Where each request went, and why. This outlasts the tasks, and holds no prompt."
    >
      <Combos />
      <Card title="Decisions" actions={<Pause live={live} onChange={setLive} />}>
        <Loaded query={log}>
          {({ rows, ...position }) =>
            rows.length + position.total === 0
              ? (
                <Empty title="Nothing has been routed yet">
                  <a href={href("playground")}>Send a prompt</a> to see how a model is chosen.
                </Empty>
              )
              : (
                <>
                  <Table
                    label="Decisions"
                    columns={listColumns(keyName)}
                    rows={rows}
                    getKey={({ id }) => id}
                  />
                  {position.total > 0 && (
                    <Pager
                      {...position}
                      onMove={(offset) => go("routing", { offset })}
                    />
                  )}
                </>
              )}
        </Loaded>
      </Card>
    </Page>
  );
}
