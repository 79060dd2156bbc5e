import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { Card, Fact, Facts } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { Meter, State } from "../components/values.tsx";
import { localTimes } from "../format.ts";

type RoutingDecision = Schemas["RoutingDecision"];
type Candidate = RoutingDecision["candidates"][number];

const FACTORS = [
  ["health", "Health"],
  ["quota", "Quota"],
  ["cost", "Price"],
  ["latency", "Speed"],
  ["fit", "Fit"],
] as const;

const TARGET: Column<Candidate> = {
  title: "Candidate",
  kind: "main",
  cell: ({ target }) => target,
};

const SCORE: Column<Candidate> = {
  title: "Score",
  kind: "number",
  cell: ({ score }) => score === null ? "unknown" : Number(score.toPrecision(3)),
};

const FACTOR_COLUMNS = FACTORS.map(([name, title]): Column<Candidate> => ({
  title,
  cell: ({ factors }) =>
    factors && (
      <span title={factors[name].toFixed(2)}>
        <Meter share={factors[name]} label={title} />
      </span>
    ),
}));

/** A task that was cancelled or cut off may well have part of an answer. */
const TITLES: Readonly<Record<RoutingDecision["outcome"], string>> = {
  answered: "Why this model",
  cancelled: "Routing until it was cancelled",
  failed: "Why it failed",
  refused: "Why it was refused",
};

export function Decision({ decision }: { decision: RoutingDecision }): VNode {
  const { outcome, requested, strategy, reason, candidates, skipped, moreSkipped } = decision;
  const weighed = candidates.some(({ factors }) => factors);
  return (
    <Card title={TITLES[outcome]}>
      <Facts>
        <Fact name="Outcome">
          <State state={outcome} />
        </Fact>
        <Fact name="Asked for">{requested}</Fact>
        <Fact name="Strategy">{strategy}</Fact>
        <Fact name="Reason">{reason}</Fact>
        {!weighed && candidates.length > 1 && (
          <Fact name="Order at the first pick">
            {candidates.map(({ target }) => target).join(" → ")}
          </Fact>
        )}
      </Facts>
      {weighed && (
        <Table
          label="The best candidates at the first pick"
          columns={[TARGET, ...FACTOR_COLUMNS, SCORE]}
          rows={candidates}
          getKey={({ target }) => target}
        />
      )}
      {skipped.length > 0 && (
        <div class="tight">
          <h3>Passed over</h3>
          <ul>
            {skipped.map(({ target, reason }, index) => (
              <li key={index}>
                {target} <span class="muted">– {localTimes(reason)}</span>
              </li>
            ))}
            {moreSkipped && <li class="muted">and more</li>}
          </ul>
        </div>
      )}
    </Card>
  );
}
