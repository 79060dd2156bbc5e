import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Schemas, unlessMissing } from "../client.ts";
import { ChangeButton } from "../components/change_button.tsx";
import { Code } from "../components/code.tsx";
import { Card, Empty, Fact, Facts, Failure, Loaded, Notice, Page } from "../components/layout.tsx";
import { Cost, State, Time } from "../components/values.tsx";
import { latency, msBetween } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { LIVE_MS, ONCE, useQuery } from "../hooks/use_query.ts";
import { href } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import { type Call, findRouted, findSpend, FRONTS, isRunning, nameTarget } from "../task_facts.ts";
import { Attempts } from "./attempts.tsx";
import { Answer, Prompt } from "./conversation.tsx";
import { Decision } from "./decision.tsx";
import { RoutedFacts, Trace } from "./result.tsx";

type Task = Schemas["OmniTask"];

export function TaskPage({ id }: { id: string }): VNode {
  const { api } = useSession();
  const path = { id };
  const query = { taskId: id };
  const [everyMs, setEveryMs] = useState(LIVE_MS);
  const story = useQuery(everyMs, [id], async () => {
    const found = await unlessMissing(api.getTask({ path }));
    const [{ decisions }, { attempts }] = await Promise.all([
      api.listRoutingDecisions({ query }),
      api.listAttempts({ query: { ...query, running: "true", limit: 1_000 } }),
    ]);
    return { task: found?.task, decisions, attempts };
  });
  const cancel = useAction(() => api.cancelTask({ path }).finally(story.refresh));

  // A cancelled call is settled just after its task ends, so the page looks once more.
  const running = story.data && story.data.task !== undefined && isRunning(story.data.task);
  useEffect(() => {
    if (running !== false) return;
    const timer = setTimeout(() => setEveryMs(ONCE), LIVE_MS);
    return () => clearTimeout(timer);
  }, [running]);

  const front = FRONTS[story.data?.decisions[0]?.via ?? "a2a"];
  const actions = (
    <>
      {running && (
        <ChangeButton look="danger" onClick={() => cancel.run()}>Cancel task</ChangeButton>
      )}
      <a class="button" href={href(front ? "routing" : "tasks")}>
        All {front ? "requests" : "tasks"}
      </a>
    </>
  );
  return (
    <Page title={front ? "Request" : "Task"} about={<span class="id">{id}</span>} actions={actions}>
      <Failure error={cancel.error} lead="The task was not cancelled." />
      <Loaded query={story}>
        {({ task, decisions, attempts }) => (
          <>
            {task
              ? <Summary task={task} calls={attempts} />
              : <NoTask front={front} known={decisions.length + attempts.length > 0} />}
            {attempts.length > 0 && <Attempts attempts={attempts} />}
            {decisions.map((decision) => <Decision key={decision.id} decision={decision} />)}
            {task && <History task={task} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function NoTask({ front, known }: { front: string | undefined; known: boolean }): VNode {
  if (front) {
    return (
      <Notice tone="info">
        This request came in at{" "}
        <code>{front}</code>, which makes no task, so there is no text to show.
      </Notice>
    );
  }
  return known
    ? (
      <Notice tone="info">
        The task has expired, or the request made none. Its routing and cost are kept.
      </Notice>
    )
    : (
      <div class="card">
        <Empty title="No such task">It has expired, or the id is wrong.</Empty>
      </div>
    );
}

function Summary({ task, calls }: { task: Task; calls: readonly Call[] }): VNode {
  const routed = findRouted(task);
  const spend = findSpend(task, calls);
  const calling = calls.filter(({ outcome }) => outcome === "running").map(nameTarget);
  const running = isRunning(task);
  return (
    <>
      <div class="card">
        <Facts>
          <Fact name="State">
            <State state={task.state} />
          </Fact>
          <Fact name="Skill">{task.skill}</Fact>
          <Fact name="Started">
            <Time at={task.createdAt} />
          </Fact>
          {!running && <Fact name="Took">{latency(msBetween(task.createdAt, task.updatedAt))}
          </Fact>}
          {calling.length > 0 && <Fact name="Calling">{calling.join(", ")}</Fact>}
          {routed && <RoutedFacts routed={routed} spend={spend} />}
          {!routed && spend && (
            <Fact name={running ? "Cost so far" : "Cost"}>
              <Cost {...spend} exact />
            </Fact>
          )}
          {!running && (
            <Fact name="Expires">
              <Time at={task.expiresAt} />
            </Fact>
          )}
        </Facts>
      </div>
      <div class="columns two">
        <Prompt task={task} />
        <Answer task={task} />
      </div>
    </>
  );
}

function History({ task }: { task: Task }): VNode {
  const trace = findRouted(task)?.resilience_trace ?? [];
  return (
    <>
      <div class="columns two">
        <Card title="Events">
          <ol class="events">
            {task.events.map(({ timestamp, state, message }, index) => (
              <li key={index}>
                <small title={timestamp}>+{latency(msBetween(task.createdAt, timestamp))}</small>
                <State state={state} />
                <p>{message}</p>
              </li>
            ))}
          </ol>
        </Card>
        {trace.length > 0 && (
          <Card title="Trace">
            <Trace trace={trace} start={task.createdAt} />
          </Card>
        )}
      </div>
      <details>
        <summary>Metadata</summary>
        <Code label="Metadata" text={JSON.stringify(task.metadata, null, 2)} />
      </details>
    </>
  );
}
