import { cloneElement, type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import { useAction } from "../hooks/use_action.ts";
import { asError } from "../hooks/use_query.ts";
import { assignProblems, type Problems } from "../problems.ts";
import { Failure, type Parent } from "./layout.tsx";

/** What was typed into a form, by the names of its fields. */
export class Entries {
  readonly #data: FormData;

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form);
  }

  /** Exactly as typed. */
  raw(name: string): string {
    return String(this.#data.get(name) ?? "");
  }

  text(name: string): string | undefined {
    return this.raw(name).trim() || undefined;
  }

  /** For an `<input type="number">`, which the browser has checked. */
  number(name: string): number | undefined {
    return this.text(name) === undefined ? undefined : Number(this.raw(name));
  }

  list(name: string): string[] {
    return splitList(this.raw(name));
  }
}

/** Names with commas or line breaks between them. */
export function splitList(text: string): string[] {
  return text.split(/[,\n]/).map((item) => item.trim()).filter(Boolean);
}

const ProblemsContext = createContext<Problems>(new Map());

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  /** The control. Name it after its field in the API, so that a refusal is shown beside it. */
  children: VNode<{ name?: string }>;
}

export function Field({ label, hint, children }: FieldProps): VNode {
  const id = useId();
  const problem = useContext(ProblemsContext).get(children.props.name ?? "");
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {cloneElement(children, {
        id,
        "aria-describedby": `${id}-notes`,
        "aria-invalid": problem !== undefined,
      })}
      <div id={`${id}-notes`} class="tight">
        {problem && <small class="problem" role="alert">{problem}</small>}
        {hint && <small>{hint}</small>}
      </div>
    </div>
  );
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function listControls(form: HTMLFormElement): Control[] {
  return [...form.querySelectorAll<Control>(".field > [name]")];
}

/** What the browser can tell without the server. */
function checkControl(control: Control): string | undefined {
  const { validity, required, value, type } = control;
  if (validity.badInput) return type === "number" ? "Enter a number." : "This is not complete.";
  if (required && value.trim() === "") return "Fill this in.";
  return validity.valid ? undefined : control.validationMessage;
}

export interface FormProps extends Parent {
  submit: string;
  danger?: boolean;
  /** Keeps the form from being submitted. */
  disabled?: boolean;
  /** For work that began before this form was shown. */
  busy?: boolean | undefined;
  /** A rejection is shown in the form. */
  onSubmit(entries: Entries): Promise<unknown>;
  /** Further buttons. */
  beside?: ComponentChildren;
  /** Starts in the first field that must be filled in. */
  focus?: boolean;
}

export function Form(
  { submit, danger, disabled, busy, onSubmit, beside, focus, children }: FormProps,
): VNode {
  const [problems, setProblems] = useState<Problems>(new Map());
  const ref = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (focus) ref.current?.querySelector<HTMLElement>(":invalid")?.focus();
  }, []);

  const saving = useAction(async (form: HTMLFormElement) => {
    const controls = listControls(form);
    function show(found: Problems): void {
      setProblems(found);
      const first = controls.find(({ name }) => found.has(name));
      first?.closest("details")?.setAttribute("open", "");
      first?.focus();
    }
    const found = new Map(controls.flatMap((control) => {
      const problem = checkControl(control);
      return problem ? [[control.name, problem] as const] : [];
    }));
    show(found);
    if (found.size > 0) return;
    try {
      await onSubmit(new Entries(form));
    } catch (thrown) {
      const names = controls.map(({ name }) => name);
      const { problems, rest } = assignProblems(asError(thrown).message, names);
      show(problems);
      if (rest) throw problems.size > 0 ? new Error(rest) : thrown;
    }
  });

  function forgetProblem({ target }: Event): void {
    const name = target instanceof Element && target.getAttribute("name");
    if (!name || !problems.has(name)) return;
    setProblems(new Map([...problems].filter(([other]) => other !== name)));
  }

  return (
    <form
      ref={ref}
      class="stack"
      noValidate
      onInput={forgetProblem}
      onSubmit={(event) => {
        event.preventDefault();
        if (!disabled && !busy) saving.run(event.currentTarget);
      }}
    >
      <ProblemsContext.Provider value={problems}>{children}</ProblemsContext.Provider>
      <Failure error={saving.error} />
      <div class="row">
        <button
          type="submit"
          class={danger ? "danger" : "primary"}
          disabled={disabled}
          aria-disabled={busy || saving.busy}
        >
          {submit}
        </button>
        {beside}
      </div>
    </form>
  );
}

interface ChoicesProps<Value> {
  label: string;
  options: readonly (readonly [Value, ComponentChildren])[];
  value: Value;
  onChange(value: Value): void;
}

/** A row of buttons, one of which is pressed. */
export function Choices<Value>({ label, options, value, onChange }: ChoicesProps<Value>): VNode {
  return (
    <div class="choices" role="group" aria-label={label}>
      {options.map(([option, text], index) => (
        <button
          type="button"
          key={index}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
