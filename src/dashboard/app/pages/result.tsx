import type { VNode } from "preact";
import { Fact, type Tone } from "../components/layout.tsx";
import { Badge, Cost } from "../components/values.tsx";
import { count, latency, msBetween, words } from "../format.ts";
import type { Routed, Spend } from "../task_facts.ts";

type TraceEvent = Routed["resilience_trace"][number];

export function RoutedFacts(
  { routed, spend }: { routed: Routed; spend?: Spend | undefined },
): VNode {
  const { provider, response_model: model, cost_envelope: cost, usage, truncated } = routed;
  const savings = routed.cache_savings ?? 0;
  return (
    <>
      {model !== null && <Fact name="Answered by">{provider}/{model}</Fact>}
      <Fact name="Cost">
        <Cost usd={cost.actual} estimated={cost.actual_is_estimate} {...spend} exact />
      </Fact>
      <Fact name="Forecast">
        <Cost usd={cost.estimated} />
      </Fact>
      {usage && (
        <Fact name={usage.estimated ? "Tokens, estimated" : "Tokens"}>
          {count(usage.prompt_tokens)} in, {count(usage.completion_tokens)} out
        </Fact>
      )}
      {savings !== 0 && (
        <Fact name={savings < 0 ? "Caching cost" : "Caching saved"}>
          <Cost usd={Math.abs(savings)} />
        </Fact>
      )}
      {truncated && (
        <Fact name="Ending">
          <Badge tone="warn">stopped at the output cap</Badge>
        </Fact>
      )}
    </>
  );
}

const TONES: Readonly<Record<TraceEvent["event"], Tone>> = {
  primary_selected: "info",
  fallback_selected: "info",
  retry_started: "info",
  hedge_started: "info",
  fallback_needed: "bad",
  attempt_failed: "bad",
  hedge_lost: "plain",
  attempt_cancelled: "plain",
};

/** Times are counted from `start`, or else from the first event. */
export function Trace({ trace, start }: { trace: readonly TraceEvent[]; start?: string }): VNode {
  return (
    <ol class="events">
      {trace.map(({ event, provider, model, reason, timestamp }, index) => (
        <li key={index}>
          <small title={timestamp}>
            +{latency(msBetween(start ?? trace[0]?.timestamp ?? timestamp, timestamp))}
          </small>
          <Badge tone={TONES[event]}>{words(event)}</Badge>
          <p>
            {provider}/{model}
            <br />
            <small>{reason}</small>
          </p>
        </li>
      ))}
    </ol>
  );
}
