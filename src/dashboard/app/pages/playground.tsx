import type { TargetedKeyboardEvent, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Entries, Field, Form } from "../components/forms.tsx";
import { Card, Empty, Facts, Failure, Loaded, Page } from "../components/layout.tsx";
import { State } from "../components/values.tsx";
import { useCard } from "../hooks/use_card.ts";
import { ONCE, useQuery } from "../hooks/use_query.ts";
import { href, useRoute } from "../hooks/use_route.ts";
import { type Run, useRun } from "../hooks/use_run.ts";
import { useSession } from "../session.ts";
import { isRouted, isRunning } from "../task_facts.ts";
import { Message, RoutedFacts, Trace } from "./result.tsx";

const ROUTING_SKILL = "smart-routing";

function sendOnCtrlEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.currentTarget.form?.requestSubmit();
  }
}

export function Playground(): VNode {
  const { query } = useRoute();
  const card = useCard();
  const [skill, setSkill] = useState(query.get("skill") ?? ROUTING_SKILL);
  const { run, start, cancel } = useRun();
  const example = card.data?.skills.find(({ id }) => id === skill)?.examples[0];

  function send(entries: Entries): Promise<void> {
    const prompt = entries.text("prompt") === undefined ? example ?? "" : entries.raw("prompt");
    return start({
      skill,
      prompt,
      metadata: { model: entries.text("model"), budget: entries.number("budget") },
    });
  }

  const stop = run?.streaming && <button type="button" onClick={cancel}>Cancel</button>;
  return (
    <Page
      title="Playground"
      about="Try the agent as a caller would. Calls are real, and so is their cost."
    >
      <Loaded query={card}>
        {({ skills }) => (
          <div class="workbench">
            <div class="card">
              <Form submit="Send" onSubmit={send} beside={stop}>
                <Field label="Skill">
                  <select
                    value={skill}
                    onChange={({ currentTarget }) => setSkill(currentTarget.value)}
                  >
                    {skills.map(({ id, name }) => <option key={id} value={id}>{name}</option>)}
                  </select>
                </Field>
                {skill === ROUTING_SKILL && (
                  <RoutingFields initial={query.get("target") ?? "auto"} />
                )}
                <Field
                  label="Prompt"
                  hint={`Ctrl+Enter sends.${example ? " Left empty, it sends the example." : ""}`}
                >
                  <textarea
                    name="prompt"
                    rows={6}
                    placeholder={example}
                    required={!example}
                    onKeyDown={sendOnCtrlEnter}
                  />
                </Field>
              </Form>
            </div>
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

function RoutingFields({ initial }: { initial: string }): VNode {
  const { api } = useSession();
  const [target, setTarget] = useState(initial);
  const { data: groups, error } = useQuery(ONCE, [], async () => {
    const [{ auto, combos }, { models }] = await Promise.all([api.listCombos(), api.listModels()]);
    return [
      { label: "Automatic", names: auto.map(({ name }) => name) },
      { label: "Combos", names: combos.map(({ name }) => name) },
      { label: "Models", names: models.map(({ id }) => id) },
    ].filter(({ names }) => names.length > 0);
  });
  return (
    <>
      <Failure error={error} />
      <Field label="Model or combo">
        <select
          name="model"
          value={target}
          onChange={({ currentTarget }) => setTarget(currentTarget.value)}
        >
          {groups?.map(({ label, names }) => (
            <optgroup key={label} label={label}>
              {names.map((name) => <option key={name}>{name}</option>)}
            </optgroup>
          )) ?? <option>{target}</option>}
        </select>
      </Field>
      <Field label="Budget in USD" hint="For this task. 0 allows free models only.">
        <input name="budget" type="number" min={0} step="any" placeholder="No limit" />
      </Field>
    </>
  );
}

function Outcome({ run: { streaming, text, task, result, error } }: { run: Run }): VNode {
  const routed = result && isRouted(result) ? result : undefined;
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
      {!streaming && <a class="button small" href={href(`tasks/${task.id}`)}>Open task</a>}
    </>
  );
  return (
    <div ref={ref} class="stack outcome">
      <Card title="Answer" actions={actions}>
        {text
          ? <Message text={text} />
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
