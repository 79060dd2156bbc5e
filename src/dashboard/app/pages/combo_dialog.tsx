import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Schemas, unlessMissing } from "../client.ts";
import { type Closable, Dialog } from "../components/dialog.tsx";
import { type Entries, Field, Form } from "../components/forms.tsx";
import { Loaded } from "../components/layout.tsx";
import { OtherSettings, readOtherSettings } from "../components/other_settings.tsx";
import { TargetSelect, useTargets } from "../components/targets.tsx";
import { applyEdits } from "../edits.ts";
import { ONCE, useQuery } from "../hooks/use_query.ts";
import { useSchemaChoices } from "../hooks/use_schema_choices.ts";
import { FieldError } from "../problems.ts";
import { useSession } from "../session.ts";

type Entry = Schemas["ComboEntry"];
type Strategy = NonNullable<Entry["strategy"]>;
type Target = Exclude<Entry["targets"][number], string>;

/** A target in the editor. The same one may be listed twice, so each has a key. */
interface Step {
  key: symbol;
  target: Target;
}

function toStep(target: string | Target): Step {
  return { key: Symbol(), target: typeof target === "string" ? { target } : target };
}

/** The server refuses a prompt under any strategy but `pipeline`. */
function toEntry(step: Target, strategy: Strategy): string | Target {
  const target = strategy === "pipeline" ? step : { ...step, prompt: undefined };
  const isPlain = Object.values(target).filter((value) => value !== undefined).length === 1;
  return isPlain ? target.target : target;
}

const STRATEGY_HINTS: Partial<Record<Strategy, string>> = {
  priority: "Tries the targets in order.",
  fusion: "Asks every target at once, and a judge writes the answer.",
  pipeline: "Hands each step's answer to the next.",
};

/** Adds a combo, or changes the one given as `editing`. */
export function ComboDialog({ editing, onClose }: Closable & { editing?: string }): VNode {
  const { api } = useSession();
  const opened = useQuery(ONCE, [], async (): Promise<Entry> => {
    const stored = editing && await api.getCombo({ path: { name: editing } });
    return stored && stored.entry || { targets: [] };
  });
  return (
    <Dialog title={editing ? `Combo ${editing}` : "Add a combo"} onClose={onClose} wide>
      <Loaded query={opened}>
        {(entry) => <ComboForm editing={editing} initial={entry} onClose={onClose} />}
      </Loaded>
    </Dialog>
  );
}

function ComboForm(
  { editing, initial, onClose }: Closable & { editing: string | undefined; initial: Entry },
): VNode {
  const { api } = useSession();
  const [opened] = useState(initial);
  const { strategy: openedStrategy = "priority", targets, judge: openedJudge = "", ...others } =
    opened;
  const [strategy, setStrategy] = useState<Strategy>(openedStrategy);
  const [judge, setJudge] = useState(openedJudge);
  const [steps, setSteps] = useState(() => targets.map(toStep));
  const strategies = useSchemaChoices("strategy", strategy);
  const { data: groups } = useTargets();
  const offered = groups?.map(({ label, names }) => ({
    label,
    names: names.filter((name) => name !== editing),
  })).reverse();

  async function save(entries: Entries): Promise<void> {
    if (steps.length === 0) throw new FieldError("targets", "Add at least one target.");
    const path = { name: editing ?? entries.raw("name").trim() };
    const saved: Entry = {
      ...readOtherSettings(entries),
      strategy,
      targets: steps.map(({ target }) => toEntry(target, strategy)),
      judge: strategy === "fusion" && judge || undefined,
    };
    const latest = await unlessMissing(api.getCombo({ path }));
    if (!editing && latest) throw new FieldError("name", "A combo has this name already.");
    await api.putCombo({
      path,
      body: latest?.entry ? applyEdits(opened, saved, latest.entry) : saved,
    });
    onClose();
  }

  return (
    <Form
      submit="Save"
      onSubmit={save}
      beside={<button type="button" onClick={onClose}>Cancel</button>}
      focus
    >
      <div class="columns pairs">
        {!editing && (
          <Field label="Name" hint="Callers give it as their model.">
            <input name="name" autocomplete="off" required />
          </Field>
        )}
        <Field
          label="Strategy"
          hint={STRATEGY_HINTS[strategy] ?? "Picks a target, and falls back on the others."}
        >
          <select
            name="strategy"
            value={strategy}
            onChange={({ currentTarget }) =>
              setStrategy(strategies[currentTarget.selectedIndex] ?? strategy)}
          >
            {strategies.map((name) => <option key={name}>{name}</option>)}
          </select>
        </Field>
      </div>
      {steps.length > 0 && <Steps steps={steps} strategy={strategy} onChange={setSteps} />}
      <Field label="Add a target">
        <TargetSelect
          name="targets"
          groups={offered}
          value=""
          blank="Choose…"
          onPick={(target) => setSteps([...steps, toStep(target)])}
        />
      </Field>
      {strategy === "fusion" && (
        <Field label="Judge">
          <TargetSelect
            name="judge"
            groups={offered}
            value={judge}
            blank="The first target"
            onPick={setJudge}
          />
        </Field>
      )}
      <OtherSettings settings={others} example={{ hedgeAfterMs: 2000 }} />
    </Form>
  );
}

interface StepsProps {
  steps: readonly Step[];
  strategy: Strategy;
  onChange(steps: Step[]): void;
}

function Steps({ steps, strategy, onChange }: StepsProps): VNode {
  return (
    <ol class="list" aria-label="Targets">
      {steps.map((step, index) => {
        const { key, target } = step;
        const rest = steps.toSpliced(index, 1);
        const edit = (change: Partial<Target>): void =>
          onChange(steps.with(index, { key, target: { ...target, ...change } }));
        const move = (text: string, to: number): VNode => (
          <button
            type="button"
            class="small"
            aria-label={`Move ${target.target} ${text.toLowerCase()}`}
            aria-disabled={!steps[to]}
            onClick={() => steps[to] && onChange(rest.toSpliced(to, 0, step))}
          >
            {text}
          </button>
        );
        return (
          <li key={key} class="step tight">
            <div class="heading">
              <span class="name">{index + 1}. {target.target}</span>
              <div class="row">
                {move("Up", index - 1)}
                {move("Down", index + 1)}
                <button
                  type="button"
                  class="small"
                  aria-label={`Remove ${target.target}`}
                  onClick={() => onChange(rest)}
                >
                  Remove
                </button>
              </div>
            </div>
            {strategy === "pipeline" && (
              <Field label={`Prompt of step ${index + 1}`}>
                <textarea
                  rows={2}
                  value={target.prompt ?? ""}
                  onInput={({ currentTarget }) =>
                    edit({ prompt: currentTarget.value || undefined })}
                />
              </Field>
            )}
            {strategy.includes("weighted") && (
              <Field label="Weight">
                <input
                  name={`targets.${index}.weight`}
                  type="number"
                  min={0}
                  step="any"
                  placeholder="1"
                  defaultValue={target.weight}
                  onChange={({ currentTarget: { value } }) =>
                    edit({ weight: value === "" ? undefined : Number(value) })}
                />
              </Field>
            )}
          </li>
        );
      })}
    </ol>
  );
}
