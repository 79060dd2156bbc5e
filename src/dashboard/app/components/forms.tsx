import { cloneElement, type ComponentChildren, type VNode } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { useAction } from "../hooks/use_action.ts";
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
}

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  children: VNode;
}

export function Field({ label, hint, children }: FieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export interface FormProps extends Parent {
  submit: string;
  danger?: boolean;
  /** A rejection is shown in the form. */
  onSubmit(entries: Entries): Promise<unknown>;
  /** Further buttons. */
  beside?: ComponentChildren;
  /** Starts in the first field that must be filled in. */
  focus?: boolean;
}

export function Form({ submit, danger, onSubmit, beside, focus, children }: FormProps): VNode {
  const { run, busy, error } = useAction(onSubmit);
  const ref = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (focus) ref.current?.querySelector<HTMLElement>(":invalid")?.focus();
  }, []);
  return (
    <form
      ref={ref}
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(new Entries(event.currentTarget));
      }}
    >
      {children}
      <Failure error={error} />
      <div class="row">
        <button type="submit" class={danger ? "danger" : "primary"} aria-disabled={busy}>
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
