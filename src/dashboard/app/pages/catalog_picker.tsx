import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../client.ts";
import { Field } from "../components/forms.tsx";
import { Loaded } from "../components/layout.tsx";
import { plural } from "../format.ts";
import { ONCE, useQuery } from "../hooks/use_query.ts";
import { useSession } from "../session.ts";

export type CatalogProvider = Schemas["CatalogEntry"];

/** A provider of the catalog, or the address of one that is not in it. */
export type Origin = { known: CatalogProvider } | { known?: undefined; url: string };

const MOST_SHOWN = 6;

/** The best matches first; among equals the catalog's order, which starts with the best known. */
function search(providers: readonly CatalogProvider[], typed: string): CatalogProvider[] {
  const simplify = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, "");
  const wanted = simplify(typed);
  function rank({ id, name, aliases }: CatalogProvider): number {
    const names = [id, name, ...aliases].map(simplify);
    if (!names.some((name) => name.includes(wanted))) return 0;
    return 1 + Number(names.some((name) => name.startsWith(wanted))) +
      Number(names.includes(wanted));
  }
  return providers.filter(rank).sort((a, b) => rank(b) - rank(a));
}

function describe({ id, local, freeTier, modelCount }: CatalogProvider): string {
  return [
    id,
    modelCount > 0 && plural(modelCount, "model"),
    local && "local",
    freeTier && "free tier",
  ]
    .filter(Boolean).join(" · ");
}

interface CatalogPickerProps {
  onPick(origin: Origin): void;
  onCancel(): void;
}

export function CatalogPicker({ onPick, onCancel }: CatalogPickerProps): VNode {
  const { api } = useSession();
  const catalog = useQuery(ONCE, [], () => api.getCatalog());
  const [typed, setTyped] = useState("");
  const url = /^(https?:|\S+:\d)|\//i.test(typed.trim()) ? typed.trim() : "";
  const found = url ? [] : search(catalog.data?.providers ?? [], typed);
  const [best] = found;
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (url || best) onPick(best ? { known: best } : { url });
      }}
    >
      <Field label="Search the catalog" hint="Or paste the URL of any compatible server.">
        <input
          type="search"
          autocomplete="off"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </Field>
      <Loaded query={catalog}>
        {({ providers }) =>
          !url && (
            <>
              <ul class="picks" aria-label="Providers in the catalog">
                {found.slice(0, MOST_SHOWN).map((known) => (
                  <li key={known.id}>
                    <button type="button" onClick={() => onPick({ known })}>
                      {known.name} <small>{describe(known)}</small>
                    </button>
                  </li>
                ))}
              </ul>
              <small role="status">
                {found.length} of {plural(providers.length, "provider")} match
                {found.length > MOST_SHOWN && `; the first ${MOST_SHOWN} are shown`}.
              </small>
            </>
          )}
      </Loaded>
      <div class="row">
        <button type="button" class={url ? "primary" : undefined} onClick={() => onPick({ url })}>
          {url ? "Use this URL" : "Give a URL"}
        </button>
        <button type="button" onClick={onCancel}>Cancel</button>
      </div>
    </form>
  );
}
