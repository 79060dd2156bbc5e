import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { ChangeButton } from "../components/change_button.tsx";
import { Card, Fact, Facts, Failure, Notice } from "../components/layout.tsx";
import {
  Badge,
  Countdown,
  Meter,
  None,
  rateRemainder,
  State,
  Time,
} from "../components/values.tsx";
import { count, latency, plural, words } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { useSession } from "../session.ts";
import { Models } from "./models.tsx";
import { TestResult } from "./provider_dialog.tsx";

type Provider = Schemas["ProviderStatus"];
type Quota = Schemas["QuotaRow"];

/** There can be a limit and a cooldown for every key and model. */
const MOST_SHOWN = 3;

interface ProviderCardProps {
  provider: Provider;
  quotas: readonly Quota[];
  /** Edit and Delete, or why there are none. */
  editing: VNode;
  onChange(): void;
}

export function ProviderCard({ provider, quotas, editing, onChange }: ProviderCardProps): VNode {
  const { api } = useSession();
  const { id, name, protocol, freeTier, health, latencyMs, lastFailure } = provider;
  const [showModels, setShowModels] = useState(false);
  const [tested, setTested] = useState<Schemas["ProviderTest"]>();
  const reset = useAction(() => api.resetProvider({ path: { id } }).then(onChange));
  const test = useAction(async () => {
    setTested(undefined);
    setTested(await api.testProvider({ path: { id }, body: {} }));
    onChange();
  });
  return (
    <Card
      title={name}
      about={[id !== name && id, `${protocol} protocol`, freeTier && "free tier"].filter(Boolean)
        .join(" · ")}
      actions={health === "unknown"
        ? <Badge tone="plain">untested</Badge>
        : <State state={health} />}
    >
      <Obstacles provider={provider} />
      <Facts>
        <Fact name="Calls">{count(provider.calls)}</Fact>
        <Fact name="Failures">{count(provider.failures)}</Fact>
        <Fact name="In flight">{count(provider.inFlight)}</Fact>
        <Fact name="First text">{latencyMs === null ? <None /> : latency(latencyMs)}</Fact>
        {lastFailure && (
          <Fact name="Last failure">
            <Time at={lastFailure} />, {provider.lastFailureReason}
          </Fact>
        )}
      </Facts>
      {quotas.map((quota) => (
        <KeyQuota key={quota.connectionId} quota={quota} named={quotas.length > 1} />
      ))}
      <details onToggle={({ currentTarget }) => setShowModels(currentTarget.open)}>
        <summary>{plural(provider.modelCount, "model")}</summary>
        {showModels && <Models provider={id} />}
      </details>
      <div class="row">
        <ChangeButton look="small" title="Make one small call" onClick={() => test.run()}>
          Test
        </ChangeButton>
        <ChangeButton
          look="small"
          title="Close its breaker, and lift its cooldowns and lockouts"
          onClick={() => reset.run()}
        >
          Reset
        </ChangeButton>
        {editing}
      </div>
      {test.busy && <small role="status">Making one small call…</small>}
      {tested && <TestResult test={tested} />}
      <Failure error={reset.error ?? test.error} />
    </Card>
  );
}

function Obstacles({ provider: { breaker, holds, connections } }: { provider: Provider }): VNode {
  return (
    <>
      {breaker.state === "open" && (
        <Notice tone="warn">
          <strong>Breaker open</strong> after {plural(breaker.failures, "failure")}{" "}
          in a row. Next trial in <Countdown ms={breaker.retryAfterMs} />.
        </Notice>
      )}
      {breaker.state === "half-open" && (
        <Notice tone="warn">
          <strong>Breaker half-open.</strong> The next call is a trial.
        </Notice>
      )}
      {holds.slice(0, MOST_SHOWN).map(({ kind, cause, connectionId, model, retryAfterMs }) => (
        <Notice key={`${kind} ${connectionId} ${model}`} tone="warn">
          <strong>{kind === "cooldown" ? "Cooldown" : "Lockout"}</strong> of{" "}
          {model ?? "every model"}
          {connectionId && connections.length > 1 && ` on key ${connectionId}`}{" "}
          ({words(cause)}). Ends in <Countdown ms={retryAfterMs} />.
        </Notice>
      ))}
      {holds.length > MOST_SHOWN && <small>and {holds.length - MOST_SHOWN} more</small>}
    </>
  );
}

function KeyQuota({ quota, named }: { quota: Quota; named: boolean }): VNode {
  const { connectionId, tokenStatus, limits } = quota;
  const refused = tokenStatus === "failed" || tokenStatus === "expired";
  return (
    <div class="tight">
      {(named || refused) && <h3>Key {connectionId} {refused && <State state={tokenStatus} />}</h3>}
      {limits.length === 0 && (
        <small>
          Quota unknown: none is configured or has been reported.
        </small>
      )}
      {limits.slice(0, MOST_SHOWN).map((limit, index) => <Limit key={index} limit={limit} />)}
    </div>
  );
}

function Limit({ limit }: { limit: Quota["limits"][number] }): VNode {
  const { unit, model, remaining, quotaTotal, percentRemaining, resetAt } = limit;
  const label = `${words(unit)}${model ? ` for ${model}` : ""}`;
  const share = percentRemaining === null ? undefined : percentRemaining / 100;
  const whole = `${quotaTotal === null ? "" : `${count(quotaTotal)} `}${label}`;
  return (
    <>
      <div class="heading">
        <span>
          {remaining === null
            ? `${whole}; how many are left is unknown`
            : `${count(remaining)} ${quotaTotal === null ? "" : "of "}${whole} left`}
        </span>
        {resetAt && (
          <small>
            resets <Time at={resetAt} />
          </small>
        )}
      </div>
      {share !== undefined && (
        <Meter share={share} label={`${label} left`} tone={rateRemainder(share)} />
      )}
    </>
  );
}
