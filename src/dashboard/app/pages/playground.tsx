import type { TargetedKeyboardEvent, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Entries, Field, Form } from "../components/forms.tsx";
import { Card, Empty, Facts, Failure, Loaded, Notice, Page } from "../components/layout.tsx";
import { Message } from "../components/message.tsx";
import { isListed, TargetSelect, useTargets } from "../components/targets.tsx";
import { State } from "../components/values.tsx";
import { useAction } from "../hooks/use_action.ts";
import { type AgentCard, useCard } from "../hooks/use_card.ts";
import { href, useRoute } from "../hooks/use_route.ts";
import type { Run } from "../hooks/use_run.ts";
import { useSession } from "../session.ts";
import { isRouted, isRunning } from "../task_facts.ts";
import { ROUTING_SKILL, usePlayground } from "./playground_state.tsx";
import { RoutedFacts, Trace } from "./result.tsx";

function sendOnCtrlEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.currentTarget.form?.requestSubmit();
  }
}

export function Playground(): VNode {
  const { query } = useRoute();
  const card = useCard();
  const { run, edit } = usePlayground();

  // A link fills the form once. Coming Back to it must not undo what was chosen since.
  const [skill, model] = [query.get("skill"), query.get("target")];
  useLayoutEffect(() => {
    if (!skill && !model) return;
    edit({ skill: skill || ROUTING_SKILL, ...model && { model } });
    location.replace(href("playground"));
  }, [skill, model]);

  return (
    <Page
      title="Playground"
      about="Try the agent as a caller would. Calls are real, and so is their cost."
    >
      <Loaded query={card}>
        {({ skills }) => (
          <div class="workbench">
            <PromptForm skills={skills} />
            {run ? <Outcome run={run} /> : (
              <div class="card">
                <Empty title="The answer streams in here">
                  With it come the model that gave it, its cost, and every failover on the way.
                </Empty>
              </div>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function PromptForm({ skills }: Pick<AgentCard, "skills">): VNode {
  const { auth, readOnly } = useSession();
  const { draft, edit, run, start, cancel } = usePlayground();
  const stop = useAction(cancel);
  const skill = skills.find(({ id }) => id === draft.skill);
  const example = skill?.examples[0];
  const routes = draft.skill === ROUTING_SKILL;
  const barred = readOnly || auth.credential === "token" && auth.agentNeedsKey;

  function send(entries: Entries): Promise<void> {
    return start({
      skill: draft.skill,
      prompt: draft.prompt.trim() ? draft.prompt : example ?? "",
      metadata: routes ? { model: draft.model, budget: entries.number("budget") } : {},
    });
  }

  return (
    <div class="card">
      {barred && (
        <Notice tone="info">
          An access token cannot send prompts. Log in with the password or a key.
        </Notice>
      )}
      <Form
        submit="Send"
        onSubmit={send}
        disabled={barred}
        busy={run?.streaming}
        beside={run?.streaming && <button type="button" onClick={() => stop.run()}>Cancel</button>}
      >
        <Field label="Skill">
          <select
            value={draft.skill}
            onChange={({ currentTarget }) => edit({ skill: currentTarget.value })}
          >
            {!skill && <option>{draft.skill}</option>}
            {skills.map(({ id, name }) => <option key={id} value={id}>{name}</option>)}
          </select>
        </Field>
        {!skill && <Notice tone="warn">This server has no skill “{draft.skill}”.</Notice>}
        {routes && <RoutingFields />}
        <Field
          label="Prompt"
          hint={`Ctrl+Enter sends.${example ? " Left empty, it sends the example." : ""}`}
        >
          <textarea
            name="prompt"
            rows={6}
            value={draft.prompt}
            placeholder={example}
            required={!example}
            onInput={({ currentTarget }) => edit({ prompt: currentTarget.value })}
            onKeyDown={sendOnCtrlEnter}
          />
        </Field>
        {run?.streaming && <Failure error={stop.error} lead="The task was not cancelled." />}
      </Form>
    </div>
  );
}

function RoutingFields(): VNode {
  const { draft, edit } = usePlayground();
  // Writing a number field back while it is typed in would swallow a decimal point.
  const [firstBudget] = useState(draft.budget);
  const { data: groups, error, refresh } = useTargets();
  return (
    <>
      <Failure error={error} />
      <Field label="Model or combo">
        <TargetSelect
          name="model"
          groups={groups}
          value={draft.model}
          onFocus={refresh}
          onPick={(model) => edit({ model })}
        />
      </Field>
      {groups && !isListed(groups, draft.model) && (
        <Notice tone="warn">
          This server has no model or combo “{draft.model}”. It may have been removed; choose
          another.
        </Notice>
      )}
      <Field label="Budget in USD" hint="For this task. 0 allows free models only.">
        <input
          name="budget"
          type="number"
          min={0}
          step="any"
          placeholder="No limit"
          defaultValue={firstBudget}
          onInput={({ currentTarget }) => edit({ budget: currentTarget.value })}
        />
      </Field>
    </>
  );
}

function Outcome({ run: { streaming, text, task, result, error } }: { run: Run }): VNode {
  const routed = result && isRouted(result) ? result : undefined;
  const cut = text !== "" && !streaming && (error !== undefined || task?.state === "cancelled");
  const ref = useRef<HTMLDivElement>(null);
  // On a phone the answer is below the form.
  useEffect(() => {
    if (streaming) ref.current?.scrollIntoView({ block: "nearest" });
  }, [streaming]);
  const actions = task && (
    <>
      {(streaming || !isRunning(task)) && (
        <span role="status">
          <State state={task.state} />
        </span>
      )}
      <a class="button small" href={href(`tasks/${task.id}`)}>Open task</a>
    </>
  );
  return (
    <div ref={ref} class="stack outcome">
      <Card title="Answer" about={cut && "It is not complete."} actions={actions}>
        {text
          ? <Message text={text} markdown />
          : streaming && <p class="muted">Waiting for the first words…</p>}
        <Failure error={error} />
      </Card>
      {routed && routed.resilience_trace.length > 0 && (
        <Card title="Cost and trace">
          <Facts>
            <RoutedFacts routed={routed} />
          </Facts>
          <Trace trace={routed.resilience_trace} />
        </Card>
      )}
    </div>
  );
}
