import { Buffer } from "node:buffer";
import { DEFAULT_PAGE_SIZE, type V1ListQuery, type V1TaskPage } from "../../../schemas/rpc/v1.ts";
import { AgentError, type Caller } from "../../core/mod.ts";
import { type Task, TASK_STATES, type TaskQuery, type Tasks } from "../../tasks/mod.ts";
import type { Webhook } from "../push/webhook.ts";
import { encodeTask, STATES } from "./codec.ts";

export async function listTasks(
  tasks: Tasks,
  query: V1ListQuery,
  caller: Caller,
): Promise<V1TaskPage> {
  const { status = "TASK_STATE_UNSPECIFIED", pageSize = DEFAULT_PAGE_SIZE } = query;
  const { statusTimestampAfter: since, pageToken, historyLength } = query;
  const after = pageToken ? decodePageToken(pageToken) : undefined;
  const states = status === "TASK_STATE_UNSPECIFIED"
    ? undefined
    : TASK_STATES.filter((state) => STATES[state] === status);
  // No task here ever asks for authorization.
  if (states?.length === 0) return { tasks: [], nextPageToken: "", pageSize, totalSize: 0 };
  const page = await tasks.list({
    order: "updated",
    limit: pageSize,
    after,
    states,
    contextId: query.contextId || undefined,
    updatedSince: since === undefined ? undefined : Date.parse(since),
  }, caller);
  const last = page.tasks.at(-1);
  const view = { historyLength, withoutArtifacts: !query.includeArtifacts };
  return {
    tasks: page.tasks.map((task) => encodeTask(task, view)),
    nextPageToken: page.hasMore && last ? tokenAfter(last) : "",
    pageSize,
    totalSize: page.total,
  };
}

/** A token is the id of the first webhook of its page. */
export function pageOfWebhooks(
  all: readonly Webhook[],
  pageSize: number | undefined,
  pageToken: string | undefined,
): { webhooks: Webhook[]; nextPageToken: string } {
  const start = pageToken ? all.findIndex(({ id }) => id === pageToken) : 0;
  if (start === -1) throw badToken();
  const end = start + (pageSize || all.length);
  return { webhooks: all.slice(start, end), nextPageToken: all[end]?.id ?? "" };
}

/** A place in the order, not an offset, so that it holds after the task changes or expires. */
function tokenAfter({ status, id }: Task): string {
  return Buffer.from(`${status.at}/${id}`).toString("base64url");
}

function decodePageToken(token: string): TaskQuery["after"] {
  const [, at, id] = /^(\d{1,15})\/([^\0]+)$/.exec(Buffer.from(token, "base64url").toString()) ??
    [];
  if (id === undefined) throw badToken();
  return { updatedAt: Number(at), id };
}

function badToken(): AgentError {
  const message = "Invalid params: params.pageToken: expected the nextPageToken of an earlier page";
  return new AgentError("invalid-params", message);
}
