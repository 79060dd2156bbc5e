import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Schemas, unlessMissing } from "../client.ts";
import { type Closable, Dialog } from "../components/dialog.tsx";
import { type Entries, Field, Form } from "../components/forms.tsx";
import { Failure, Loaded, Notice } from "../components/layout.tsx";
import { OtherSettings, readOtherSettings } from "../components/other_settings.tsx";
import { Cost } from "../components/values.tsx";
import { applyEdits } from "../edits.ts";
import { latency, plural } from "../format.ts";
import { useAction } from "../hooks/use_action.ts";
import { ONCE, useQuery } from "../hooks/use_query.ts";
import { href } from "../hooks/use_route.ts";
import { useSchemaChoices } from "../hooks/use_schema_choices.ts";
import { FieldError } from "../problems.ts";
import { useSession } from "../session.ts";
import { CatalogPicker, type CatalogProvider, type Origin } from "./catalog_picker.tsx";
import { Models } from "./models.tsx";

type Entry = Schemas["ProviderEntry"];

/** What the form starts from: a stored entry, or the beginnings of a new one. */
interface Start {
  id: string;
  entry: Entry;
  isNew: boolean;
  known?: CatalogProvider | undefined;
}

const EXAMPLE_SETTINGS = { models: { tiny: { price: { input: 0.1, output: 0.4 } } } };

function startFrom(origin: Origin): Start {
  if (!origin.known) return { id: "", entry: { baseUrl: origin.url }, isNew: true };
  const { known } = origin;
  const toFillIn = known.addressVariables.length > 0 && known.credential !== "service-account";
  const entry = toFillIn && known.baseUrl ? { baseUrl: known.baseUrl } : {};
  return { id: known.id, entry, isNew: true, known };
}

function adviseOnAddress({ known, entry }: Start): string {
  if (!known) return "With its version, such as /v1.";
  return entry.baseUrl?.includes("${")
    ? `Put your own value in place of ${known.addressVariables.join(" and ")}.`
    : "Leave it empty for the catalog's.";
}

/** Adds a provider, or changes the one given as `editing`, and then tests it. */
export function ProviderDialog({ editing, onClose }: Closable & { editing?: string }): VNode {
  const [origin, setOrigin] = useState<Origin>();
  const [stored, setStored] = useState(editing);
  const [testing, setTesting] = useState(false);
  function test(id: string): void {
    setStored(id);
    setTesting(true);
  }

  let step = <CatalogPicker onPick={setOrigin} onCancel={onClose} />;
  if (stored && testing) {
    step = <Trial id={stored} onEdit={() => setTesting(false)} onClose={onClose} />;
  } else if (stored) step = <StoredProviderForm id={stored} onSaved={test} onClose={onClose} />;
  else if (origin) {
    step = <ProviderForm start={startFrom(origin)} onSaved={test} onClose={onClose} />;
  }
  const title = stored ? `Provider ${stored}` : `Add ${origin?.known?.name ?? "a provider"}`;
  return <Dialog title={title} onClose={onClose} wide>{step}</Dialog>;
}

interface Saving extends Closable {
  onSaved(id: string): void;
}

function StoredProviderForm({ id, ...saving }: Saving & { id: string }): VNode {
  const { api } = useSession();
  const start = useQuery(ONCE, [id], async (): Promise<Start> => {
    const [details, { providers }] = await Promise.all([
      api.getProvider({ path: { id } }),
      api.getCatalog(),
    ]);
    const entry = details.entry ?? {};
    const known = providers.find((provider) => provider.id === (entry.extends ?? id));
    return { id, entry, isNew: false, known };
  });
  return <Loaded query={start}>{(start) => <ProviderForm start={start} {...saving} />}</Loaded>;
}

