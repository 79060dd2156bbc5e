import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { type Closable, FormDialog } from "../components/dialog.tsx";
import { type Entries, Field, splitList } from "../components/forms.tsx";
import { type TargetGroup, TargetSelect, useTargets } from "../components/targets.tsx";
import { findEdits } from "../edits.ts";
import { useSession } from "../session.ts";

type Key = Schemas["ApiKey"];
type Terms = Schemas["NewApiKey"];

/** As an `<input type="datetime-local">` wants it. */
function toLocalMinute(iso: string | null | undefined): string {
  if (!iso) return "";
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function readTerms(entries: Entries, opened: Key | undefined): Terms {
  const expiry = entries.raw("expiresAt");
  const usd = entries.number("budget.usd");
  const period = entries.raw("budget.period") === "day" ? "day" : "month";
  const targets = entries.list("allowedTargets");
  return {
    name: entries.raw("name").trim(),
    scopes: entries.raw("scopes") === "manage" ? ["manage"] : [],
    allowedTargets: targets.length > 0 ? targets : null,
    budget: usd === undefined ? null : { usd, period },
    requestsPerMinute: entries.number("requestsPerMinute") ?? null,
    tokensPerMinute: entries.number("tokensPerMinute") ?? null,
    defaultModel: entries.text("defaultModel") ?? null,
    // The field has no seconds, so an expiry that was left alone is not read back from it.
    expiresAt: expiry === toLocalMinute(opened?.expiresAt)
      ? opened?.expiresAt ?? null
      : expiry && new Date(expiry).toISOString() || null,
  };
}

/** Creates a key, or changes the one given as `editing`. */
export function KeyDialog({ editing, onClose }: Closable & { editing?: Key }): VNode {
  const { api, showSecret } = useSession();
  const [opened] = useState(editing);
  const [defaultModel, setDefaultModel] = useState(opened?.defaultModel ?? "");
  const { data: groups } = useTargets();

  async function update(key: Key, terms: Terms): Promise<void> {
    const body = findEdits<Terms>(key, terms);
    // A budget is replaced whole, so the half that was not edited is read again.
    if (body.budget && key.budget) {
      const latest = (await api.listKeys()).keys.find(({ id }) => id === key.id)?.budget;
      body.budget = { ...body.budget, ...latest, ...findEdits(key.budget, body.budget) };
    }
    await api.updateKey({ path: { id: key.id }, body });
  }

  async function save(entries: Entries): Promise<void> {
    const body = readTerms(entries, opened);
    if (opened) await update(opened, body);
    else showSecret({ noun: "key", name: body.name, text: (await api.createKey({ body })).key });
    onClose();
  }

  const { name, budget, requestsPerMinute, tokensPerMinute, allowedTargets, scopes, expiresAt } =
    opened ?? {};
  return (
    <FormDialog
      title={opened ? "Edit key" : "Create key"}
      submit={opened ? "Save" : "Create"}
      onSubmit={save}
      onClose={onClose}
      wide
    >
      <Field label="Name">
        <input name="name" defaultValue={name} autocomplete="off" required />
      </Field>
      <div class="columns pairs">
        <Field label="Budget in USD" hint="0 allows free models only.">
          <LimitInput name="budget.usd" limit={budget?.usd} />
        </Field>
        <Field label="Period" hint="Starts at midnight UTC.">
          <select name="budget.period">
            <option value="month">Each month</option>
            <option value="day" selected={budget?.period === "day"}>Each day</option>
          </select>
        </Field>
        <Field label="Requests a minute">
          <LimitInput name="requestsPerMinute" limit={requestsPerMinute} />
        </Field>
        <Field label="Tokens a minute">
          <LimitInput name="tokensPerMinute" limit={tokensPerMinute} />
        </Field>
        <Field label="Access">
          <select name="scopes">
            <option value="agent">Prompts</option>
            <option value="manage" selected={scopes?.includes("manage")}>
              Prompts and management
            </option>
          </select>
        </Field>
        <Field label="Expires" hint="In your time zone. Empty for never.">
          <input name="expiresAt" type="datetime-local" defaultValue={toLocalMinute(expiresAt)} />
        </Field>
        <AllowedTargets initial={allowedTargets ?? []} groups={groups} />
      </div>
      <Field label="Default model" hint="For requests that name none.">
        <TargetSelect
          name="defaultModel"
          groups={groups}
          value={defaultModel}
          blank="None (auto)"
          onPick={setDefaultModel}
        />
      </Field>
    </FormDialog>
  );
}

function LimitInput(
  { limit, ...input }: { name: string; limit: number | null | undefined },
): VNode {
  return (
    <input
      {...input}
      type="number"
      step="any"
      placeholder="No limit"
      defaultValue={limit ?? undefined}
    />
  );
}

function AllowedTargets(
  { initial, groups = [] }: { initial: string[]; groups: TargetGroup[] | undefined },
): VNode {
  const [text, setText] = useState(initial.join(", "));
  const models = groups.find(({ label }) => label === "Models")?.names ?? [];
  const providers = [...new Set(models.map((id) => id.slice(0, id.indexOf("/"))))];
  return (
    <>
      <Field label="Allowed targets" hint="Providers, models or combos, with commas between them.">
        <input
          name="allowedTargets"
          placeholder="All"
          autocomplete="off"
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </Field>
      <Field label="Add from the list">
        <TargetSelect
          groups={[
            { label: "Providers", names: providers },
            ...groups.filter(({ label }) => label !== "Automatic"),
          ]}
          value=""
          blank="Choose…"
          onPick={(target) => setText([...new Set([...splitList(text), target])].join(", "))}
        />
      </Field>
    </>
  );
}

export function TokenDialog({ onClose }: Closable): VNode {
  const { api, showSecret } = useSession();

  async function create(entries: Entries): Promise<void> {
    const scope = entries.raw("scope") === "write" ? "write" : "read";
    const { name, token } = await api.createToken({ body: { name: entries.raw("name"), scope } });
    showSecret({ noun: "token", name, text: token });
    onClose();
  }

  return (
    <FormDialog title="Create token" submit="Create" onSubmit={create} onClose={onClose}>
      <Field label="Name">
        <input name="name" autocomplete="off" required />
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
