// A budget may have a call streamed although its caller wants one reply. These put the provider's
// own events together again, so that the reply keeps the fields that we do not know.
import { isObject, type Metadata } from "../core/mod.ts";
import { asObject, listObjects } from "./json.ts";
import { parseInput } from "./messages/reply.ts";

/** Text in these fields is whole in each piece. Any other text is appended. */
const LABELS = new Set(["role", "id", "type", "name", "format", "finish_reason"]);

/** Adds a piece to what came before it. Objects in a list are matched by `index`. */
function append(whole: Metadata, piece: Metadata): void {
  for (const [field, value] of Object.entries(piece)) {
    if (field === "__proto__") continue;
    const before = whole[field];
    if (typeof before === "string" && typeof value === "string") {
      whole[field] = LABELS.has(field) ? before || value : before + value;
    } else if (isObject(before) && isObject(value)) append(before, value);
    else if (Array.isArray(before) && Array.isArray(value)) appendAll(before, value);
    else whole[field] = value ?? before ?? null;
  }
}

function appendAll(list: unknown[], pieces: readonly unknown[]): void {
  for (const piece of pieces) {
    const { index, type } = asObject(piece);
    const earlier = index === undefined
      ? undefined
      : list.findLast((item) =>
        isObject(item) && item.index === index && (item.type === type || !type)
      );
    if (isObject(earlier)) append(earlier, asObject(piece));
    else list.push(piece);
  }
}

export function assembleCompletion(chunks: readonly Metadata[]): Metadata {
  const completion: Metadata = {};
  const choice: Metadata = {};
  for (const { choices, usage, obfuscation: _padding, ...heading } of chunks) {
    Object.assign(completion, heading, usage ? { usage } : undefined);
    const [{ delta, ...rest } = {}] = listObjects(choices);
    append(choice, { ...rest, message: asObject(delta) });
  }
  const message = { content: null, ...asObject(choice.message), role: "assistant" };
  return { ...completion, object: "chat.completion", choices: [{ ...choice, index: 0, message }] };
}

export function assembleMessage(events: readonly Metadata[]): Metadata {
  const message: Metadata = {};
  const blocks = new Map<unknown, Metadata>();
  for (const { type, index, ...event } of events) {
    if (type === "message_start") Object.assign(message, event.message);
    if (type === "content_block_start") blocks.set(index, asObject(event.content_block));
    if (type === "content_block_delta") {
      const { type: _kind, citation, ...piece } = asObject(event.delta);
      append(blocks.get(index) ?? {}, citation ? { citations: [citation] } : piece);
    }
    if (type === "message_delta") {
      const { delta, usage, ...rest } = event;
      Object.assign(message, rest, delta, {
        usage: { ...asObject(message.usage), ...asObject(usage) },
      });
    }
  }
  const content = Array.from(
    blocks.values(),
    ({ partial_json: json, ...block }) =>
      typeof json === "string" && json !== "" ? { ...block, input: parseInput(json) } : block,
  );
  return { ...message, content };
}

/** The last event holds the response, though some servers leave its items out. */
export function assembleResponse(events: readonly Metadata[]): Metadata {
  const response = asObject(events.findLast((event) => event.response)?.response);
  if (listObjects(response.output).length > 0) return response;
  const done = events.filter(({ type }) => type === "response.output_item.done");
  return { ...response, output: done.map(({ item }) => item) };
}
