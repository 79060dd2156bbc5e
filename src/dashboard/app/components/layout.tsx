import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId } from "preact/hooks";
import type { Query } from "../hooks/use_query.ts";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

export interface Parent {
  children: ComponentChildren;
}

interface Section extends Parent {
  title: string;
  /** A line under the title. */
  about?: ComponentChildren;
  actions?: ComponentChildren;
}

function Heading({ about, actions, children }: Omit<Section, "title">): VNode {
  return (
    <header class="heading">
      <div>{children}{about && <p class="muted">{about}</p>}</div>
      {actions && <div class="row">{actions}</div>}
    </header>
  );
}

export function Page({ title, children, ...heading }: Section): VNode {
  useEffect(() => void (document.title = `${title} · omniroute-a2a`), [title]);
  return (
    <>
      <Heading {...heading}>
        <h1>{title}</h1>
      </Heading>
      {children}
    </>
  );
}

export function Card({ title, children, ...heading }: Section): VNode {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <Heading {...heading}>
        <h2 id={id}>{title}</h2>
      </Heading>
      {children}
    </section>
  );
}

/** Stands where there is nothing to show, and says what to do next. */
export function Empty(
  { title, action, children }: Parent & { title: string; action?: VNode },
): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Notice({ tone, children }: Parent & { tone: Tone }): VNode {
  return <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>{children}</div>;
}

interface FailureProps {
  error: Error | undefined;
  /** What follows from it, where that is not plain. */
  lead?: string;
}

export function Failure({ error, lead }: FailureProps): VNode | null {
  return error ? <Notice tone="bad">{lead && `${lead} `}{error.message}</Notice> : null;
}

interface LoadedProps<Data> {
  query: Query<Data>;
  children(data: Data): ComponentChildren;
}

export function Loaded<Data>({ query: { data, error }, children }: LoadedProps<Data>): VNode {
  if (data === undefined) {
    return error ? <Failure error={error} /> : <p class="loading" role="status">Loading…</p>;
  }
  return (
    <>
      {error && <Notice tone="bad">{error.message} What is shown may be out of date.</Notice>}
      {children(data)}
    </>
  );
}

export function Facts({ children }: Parent): VNode {
  return <dl class="facts">{children}</dl>;
}

export function Fact({ name, children }: Parent & { name: string }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Brand(): VNode {
  return (
    <div class="brand">
      <img src="dashboard/icon.svg" alt="" width={26} height={26} />omniroute-a2a
    </div>
  );
}
