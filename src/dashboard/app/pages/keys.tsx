import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { ConfirmButton, Dialog, DialogButton } from "../components/dialog.tsx";
import { Card, Empty, Loaded, Notice, Page } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { Badge, Cost, Meter, rateRemainder, Time } from "../components/values.tsx";
import { compact, count, exactUsd } from "../format.ts";
import { CALM_MS, useQuery } from "../hooks/use_query.ts";
import { useSession } from "../session.ts";
import { PasswordForm } from "./gate.tsx";
import { KeyDialog, TokenDialog } from "./key_dialogs.tsx";

/** A key, with what it has spent and how far its budget is used. */
type Key = Schemas["ApiKey"] & {
  spend: Schemas["KeySpendList"]["keys"][number] | undefined;
  used: Schemas["BudgetStatus"] | undefined;
};
type Token = Schemas["AccessToken"];

const NAME: Column<Key | Token> = {
  title: "Name",
  kind: "main",
  cell: (row) => (
    <>
      <strong class="name">
        {row.name}{" "}
        {"scopes" in row && row.scopes.includes("manage") && <Badge tone="warn">manages</Badge>}
      </strong>
      <small class="name">
        …{row.hint} · <Time at={row.createdAt} />
      </small>
      {"expiresAt" in row && row.expiresAt && <Expiry at={row.expiresAt} />}
    </>
  ),
};

const NO_LIMIT = <span class="muted">No limit</span>;

function Budget({ budget }: { budget: Schemas["BudgetStatus"] }): VNode {
  const { spent, usd, period, remaining } = budget;
  const left = usd && remaining / usd;
  return (
    <div class="tight">
      <span>
        <Cost usd={spent} /> of {exactUsd(usd)} {period === "day" ? "today" : "this month"}
      </span>
      <Meter share={1 - left} label="Budget used" tone={rateRemainder(left)} />
    </div>
  );
}

function Spend({ spend }: Pick<Key, "spend">): VNode {
  return (
    <>
      <div>
        <Cost usd={spend?.thisMonth ?? 0} /> this month
      </div>
      <small>
        <Cost usd={spend?.today ?? 0} /> today, no budget
      </small>
    </>
  );
}

function Rates({ requestsPerMinute: requests, tokensPerMinute: tokens }: Key): VNode {
  if (!requests && !tokens) return NO_LIMIT;
  return (
    <>
      {requests && <div>{count(requests)} a minute</div>}
      {tokens && <div>{compact(tokens)} tokens a minute</div>}
    </>
  );
}

function Expiry({ at }: { at: string }): VNode {
  return Date.parse(at) <= Date.now() ? <Badge tone="bad">expired</Badge> : (
    <small class="name">
      expires <Time at={at} />
    </small>
  );
}

const KEY_COLUMNS: readonly Column<Key>[] = [
  NAME,
  {
    title: "Spend",
    cell: ({ used, spend }) => used ? <Budget budget={used} /> : <Spend spend={spend} />,
  },
  { title: "Rate", cell: (key) => <Rates {...key} /> },
  {
    title: "Targets",
    cell: ({ allowedTargets: targets, defaultModel }) => (
      <>
        <span class={targets ? "name" : "muted"}>{targets?.join(", ") ?? "All"}</span>
        {defaultModel && <small class="name">default: {defaultModel}</small>}
      </>
    ),
  },
];

const TOKEN_COLUMNS: readonly Column<Token>[] = [
  NAME,
  {
    title: "Scope",
    cell: ({ scope }) => <Badge tone={scope === "write" ? "warn" : "plain"}>{scope}</Badge>,
  },
];

