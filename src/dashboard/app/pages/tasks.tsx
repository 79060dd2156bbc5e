import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { ChangeButton } from "../components/change_button.tsx";
import { Choices } from "../components/forms.tsx";
import { Empty, Failure, Loaded, Page } from "../components/layout.tsx";
import { type Column, PAGE_SIZE, Pager, parseOffset, Pause, Table } from "../components/table.tsx";
import { Cost, None, State, Time } from "../components/values.tsx";
import { compact, latency, msBetween } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { useCard } from "../hooks/use_card.ts";
import { LIVE_MS, ONCE, useQuery } from "../hooks/use_query.ts";
import { go, href, type RouteQuery, useRoute } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import {
  type Call,
  findSpend,
  findTarget,
  isRunning,
  needsLedger,
  previewPrompt,
} from "../task_facts.ts";

type Task = Schemas["OmniTask"] & { calls: Call[] };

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
    cell: (task) => (
      <>
        <a class="clip" href={href(`tasks/${task.id}`)}>{previewPrompt(task)}</a>
        <small>
          {task.skill}
          {!isRunning(task) && (
            <>
              {" "}· expires <Time at={task.expiresAt} />
            </>
          )}
        </small>
      </>
    ),
  },
  {
    title: "Model",
    cell: (task) => <span class="name">{findTarget(task, task.calls) ?? <None />}</span>,
  },
  {
    title: "Cost",
    kind: "number",
    cell(task) {
      const spend = findSpend(task, task.calls);
      return spend ? <Cost {...spend} /> : <None />;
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
  const offset = parseOffset(query);
  const show = (change: RouteQuery): void => go("tasks", { state, skill, ...change });

  const [live, setLive] = useState(true);
  const page = useQuery(live ? LIVE_MS : ONCE, [state, skill, offset], async () => {
    const page = await api.listTasks({ query: { state, skill, offset, limit: PAGE_SIZE } });
    const taskId = page.tasks.filter(needsLedger).map(({ id }) => id).join();
    const calls = taskId
      ? (await api.listAttempts({ query: { taskId, running: "true", limit: 1_000 } })).attempts
      : [];
    const byTask = Map.groupBy(calls, ({ taskId }) => taskId);
    const tasks = page.tasks.map((task) => ({ ...task, calls: byTask.get(task.id) ?? [] }));
    return { ...page, tasks };
  });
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
        <ChangeButton look="small" onClick={() => cancel.run(task.id)}>Cancel</ChangeButton>
      ),
  };

  return (
    <Page
      title="Tasks"
      about="Newest first. A finished task expires at the time shown; its routing and cost are kept."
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
        <Failure error={cancel.error} lead="The task was not cancelled." />
        <Loaded query={page}>
          {({ tasks, total, offset }) =>
            total === 0 ? <NoTasks filtered={Boolean(state || skill)} /> : (
              <>
                <Table
                  label="Tasks"
                  columns={tasks.some(isRunning) ? [...COLUMNS, actions] : COLUMNS}
                  rows={tasks}
                  getKey={({ id }) => id}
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
        to make one. Earlier requests, and those to /v1, are under{" "}
        <a href={href("routing")}>Routing</a>.
      </Empty>
    );
}
