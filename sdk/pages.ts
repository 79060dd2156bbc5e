import type { Api, ApiRequest, ApiResult } from "./rest.ts";
import type { DialectClient, Params } from "./rpc.ts";
import type { CallOptions } from "./transport.ts";
import type { Schemas } from "./types.ts";

type List<Filter, Item> = (filter?: Filter, options?: CallOptions) => AsyncGenerator<Item, void>;

/** Lists that fetch page after page as they are read. `limit` or `pageSize` sizes the pages. */
export interface Pages {
  /** Tasks, newest first. */
  tasks: List<ApiRequest<"listTasks">["query"], ApiResult<"listTasks">["tasks"][number]>;
  /** The caller's own tasks through A2A 1.0, which a plain API key may always use. */
  v1Tasks: List<Params<"v1", "ListTasks">, Schemas["V1Task"]>;
  /** Routing decisions, newest first. */
  decisions: List<ApiRequest<"listRoutingDecisions">["query"], Schemas["RoutingDecision"]>;
  /** The ledger's provider calls, newest first. */
  attempts: List<ApiRequest<"listAttempts">["query"], Schemas["LedgerEntry"]>;
}

async function* byOffset<Item extends { id: string }>(
  start: number | null | undefined,
  fetchPage: (offset: number) => Promise<[items: Item[], total: number]>,
): AsyncGenerator<Item, void> {
  // Whatever is added meanwhile pushes items of one page onto the next.
  const seen = new Set<string>();
  for (let offset = start ?? 0;;) {
    const [items, total] = await fetchPage(offset);
    yield* items.filter(({ id }) => !seen.has(id) && seen.add(id));
    offset += items.length;
    if (items.length === 0 || offset >= total) return;
  }
}

async function* byCursor<Item>(
  fetchPage: (cursor: string | undefined) => Promise<[items: Item[], next: string | null]>,
): AsyncGenerator<Item, void> {
  let cursor: string | undefined;
  do {
    const [items, next] = await fetchPage(cursor);
    yield* items;
    cursor = next ?? undefined;
  } while (cursor);
}

export function createPages(api: Api, v1: DialectClient<"v1">): Pages {
  return {
    tasks: (query, options) =>
      byOffset(query?.offset, async (offset) => {
        const page = await api.listTasks({ ...options, query: { ...query, offset } });
        return [page.tasks, page.total];
      }),
    decisions: (query, options) =>
      byOffset(query?.offset, async (offset) => {
        const page = await api.listRoutingDecisions({ ...options, query: { ...query, offset } });
        return [page.decisions, page.total];
      }),
    attempts: (query, options) =>
      byCursor(async (cursor = query?.cursor) => {
        const page = await api.listAttempts({ ...options, query: { ...query, cursor } });
        return [page.attempts, page.nextCursor];
      }),
    v1Tasks: (params, options) =>
      byCursor(async (pageToken = params?.pageToken) => {
        const page = await v1.call("ListTasks", { ...params, pageToken }, options);
        return [page.tasks, page.nextPageToken];
      }),
  };
}
