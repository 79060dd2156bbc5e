import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ChangeButton } from "../components/change_button.tsx";
import { ConfirmButton, DialogButton } from "../components/dialog.tsx";
import { Empty, Failure, Loaded, Notice, Page } from "../components/layout.tsx";
import { plural } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { LIVE_MS, useQuery } from "../hooks/use_query.ts";
import { useSession } from "../session.ts";
import { Faults, ReadOnlySource } from "./entries.tsx";
import { Prices } from "./prices.tsx";
import { ProviderCard } from "./provider_card.tsx";
import { ProviderDialog } from "./provider_dialog.tsx";

export function Providers(): VNode {
  const { api } = useSession();
  const state = useQuery(LIVE_MS, [], async () => {
    const [list, { quotas }] = await Promise.all([api.listProviders(), api.listQuotas()]);
    return { ...list, quotas };
  });
  const [reloaded, setReloaded] = useState<string>();
  const reload = useAction(async () => {
    setReloaded(undefined);
    const { file, providers, combos, needsRestart } = await api.reloadConfig();
    setReloaded(
      `${file ? `${file} was read again.` : "This server has no config file."} It runs with ` +
        `${plural(providers.length, "provider")} and ${plural(combos.length, "combo")}.` +
        (needsRestart.length > 0
          ? ` ${needsRestart.join(", ")} will change only at a restart.`
          : ""),
    );
    state.refresh();
  });

  const actions = (
    <>
      <ChangeButton onClick={() => reload.run()}>Reload config</ChangeButton>
      <DialogButton text="Add provider" look="primary" onClosed={state.refresh}>
        {(close) => <ProviderDialog onClose={close} />}
      </DialogButton>
    </>
  );
  const renderEditing = (id: string): VNode => (
    <>
      <DialogButton text="Edit" look="small" onClosed={state.refresh}>
        {(close) => <ProviderDialog editing={id} onClose={close} />}
      </DialogButton>
      <ConfirmButton
        verb="Delete"
        name={id}
        act={() => api.deleteProvider({ path: { id } })}
        onClosed={state.refresh}
      >
        Its keys are deleted with it. What it has cost stays in the reports.
      </ConfirmButton>
    </>
  );
  return (
    <Page
      title="Providers"
      about="Health and quota, live. Calls are counted since this server started."
      actions={actions}
    >
      <Failure error={reload.error} />
      {reloaded && <Notice tone="info">{reloaded}</Notice>}
      <Loaded query={state}>
        {({ providers, faults, quotas }) => (
          <>
            <Faults faults={faults}>{renderEditing}</Faults>
            {providers.length === 0 && <NoProviders />}
            <div class="columns two tops">
              {providers.map((provider) => (
                <ProviderCard
                  key={provider.id}
                  provider={provider}
                  quotas={quotas.filter((quota) => quota.provider === provider.id)}
                  editing={provider.readOnly
                    ? <ReadOnlySource source={provider.source} />
                    : renderEditing(provider.id)}
                  onChange={state.refresh}
                />
              ))}
            </div>
            <Prices />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function NoProviders(): VNode {
  return (
    <div class="card">
      <Empty title="No provider is configured">
        Choose{" "}
        <strong>Add provider</strong>, find yours in the catalog or give its URL, and paste a key.
        To look around first, <code>deno task demo</code> runs with simulated providers.
      </Empty>
    </div>
  );
}
