import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { ConfirmButton, DialogButton } from "../components/dialog.tsx";
import { Card, Loaded } from "../components/layout.tsx";
import { Badge } from "../components/values.tsx";
import { localTimes } from "../format.ts";
import { CALM_MS, useQuery } from "../hooks/use_query.ts";
import { href } from "../hooks/use_route.ts";
import { useSession } from "../session.ts";
import { ComboDialog } from "./combo_dialog.tsx";
import { Faults, ReadOnlySource } from "./entries.tsx";

export function Combos(): VNode {
  const { api } = useSession();
  const list = useQuery(CALM_MS, [], () => api.listCombos());
  const renderActions = (name: string): VNode => (
    <>
      <DialogButton text="Edit" look="small" onClosed={list.refresh}>
        {(close) => <ComboDialog editing={name} onClose={close} />}
      </DialogButton>
      <ConfirmButton
        verb="Delete"
        name={name}
        act={() => api.deleteCombo({ path: { name } })}
        onClosed={list.refresh}
      >
        Requests that name it will be refused.
      </ConfirmButton>
    </>
  );
  const add = (
    <DialogButton text="Add combo" onClosed={list.refresh}>
      {(close) => <ComboDialog onClose={close} />}
    </DialogButton>
  );
  return (
    <Card
      title="Combos"
      about="Named groups of models, which stand in for each other."
      actions={add}
    >
      <Loaded query={list}>
        {({ combos, faults }) => (
          <>
            <Faults faults={faults}>{renderActions}</Faults>
            {combos.length > 0 && (
              <ul class="columns two">
                {combos.map((combo) => (
                  <Combo key={combo.name} combo={combo} actions={renderActions(combo.name)} />
                ))}
              </ul>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Combo({ combo, actions }: { combo: Schemas["ListedCombo"]; actions: VNode }): VNode {
  const { name, strategy, targets, readOnly, source } = combo;
  return (
    <li class="step tight">
      <div class="heading">
        <h3>
          {name} <small>{strategy}</small>
        </h3>
        <div class="row">
          {readOnly ? <ReadOnlySource source={source} /> : actions}
          <a
            class="button small"
            href={href("playground", { target: name })}
            aria-label={`Try ${name}`}
          >
            Try
          </a>
        </div>
      </div>
      <div class="row">
        {targets.map(({ target, available }, index) => (
          <Badge key={index} tone={available ? "info" : "bad"}>{target}</Badge>
        ))}
      </div>
      {targets.map(({ target, obstacle }, index) =>
        obstacle && <small key={index}>{target} is skipped: {localTimes(obstacle)}</small>
      )}
    </li>
  );
}
