import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { ChangeButton } from "../components/change_button.tsx";
import { Code } from "../components/code.tsx";
import { Card, Empty, Failure, Loaded, Page } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { None, State, Time } from "../components/values.tsx";
import { localTimes, plural } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { LIVE_MS, useQuery } from "../hooks/use_query.ts";
import { useSession } from "../session.ts";

type Delivery = Schemas["AlertDelivery"];

const EXAMPLE_CONFIG = `alerts:
  - url: https://hooks.slack.com/services/…`;

const COLUMNS: readonly Column<Schemas["Alert"]>[] = [
  { title: "Kind", cell: ({ kind }) => <State state={kind} /> },
  { title: "What happened", kind: "main", cell: ({ text }) => localTimes(text) },
  { title: "Sent to", cell: ({ deliveries }) => <Deliveries deliveries={deliveries} /> },
  { title: "When", kind: "number", cell: ({ timestamp }) => <Time at={timestamp} /> },
];

function Deliveries({ deliveries }: { deliveries: readonly Delivery[] }): VNode {
  if (deliveries.length === 0) return <None />;
  return (
    <>
      {deliveries.map(({ receiver, state, attempts, error }, index) => (
        <div key={index} class="name">
          {receiver} <State state={state} />{" "}
          {state !== "delivered" && error && <small>{error} ({plural(attempts, "attempt")})</small>}
        </div>
      ))}
    </>
  );
}

export function Alerts(): VNode {
  const { api } = useSession();
  const list = useQuery(LIVE_MS, [], () => api.listAlerts());
  return (
    <Page title="Alerts" about="When a budget, a provider or the store was in trouble.">
      <Loaded query={list}>
        {({ receivers, alerts }) => (
          <>
            {receivers.length > 0 ? <Receivers receivers={receivers} /> : <NoReceivers />}
            <Card title="Recent alerts">
              {alerts.length > 0
                ? <Table label="Alerts" columns={COLUMNS} rows={alerts} getKey={({ id }) => id} />
                : (
                  <Empty title="No alerts">
                    One comes when a key nears or reaches its budget, when a provider goes down or
                    comes back, and when the store is away.
                  </Empty>
                )}
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Receivers({ receivers }: { receivers: readonly string[] }): VNode {
  const { api } = useSession();
  const [tested, setTested] = useState<Delivery[]>();
  const test = useAction(async () => {
    setTested(undefined);
    setTested((await api.testAlerts()).deliveries);
  });
  return (
    <Card
      title="Receivers"
      about="From alerts in the config file."
      actions={<ChangeButton onClick={() => test.run()}>Send a test alert</ChangeButton>}
    >
      <Failure error={test.error} />
      <div class="tight" role="status">
        {tested
          ? <Deliveries deliveries={tested} />
          : receivers.map((receiver, index) => <div key={index} class="name">{receiver}</div>)}
      </div>
    </Card>
  );
}

function NoReceivers(): VNode {
  return (
    <Card title="Nobody is told yet">
      <p>
        Name a webhook, such as Slack's, in <code>omniroute.yaml</code>, and reload the config.
      </p>
      <Code label="Example config" text={EXAMPLE_CONFIG} />
    </Card>
  );
}
