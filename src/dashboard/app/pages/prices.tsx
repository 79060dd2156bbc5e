import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Closable, DialogButton, FormDialog } from "../components/dialog.tsx";
import { type Entries, Field } from "../components/forms.tsx";
import { plural } from "../format.ts";
import { ONCE, useQuery } from "../hooks/use_query.ts";
import { useSession } from "../session.ts";

/** How old the catalog's prices are, and the way to newer ones. */
export function Prices(): VNode | null {
  const { api } = useSession();
  const { data, refresh } = useQuery(ONCE, [], () => api.getCatalog());
  const [updated, setUpdated] = useState<string>();
  if (!data) return null;
  const { ageDays, updatedAt } = data.prices;
  return (
    <div class="row">
      <span class="muted" role="status" title={updatedAt}>
        {updated}
        The catalog's prices are {ageDays === 0 ? "from today" : `${plural(ageDays, "day")} old`}.
      </span>
      <DialogButton text="Update prices" look="small" onClosed={refresh}>
        {(close) => <UpdateDialog onUpdated={setUpdated} onClose={close} />}
      </DialogButton>
    </div>
  );
}

function UpdateDialog({ onUpdated, onClose }: Closable & { onUpdated(news: string): void }): VNode {
  const { api } = useSession();
  const [file, setFile] = useState<File>();
  async function update(entries: Entries): Promise<void> {
    const body = file ? { feed: await file.text() } : { url: entries.text("url") };
    const { providers, models } = await api.updateCatalog({ body });
    onUpdated(`Read ${plural(models, "model")} of ${plural(providers, "provider")}. `);
    onClose();
  }
  return (
    <FormDialog title="Update prices" submit="Update" onSubmit={update} onClose={onClose}>
      <p>
        A feed in models.dev's format changes prices, limits and model lists. It never changes where
        a key is sent.
      </p>
      <Field
        label="Feed URL"
        hint="Left empty, the server reads the feed in its config, or else models.dev."
      >
        <input name="url" inputMode="url" autocomplete="off" disabled={file !== undefined} />
      </Field>
      <Field label="Or a file">
        <input
          name="feed"
          type="file"
          accept=".json"
          onChange={({ currentTarget }) => setFile(currentTarget.files?.[0])}
        />
      </Field>
    </FormDialog>
  );
}
