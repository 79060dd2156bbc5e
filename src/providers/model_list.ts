import type { Environment } from "../core/mod.ts";
import type { ModelFacts } from "./catalog/mod.ts";
import { type ListRow, readListedModel } from "./listed_model.ts";
import { requestHeaders } from "./protocols/mod.ts";
import { Transport } from "./transport.ts";
import type { Provider } from "./types.ts";

const MOST_PAGES = 100;
const MOST_MODELS = 10_000;

/** Its fields are unchecked. */
interface Page {
  data?: unknown;
  models?: unknown;
  has_more?: unknown;
  last_id?: unknown;
  nextPageToken?: unknown;
}

/** Asks a server for its chat models, page by page. Rejects when it does not give a whole list. */
export async function listModels(
  provider: Provider,
  signal: AbortSignal,
  env?: Environment,
): Promise<ModelFacts[]> {
  const url = new URL(provider.baseUrl);
  url.pathname = url.pathname.replace(/\/?$/, "/models");
  const headers = requestHeaders(provider, provider.connections[0]?.apiKey);
  const transport = new Transport(env);
  const models = new Map<string, ModelFacts>();
  const asked = new Set<string>();
  try {
    // A server that ignores the cursor gives the same one again, which ends the list.
    while (!asked.has(url.search)) {
      asked.add(url.search);
      const response = await transport.fetch(url, { method: "GET", headers, signal });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const page: Page | null = await response.json();
      const rows = readRows(page);
      for (const row of rows) {
        const model = readListedModel(row, provider.vendor);
        if (model) models.set(model.id, model);
      }
      if (asked.size > MOST_PAGES || models.size > MOST_MODELS) {
        throw new Error(`Its list has over ${MOST_PAGES} pages or ${MOST_MODELS} models`);
      }
      for (const [name, cursor] of Object.entries(findCursor(page, rows, provider))) {
        if (typeof cursor === "string" && cursor !== "") url.searchParams.set(name, cursor);
      }
    }
  } finally {
    await transport.close();
  }
  return [...models.values()];
}

function readRows(page: Page | null): ListRow[] {
  const rows = [page, page?.data, page?.models].find(Array.isArray) ?? [];
  return rows.map((row) => typeof row === "string" ? { id: row } : row ?? {});
}

/** The query that asks for the page after this one. */
function findCursor(page: Page | null, rows: ListRow[], { protocol }: Provider): object {
  if (page?.has_more !== true) return { pageToken: page?.nextPageToken };
  const last = page.last_id ?? rows.at(-1)?.id;
  // Servers of OpenAI's protocol that have pages copy either its name for this or Anthropic's.
  return protocol === "anthropic" ? { after_id: last } : { after: last, after_id: last };
}