function ProviderForm({ start, onSaved, onClose }: Saving & { start: Start }): VNode {
  const { api } = useSession();
  const [{ id, entry, isNew, known }] = useState(start);
  const { baseUrl, protocol, apiKeys, serviceAccount, ...others } = entry;
  const [chosenProtocol, setProtocol] = useState(protocol);
  const shownProtocol = chosenProtocol ?? known?.protocol ?? "openai";
  const protocols = useSchemaChoices("protocol", shownProtocol);

  async function save(entries: Entries): Promise<void> {
    const path = { id: entries.text("id") ?? id };
    const keys = entries.list("apiKeys");
    const saved: Entry = {
      ...isNew && known && path.id !== known.id && { extends: known.id },
      ...readOtherSettings(entries),
      baseUrl: entries.text("baseUrl"),
      protocol: chosenProtocol,
      apiKeys: keys.length > 0 ? keys : apiKeys,
      serviceAccount: entries.text("serviceAccount") ?? serviceAccount,
    };
    const [blank] = /\$\{\w+\}/.exec(saved.baseUrl ?? "") ?? [];
    if (blank) throw new FieldError("baseUrl", `Put your own value in place of ${blank}.`);
    const secret = serviceAccount ? "serviceAccount" : apiKeys?.length && "apiKeys";
    if (secret && !entries.text(secret) && saved.baseUrl !== baseUrl) {
      throw new FieldError(secret, "Enter it again: a stored one is never sent to a new address.");
    }
    const latest = await unlessMissing(api.getProvider({ path }));
    if (isNew && latest) throw new FieldError("id", "A provider has this name already.");
    const body = latest?.entry ? applyEdits(entry, saved, latest.entry) : saved;
    await api.putProvider({ path, body });
    onSaved(path.id);
  }

  return (
    <Form
      submit="Save and test"
      onSubmit={save}
      beside={<button type="button" onClick={onClose}>Cancel</button>}
      focus
    >
      {isNew && (
        <Field label="Name" hint="Requests name its models as NAME/MODEL.">
          <input name="id" defaultValue={id} autocomplete="off" required />
        </Field>
      )}
      <Field label="Base URL" hint={adviseOnAddress(start)}>
        <input
          name="baseUrl"
          inputMode="url"
          defaultValue={baseUrl}
          placeholder={known?.baseUrl ?? "http://127.0.0.1:8080/v1"}
          autocomplete="off"
          required={!known}
        />
      </Field>
      <Field label="Protocol">
        <select
          name="protocol"
          value={shownProtocol}
          onChange={({ currentTarget }) => setProtocol(protocols[currentTarget.selectedIndex])}
        >
          {protocols.map((name) => <option key={name}>{name}</option>)}
        </select>
      </Field>
      {known?.credential === "service-account"
        ? (
          <Field
            label="Service account"
            hint={serviceAccount
              ? "Leave it empty to keep the stored one."
              : "The text of its JSON key file."}
          >
            <textarea name="serviceAccount" rows={4} autocomplete="off" required={isNew} />
          </Field>
        )
        : (
          <Field
            label="API key"
            hint={apiKeys?.length
              ? `Leave it empty to keep the ${plural(apiKeys.length, "stored key")}.`
              : "It is stored encrypted, and never shown again. Put commas between several."}
          >
            <input
              name="apiKeys"
              type="password"
              autocomplete="new-password"
              required={isNew && known?.credential === "api-key"}
            />
          </Field>
        )}
      <OtherSettings settings={others} example={EXAMPLE_SETTINGS} />
    </Form>
  );
}

export function TestResult({ test }: { test: Schemas["ProviderTest"] }): VNode {
  const { ok, model, latencyMs, cost, error } = test;
  if (!ok) return <Notice tone="bad">The test call failed. {error}</Notice>;
  return (
    <Notice tone="good">
      {model} answered in {latency(latencyMs)}. Cost: <Cost usd={cost} />.
    </Notice>
  );
}

function Trial({ id, onEdit, onClose }: Closable & { id: string; onEdit(): void }): VNode {
  const { api } = useSession();
  // A test costs money, so unlike a query it is never repeated unasked.
  const test = useAction(async () => setResult(await api.testProvider({ path: { id }, body: {} })));
  const [result, setResult] = useState<Schemas["ProviderTest"]>();
  useEffect(() => void test.run(), []);
  return (
    <>
      <p role="status">It is saved.{test.busy && " Making one small call…"}</p>
      <Failure error={test.error} />
      {result && <TestResult test={result} />}
      <div class="scroll">
        <Models provider={id} />
      </div>
      <div class="row">
        <button type="button" class="primary" onClick={onClose}>Done</button>
        <button type="button" onClick={onEdit}>Edit</button>
        {result?.ok && result.model && (
          <a class="button" href={href("playground", { target: result.model })}>Send a prompt</a>
        )}
      </div>
    </>
  );
}
