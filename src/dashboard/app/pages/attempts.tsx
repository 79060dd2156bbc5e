import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { Card } from "../components/layout.tsx";
import { Cost, State, toneOf } from "../components/values.tsx";
import { latency, plural } from "../format.ts";

type Attempt = Schemas["LedgerEntry"];

const startOf = ({ startedAt }: Attempt): number => Date.parse(startedAt);

/** A task's provider calls on one time axis, so that waits, failovers and hedges show. */
export function Attempts({ attempts }: { attempts: readonly Attempt[] }): VNode {
  const start = Math.min(...attempts.map(startOf));
  const length = Math.max(...attempts.map((call) => startOf(call) + (call.latencyMs ?? 0))) - start;
  const along = (ms: number): string => `${100 * ms / (length || 1)}%`;
  return (
    <Card
      title="Attempts"
      about={`${plural(attempts.length, "provider call")} in ${latency(length)}.`}
    >
      <ol class="list">
        {attempts.toSorted((a, b) => startOf(a) - startOf(b) || a.id.localeCompare(b.id)).map((
          call,
        ) => (
          <li key={call.id} class="tight">
            <div class="heading">
              <span class="row">
                {call.provider}/{call.model} <State state={call.outcome} />
              </span>
              <small>
                {call.latencyMs !== null && `${latency(call.latencyMs)} · `}
                {call.tokens.total > 0 && `${plural(call.tokens.total, "token")} · `}
                <Cost usd={call.cost} estimated={call.estimated} exact />
              </small>
            </div>
            <div class={`track ${toneOf(call.outcome)}`}>
              <div
                style={{ left: along(startOf(call) - start), width: along(call.latencyMs ?? 0) }}
              />
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
