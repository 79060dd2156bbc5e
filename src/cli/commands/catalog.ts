import { readTextFile } from "../../core/mod.ts";
import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { ClientFlags } from "../flags.ts";
import { counted, describePriceAge, table } from "../format.ts";
import { show } from "../terminal.ts";

export async function list(flags: ClientFlags, search = ""): Promise<void> {
  const catalog = await withManagement(flags, ({ api }) => api.getCatalog());
  const providers = catalog.providers.filter(({ id, name, aliases }) =>
    [id, name, ...aliases].some((text) => text.toLowerCase().includes(search.toLowerCase()))
  );
  await show(flags, { ...catalog, providers }, () => [
    table(
      ["Provider", "Name", "Variables", "Models"],
      providers.map(({ id, name, addressVariables, keyVariables, modelCount }) => [
        id,
        name,
        [...addressVariables, ...keyVariables.slice(0, 1)].join(", "),
        modelCount || "asked for",
      ]),
    ) || "No provider has such a name.",
    `Prices are ${describePriceAge(catalog.prices)}.`,
  ]);
}

/** A file is read here and sent, since the server may be on another machine. */
function describeFeed(source: string | undefined): { url?: string; feed?: string } {
  if (source === undefined) return {};
  if (/^https?:\/\//i.test(source)) return { url: source };
  const feed = readTextFile(source);
  if (feed === undefined) throw new Exit("failed", `The feed ${source} does not exist.`);
  return { feed };
}

export async function update(flags: ClientFlags, source?: string): Promise<void> {
  const body = describeFeed(source);
  const result = await withManagement(flags, ({ api }) => api.updateCatalog({ body }));
  await show(flags, result, () => [
    `Updated ${counted(result.models, "model")} of ${counted(result.providers, "provider")}.`,
  ]);
}
