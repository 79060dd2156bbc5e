import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { Choices } from "../components/forms.tsx";
import { Empty, Failure, Loaded, Page } from "../components/layout.tsx";
import { type Column, offsetIn, PAGE_SIZE, Pager, Pause, Table } from "../components/table.tsx";
import { Cost, None, State, Time } from "../components/values.tsx";
import { compact, latency, msBetween } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { useCard } from "../hooks/use_card.ts";
import { LIVE_MS, ONCE, useQuery } from "../hooks/use_query.ts";
import { go, href, type RouteQuery, useRoute } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import { isRunning, promptOf, routedOf } from "../task_facts.ts";

type Task = Schemas["OmniTask"];

const STATES = [
  ["submitted", "Submitted"],
  ["working", "Working"],
  ["completed", "Completed"],
  ["failed", "Failed"],
  ["cancelled", "Cancelled"],
] as const;

const COLUMNS: readonly Column<Task>[] = [
  { title: "State", cell: ({ state }) => <State state={state} /> },
  {
    title: "Prompt",
    kind: "main",
    cell: (task) => <a class="clip" href={href(`tasks/${task.id}`)}>{promptOf(task)}</a>,
  },
  { title: "Skill", cell: ({ skill }) => <span class="clip muted">{skill}</span> },
  {
    title: "Model",
    cell: (task) => <span class="clip">{routedOf(task)?.response_model ?? <None />}</span>,
  },
  {
    title: "Cost",
    kind: "number",
    cell(task) {
      const cost = routedOf(task)?.cost_envelope;
      return cost ? <Cost usd={cost.actual} estimated={cost.actual_is_estimate} /> : <None />;
    },
  },
  {
    title: "Took",
    kind: "number",
    cell: (task) => isRunning(task) ? <None /> : latency(msBetween(task.createdAt, task.updatedAt)),
  },
  { title: "Started", kind: "number", cell: ({ createdAt }) => <Time at={createdAt} /> },
];

export function Tasks(): VNode {
  const { api } = useSession();
  const { query } = useRoute();
  const state = STATES.find(([id]) => id === query.get("state"))?.[0];
  const skill = query.get("skill") || undefined;
  const offset = offsetIn(query);
  const show = (change: RouteQuery): void => go("tasks", { state, skill, ...change });

  const [live, setLive] = useState(true);
  const page = useQuery(
    live ? LIVE_MS : ONCE,
    [state, skill, offset],
    () => api.listTasks({ query: { state, skill, offset, limit: PAGE_SIZE } }),
  );
  const { data: status } = useQuery(LIVE_MS, [], () => api.getStatus());
  const { data: card } = useCard();
  const cancel = useAction((id: string) => api.cancelTask({ path: { id } }).finally(page.refresh));

  const states = STATES.map(([id, title]) => {
    const total = skill ? undefined : status?.tasks.counts[id];
    return [
      id,
      total
        ? (
          <>
            {title} <small>{compact(total)}</small>
          </>
        )
        : title,
    ] as const;
  });
  const skills = new Set([...card?.skills.map(({ id }) => id) ?? [], ...skill ? [skill] : []]);
  const actions: Column<Task> = {
    title: "Actions",
    kind: "actions",
    cell: (task) =>
      isRunning(task) && (
        <button type="button" class="small" onClick={() => cancel.run(task.id)}>Cancel</button>
      ),
  };

  return (
    <Page
      title="Tasks"
      about="Newest first. Finished tasks expire; their routing and cost are kept."
      actions={<Pause live={live} onChange={setLive} />}
    >
      <div class="card">
        <div class="heading">
          <Choices
            label="State"
            options={[[undefined, "All"], ...states]}
            value={state}
            onChange={(state) => show({ state })}
          />
          <select
            aria-label="Skill"
            value={skill ?? ""}
            onChange={({ currentTarget }) => show({ skill: currentTarget.value })}
          >
            <option value="">Every skill</option>
            {[...skills].map((id) => <option key={id}>{id}</option>)}
          </select>
        </div>
        <Failure error={cancel.error} />
        <Loaded query={page}>
          {({ tasks, total, offset }) =>
            total === 0 ? <NoTasks filtered={Boolean(state || skill)} /> : (
              <>
                <Table
                  label="Tasks"
                  columns={tasks.some(isRunning) ? [...COLUMNS, actions] : COLUMNS}
                  rows={tasks}
                  keyOf={({ id }) => id}
                />
                <Pager
                  offset={offset}
                  shown={tasks.length}
                  total={total}
                  onMove={(offset) => show({ offset })}
                />
              </>
            )}
        </Loaded>
      </div>
    </Page>
  );
}

function NoTasks({ filtered }: { filtered: boolean }): VNode {
  return filtered
    ? (
      <Empty title="No task matches">
        <a href={href("tasks")}>Clear the filters</a>
      </Empty>
    )
    : (
      <Empty title="No recent tasks">
        <a href={href("playground")}>Send a prompt</a>{" "}
        to make one, or look up earlier requests under <a href={href("routing")}>Routing</a>.
      </Empty>
    );
}
