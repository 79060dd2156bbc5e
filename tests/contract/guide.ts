import { GUIDE_CALLS } from "../../schemas/examples/guide_calls.ts";
import { applyGuideCall, listCalls } from "../../src/http/openapi/page/calls.ts";

/** The guide's calls by name, and every other call of the reference by its operation's id. */
export async function readCalls(server) {
  const document = (await server.get("/docs/reference.json")).body;
  const calls = new Map(listCalls(document).map((call) => [call.operation.operationId, call]));
  const guide = Object.entries(GUIDE_CALLS)
    .map(([name, wanted]) => [name, applyGuideCall(calls.get(wanted.operationId), wanted)]);
  return { document, calls, guide: new Map(guide) };
}

/** What `TASK_ID` and `CALL_ID` stand for after a reply in which the model calls a tool. */
export function findToolCall({ task }) {
  const id = task?.status.message?.parts[0].data?.id;
  return id && { TASK_ID: task.id, CALL_ID: id };
}

export const fillIds = (text, ids) =>
  text.replaceAll(/\b[A-Z]+_ID\b/g, (name) => ids[name] ?? name);
