import type { ComponentChildren, VNode } from "preact";
import { count } from "../format.ts";
import { useStacking } from "../hooks/use_stacking.ts";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** `main` takes the spare width, and leads the row when narrow. `actions` shows no title. */
  kind?: "main" | "number" | "actions";
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  getKey(row: Row): string;
}

export function Table<Row>({ label, columns, rows, getKey }: TableProps<Row>): VNode {
  const ref = useStacking();
  return (
    <div ref={ref} class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, kind }) => (
              <th key={title} class={kind} scope="col">
                <span>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={getKey(row)}>
              {columns.map(({ title, kind, cell }) => (
                <td key={title} class={kind} data-title={title}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Holds a live list still, so that under load a row does not move from beneath the pointer. */
export function Pause({ live, onChange }: { live: boolean; onChange(live: boolean): void }): VNode {
  return <button type="button" onClick={() => onChange(!live)}>{live ? "Pause" : "Resume"}</button>;
}

export const PAGE_SIZE = 25;

export function parseOffset(query: URLSearchParams): number {
  return Math.max(0, Number.parseInt(query.get("offset") ?? "") || 0);
}

interface PagerProps {
  offset: number;
  /** A page of large tasks ends early. */
  shown: number;
  total: number;
  onMove(offset: number): void;
}

export function Pager({ offset, shown, total, onMove }: PagerProps): VNode {
  const end = offset + shown;
  const newer = Math.max(0, Math.min(offset, total) - PAGE_SIZE);
  return (
    <nav class="pager" aria-label="Pages">
      <span class="muted">
        {shown > 0 ? `${count(offset + 1)}–${count(end)}` : "None"} of {count(total)}
      </span>
      <button type="button" disabled={offset === 0} onClick={() => onMove(newer)}>Newer</button>
      <button type="button" disabled={end >= total} onClick={() => onMove(end)}>Older</button>
    </nav>
  );
}
