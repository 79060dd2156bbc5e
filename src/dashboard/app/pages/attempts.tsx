import type { VNode } from "preact";
import { Card } from "../components/layout.tsx";
import { Cost, findTone, State } from "../components/values.tsx";
import { latency, plural } from "../format.ts";
import { type Call, nameTarget, sortByStart } from "../task_facts.ts";

const parseStart = ({ startedAt }: Call): number => Date.parse(startedAt);

/** A task's provider calls on one time axis, so that waits, failovers and hedges show. */
export function Attempts({ attempts }: { attempts: readonly Call[] }): VNode {
  const start = Math.min(...attempts.map(parseStart));
  const length = Math.max(...attempts.map((call) => parseStart(call) + (call.latencyMs ?? 0))) -
    start;
  const timed = attempts.every(({ latencyMs }) => latencyMs !== null);
  const along = (ms: number): string => `${100 * ms / (length || 1)}%`;
  return (
    <Card
      title="Attempts"
      about={`${plural(attempts.length, "provider call")}${timed ? ` in ${latency(length)}` : ""}.`}
    >
      <ol class="list">
        {sortByStart(attempts).map((call) => (
          <li key={call.id} class="tight">
            <div class="heading">
              <span class="row">
                {nameTarget(call)} <State state={call.outcome} />
              </span>
              {call.outcome !== "running" && (
                <small>
                  {call.latencyMs !== null && `${latency(call.latencyMs)} · `}
                  {call.tokens.total > 0 && `${plural(call.tokens.total, "token")} · `}
                  <Cost usd={call.cost} estimated={call.estimated} exact />
                  {call.cacheSavings > 0 && (
                    <>
                      · caching saved <Cost usd={call.cacheSavings} />
                    </>
                  )}
                </small>
              )}
            </div>
            <div class={`track ${findTone(call.outcome)}`}>
              <div
                style={{ left: along(parseStart(call) - start), width: along(call.latencyMs ?? 0) }}
              />
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
