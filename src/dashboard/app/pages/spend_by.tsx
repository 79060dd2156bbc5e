import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { Card } from "../components/layout.tsx";
import { Cost, Meter } from "../components/values.tsx";
import { plural } from "../format.ts";

const SHOWN_AT_FIRST = 5;

interface SpendByProps {
  what: string;
  period: string;
  groups: readonly (Schemas["UsageGroup"] & { name?: string })[];
}

export function SpendBy({ what, period, groups }: SpendByProps): VNode {
  const [all, setAll] = useState(false);
  const total = groups.reduce((sum, { cost }) => sum + (cost ?? 0), 0);
  const more = groups.length > SHOWN_AT_FIRST && (
    <button
      type="button"
      class="small"
      onClick={() => setAll(!all)}
    >
      {all ? "Show fewer" : `Show all ${groups.length}`}
    </button>
  );
  return (
    <Card title={`Spend by ${what}`} about={period} actions={more}>
      <ul class="list">
        {groups.slice(0, all ? undefined : SHOWN_AT_FIRST).map((group) => (
          <li key={group.id} class="tight">
            <div class="split">
              <span class="name">{group.name ?? group.id}</span>
              <strong>
                <Cost usd={group.cost} estimated={group.estimatedCost > 0} />
              </strong>
            </div>
            <Meter share={total && (group.cost ?? 0) / total} label="Share of the spend" />
            <small>
              {plural(group.requests, "request")}
              {group.errors > 0 && ` · ${plural(group.errors, "error")}`}
              {group.unpricedRequests > 0 && ` · ${group.unpricedRequests} of unknown cost`}
            </small>
          </li>
        ))}
      </ul>
    </Card>
  );
}
