import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { Loaded } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { Cost } from "../components/values.tsx";
import { compact, localTimes } from "../format.ts";
import { CALM_MS, useQuery } from "../hooks/use_query.ts";
import { href } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";

const COLUMNS: readonly Column<Schemas["ModelStatus"]>[] = [
  {
    title: "Model",
    kind: "main",
    cell: ({ id, model, obstacle }) => (
      <>
        <a class="name" href={href("playground", { target: id })} title={`Try ${id}`}>{model}</a>
        {obstacle && <small>{localTimes(obstacle)}</small>}
      </>
    ),
  },
  {
    title: "Window",
    kind: "number",
    cell: ({ contextWindow: size }) => size === null ? "unknown" : compact(size),
  },
  { title: "1M in", kind: "number", cell: ({ price }) => <Cost usd={price?.input ?? null} /> },
  { title: "1M out", kind: "number", cell: ({ price }) => <Cost usd={price?.output ?? null} /> },
];

export function Models({ provider }: { provider: string }): VNode {
  const { api } = useSession();
  const list = useQuery(CALM_MS, [provider], () => api.listModels({ query: { provider } }));
  return (
    <Loaded query={list}>
      {({ models }) =>
        models.length === 0
          ? (
            <p class="muted">
              It has listed no models. Name some under <code>models</code> in its settings.
            </p>
          )
          : (
            <Table
              label="Models, with prices per million tokens"
              columns={COLUMNS}
              rows={models}
              getKey={({ id }) => id}
            />
          )}
    </Loaded>
  );
}