export function Keys(): VNode {
  const { api, auth, recheck } = useSession();
  const [passwordSet, setPasswordSet] = useState(false);
  const credentials = useQuery(CALM_MS, [], async () => {
    const [{ keys }, { budgets }, spending, { tokens }] = await Promise.all([
      api.listKeys(),
      api.listBudgets(),
      api.listKeySpend(),
      api.listTokens(),
    ]);
    const used = new Map(budgets.map((budget) => [budget.keyId, budget]));
    const spend = new Map(spending.keys.map((key) => [key.keyId, key]));
    return {
      keys: keys.map((key) => ({ ...key, used: used.get(key.id), spend: spend.get(key.id) })),
      tokens,
    };
  });
  function refresh(): void {
    credentials.refresh();
    recheck();
  }

  const passwordTitle = auth.hasPassword ? "Change password" : "Set a password";
  const password = (
    <DialogButton
      text={passwordTitle}
      look={auth.needsSetup ? "primary" : undefined}
      onClosed={refresh}
    >
      {(close) => (
        <Dialog title={passwordTitle} onClose={close}>
          <PasswordForm
            beside={<button type="button" onClick={close}>Cancel</button>}
            onDone={() => {
              setPasswordSet(true);
              close();
            }}
          />
        </Dialog>
      )}
    </DialogButton>
  );

  return (
    <Page
      title="Keys"
      about="Who may use this agent, and how much."
      actions={!auth.needsSetup && password}
    >
      {passwordSet && <Notice tone="good">The password is set. Any other login has ended.</Notice>}
      {auth.needsSetup
        ? (
          <div class="card">
            <Empty title="Set a password first" action={password}>
              The server has no credential yet. With a password, you can create keys for other
              agents and limit what each may spend.
            </Empty>
          </div>
        )
        : (
          <Loaded query={credentials}>
            {({ keys, tokens }) => (
              <>
                <ApiKeys rows={keys} onChange={refresh} />
                <Tokens rows={tokens} onChange={refresh} />
              </>
            )}
          </Loaded>
        )}
    </Page>
  );
}

interface ListProps<Row> {
  rows: readonly Row[];
  onChange(): void;
}

function ApiKeys({ rows, onChange }: ListProps<Key>): VNode {
  const { api, auth, showSecret } = useSession();
  async function rotate({ id, name }: Key): Promise<void> {
    showSecret({ noun: "key", name, text: (await api.rotateKey({ path: { id } })).key });
  }
  const actions: Column<Key> = {
    title: "Actions",
    kind: "actions",
    cell: (key) => (
      <div class="row">
        <DialogButton text="Edit" look="small" onClosed={onChange}>
          {(close) => <KeyDialog editing={key} onClose={close} />}
        </DialogButton>
        <ConfirmButton verb="Rotate" name={key.name} act={() => rotate(key)} onClosed={onChange}>
          It gets a new secret, and the old one stops working. Its limits, spend and tasks stay.
        </ConfirmButton>
        <ConfirmButton
          verb="Revoke"
          name={key.name}
          act={() => api.revokeKey({ path: { id: key.id } })}
          onClosed={onChange}
        >
          Its running tasks are cancelled and its next request is refused. This cannot be undone.
        </ConfirmButton>
      </div>
    ),
  };
  const create = (
    <DialogButton text="Create key" look="primary" onClosed={onChange}>
      {(close) => <KeyDialog onClose={close} />}
    </DialogButton>
  );
  return (
    <Card title="API keys" about="For agents and programs that send prompts." actions={create}>
      {rows.length > 0 && (
        <Table
          label="API keys"
          columns={[...KEY_COLUMNS, actions]}
          rows={rows}
          getKey={({ id }) => id}
        />
      )}
      {rows.length === 0 && (
        <Empty title="No keys">
          Create one for each caller, to see and limit what it spends.
          {!auth.agentNeedsKey && " From the first key on, A2A needs one from every caller."}
        </Empty>
      )}
    </Card>
  );
}

function Tokens({ rows, onChange }: ListProps<Token>): VNode {
  const { api } = useSession();
  const actions: Column<Token> = {
    title: "Actions",
    kind: "actions",
    cell: ({ id, name }) => (
      <ConfirmButton
        verb="Revoke"
        name={name}
        act={() => api.revokeToken({ path: { id } })}
        onClosed={onChange}
      >
        Its next request is refused. This cannot be undone.
      </ConfirmButton>
    ),
  };
  const create = (
    <DialogButton text="Create token" onClosed={onChange}>
      {(close) => <TokenDialog onClose={close} />}
    </DialogButton>
  );
  return (
    <Card
      title="Access tokens"
      about="For scripts and monitoring. They manage the server and cannot send prompts."
      actions={create}
    >
      {rows.length > 0 && (
        <Table
          label="Access tokens"
          columns={[...TOKEN_COLUMNS, actions]}
          rows={rows}
          getKey={({ id }) => id}
        />
      )}
    </Card>
  );
}
