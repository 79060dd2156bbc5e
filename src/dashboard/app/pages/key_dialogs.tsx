import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { Code } from "../components/code.tsx";
import { Dialog, DialogButton, FormDialog } from "../components/dialog.tsx";
import { type Entries, Field } from "../components/forms.tsx";
import { useSession } from "../session.ts";

interface Closable {
  onClose(): void;
}

function SecretDialog(
  { noun, secret, onClose }: Closable & { noun: string; secret: string },
): VNode {
  return (
    <Dialog title={`Copy the ${noun} now`} onClose={onClose}>
      <p>
        It is not shown again. Send it as <code>Authorization: Bearer …</code>
      </p>
      <Code label={`The new ${noun}`} text={secret} />
      <div class="row">
        <button type="button" class="primary" onClick={onClose}>Done</button>
      </div>
    </Dialog>
  );
}

function termsIn(entries: Entries): Schemas["NewApiKey"] {
  const usd = entries.number("usd");
  const targets = entries.raw("targets").split(/[,\n]/).map((target) => target.trim()).filter(
    Boolean,
  );
  return {
    name: entries.raw("name"),
    scopes: entries.raw("access") === "manage" ? ["manage"] : [],
    allowedTargets: targets.length > 0 ? targets : null,
    budget: usd === undefined
      ? null
      : { usd, period: entries.raw("period") === "day" ? "day" : "month" },
    requestsPerMinute: entries.number("rate") ?? null,
  };
}

/** Creates a key, or changes the one given as `editing`. */
export function KeyDialog({ editing, onClose }: Closable & { editing?: Schemas["ApiKey"] }): VNode {
  const { api } = useSession();
  const [secret, setSecret] = useState<string>();
  if (secret) return <SecretDialog noun="key" secret={secret} onClose={onClose} />;

  async function save(entries: Entries): Promise<void> {
    const body = termsIn(entries);
    if (!editing) return setSecret((await api.createKey({ body })).key);
    await api.updateKey({ path: { id: editing.id }, body });
    onClose();
  }

  const { name, budget, requestsPerMinute, allowedTargets, scopes } = editing ?? {};
  return (
    <FormDialog
      title={editing ? "Edit key" : "Create key"}
      submit={editing ? "Save" : "Create"}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <input name="name" defaultValue={name} maxLength={200} autocomplete="off" required />
      </Field>
      <div class="columns small">
        <Field label="Budget in USD" hint="0 allows free models only.">
          <input
            name="usd"
            type="number"
            min={0}
            step="any"
            placeholder="No limit"
            defaultValue={budget?.usd}
          />
        </Field>
        <Field label="Period" hint="Starts at midnight UTC.">
          <select name="period">
            <option value="month">Each month</option>
            <option value="day" selected={budget?.period === "day"}>Each day</option>
          </select>
        </Field>
        <Field label="Requests a minute">
          <input
            name="rate"
            type="number"
            min={1}
            placeholder="No limit"
            defaultValue={requestsPerMinute ?? undefined}
          />
        </Field>
        <Field label="Access">
          <select name="access">
            <option value="agent">A2A</option>
            <option value="manage" selected={scopes?.includes("manage")}>A2A and management</option>
          </select>
        </Field>
      </div>
      <Field label="Allowed targets" hint="Providers, models or combos, with commas between them.">
        <input
          name="targets"
          placeholder="All"
          autocomplete="off"
          defaultValue={allowedTargets?.join(", ")}
        />
      </Field>
    </FormDialog>
  );
}

export function TokenDialog({ onClose }: Closable): VNode {
  const { api } = useSession();
  const [secret, setSecret] = useState<string>();
  if (secret) return <SecretDialog noun="token" secret={secret} onClose={onClose} />;

  async function create(entries: Entries): Promise<void> {
    const scope = entries.raw("scope") === "write" ? "write" : "read";
    setSecret((await api.createToken({ body: { name: entries.raw("name"), scope } })).token);
  }

  return (
    <FormDialog title="Create token" submit="Create" onSubmit={create} onClose={onClose}>
      <Field label="Name">
        <input name="name" maxLength={200} autocomplete="off" required />
      </Field>
      <Field label="Scope">
        <select name="scope">
          <option value="read">Read only</option>
          <option value="write">Read and write</option>
        </select>
      </Field>
    </FormDialog>
  );
}

interface RevokeProps {
  credential: Schemas["ApiKey"] | Schemas["AccessToken"];
  revoke(request: { path: { id: string } }): Promise<unknown>;
  onClosed(): void;
}

export function RevokeButton({ credential: { id, name }, revoke, onClosed }: RevokeProps): VNode {
  return (
    <DialogButton text="Revoke" look="small" onClosed={onClosed}>
      {(close) => (
        <FormDialog
          title={`Revoke ${name}?`}
          submit="Revoke"
          danger
          onSubmit={() => revoke({ path: { id } }).then(close)}
          onClose={close}
        >
          <p>Its next request is refused. This cannot be undone.</p>
        </FormDialog>
      )}
    </DialogButton>
  );
}
