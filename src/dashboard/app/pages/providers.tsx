import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { ChangeButton } from "../components/change_button.tsx";
import { Code } from "../components/code.tsx";
import { Card, Fact, Facts, Failure, Loaded, Notice, Page } from "../components/layout.tsx";
import {
  Badge,
  Countdown,
  Meter,
  None,
  State,
  Time,
  rateRemainder,
} from "../components/values.tsx";
import { count, latency, plural, words } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { LIVE_MS, useQuery } from "../hooks/use_query.ts";
import { useSession } from "../session.ts";
import { Models } from "./models.tsx";

type Provider = Schemas["ProviderStatus"];
type Quota = Schemas["QuotaRow"];

const EXAMPLE_CONFIG = `providers:
  anthropic: {} # its key comes from ANTHROPIC_API_KEY
  local:
    protocol: openai
    baseUrl: http://127.0.0.1:8080/v1
    models:
      tiny: { price: { input: 0, output: 0 } }`;

/** There can be a limit and a cooldown for every key and model. */
const MOST_SHOWN = 3;

export function Providers(): VNode {
  const { api } = useSession();
  const state = useQuery(LIVE_MS, [], async () => {
    const [{ providers }, { quotas }] = await Promise.all([
      api.listProviders(),
      api.listQuotas(),
    ]);
    return { providers, quotas };
  });
  const [reloaded, setReloaded] = useState<string>();
  const reload = useAction(async () => {
    setReloaded(undefined);
    const { providers, combos } = await api.reloadConfig();
    setReloaded(`${plural(providers.length, "provider")} and ${plural(combos.length, "combo")}`);
    state.refresh();
  });
  return (
    <Page
      title="Providers"
      about="Health and quota, live. Calls are counted since this server started."
      actions={<ChangeButton onClick={() => reload.run()}>Reload config</ChangeButton>}
    >
      <Failure error={reload.error} />
      {reloaded && <Notice tone="good">The config was read again. It has {reloaded}.</Notice>}
      <Loaded query={state}>
        {({ providers, quotas }) =>
          providers.length === 0 ? <NoProviders /> : (
            <div class="columns two tops">
              {providers.map((provider) => (
                <ProviderCard
                  key={provider.id}
                  provider={provider}
                  quotas={quotas.filter((quota) => quota.provider === provider.id)}
                  onReset={state.refresh}
                />
              ))}
            </div>
          )}
      </Loaded>
    </Page>
  );
}

function NoProviders(): VNode {
  return (
    <Card title="No provider is configured">
      <p>
        Set a provider's key, such as <code>OPENAI_API_KEY</code> or{" "}
        <code>ANTHROPIC_API_KEY</code>, and start the server again. Or name your providers in{" "}
        <code>omniroute.yaml</code>:
      </p>
      <Code label="Example config" text={EXAMPLE_CONFIG} />
      <p class="muted">
        To look around first, <code>deno task demo</code> runs with simulated providers.
      </p>
    </Card>
  );
}

interface ProviderCardProps {
  provider: Provider;
  quotas: readonly Quota[];
  onReset(): void;
}

function ProviderCard({ provider, quotas, onReset }: ProviderCardProps): VNode {
  const { api } = useSession();
  const { id, name, protocol, freeTier, health, latencyMs, lastFailure } = provider;
  const [showModels, setShowModels] = useState(false);
  const reset = useAction(() => api.resetProvider({ path: { id } }).then(onReset));
  const actions = (
    <>
      {health === "unknown" ? <Badge tone="plain">not called yet</Badge> : <State state={health} />}
      <ChangeButton look="small" title="Close its breaker, and lift its cooldowns and lockouts"
        onClick={() => reset.run()}
      >
        Reset</ChangeButton>
    </>
  );
  return (
    <Card
      title={name}
      about={[id !== name && id, `${protocol} protocol`, freeTier && "free tier"].filter(Boolean)
        .join(" · ")}
      actions={actions}
    >
      <Failure error={reset.error} />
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
