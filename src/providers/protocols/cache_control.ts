// Anthropic's cache marks, which OpenRouter also takes in Chat Completions.
import type { Metadata, Part } from "../../core/mod.ts";
import { listObjects } from "../wire_values.ts";

export function encodeCacheMark(mark: Part["cache"]): Metadata | undefined {
  return mark && { type: "ephemeral", ttl: mark.ttl };
}

function hasMark(item: Metadata): boolean {
  return Boolean(item.cache_control) || listObjects(item.content).some(hasMark);
}

function markEnd(content: unknown): unknown {
  if (!content) return content;
  const blocks = typeof content === "string"
    ? [{ type: "text", text: content }]
    : listObjects(content);
  const last = blocks.findLast(({ type }) => !String(type).endsWith("thinking"));
  return blocks.map((block) =>
    block === last ? { ...block, cache_control: encodeCacheMark({}) } : block
  );
}

/**
 * Marks the end of the system prompt, which conversations share, and the end of this one, where
 * its next turn begins. A body that has marks of its caller's is left alone.
 */
export function markForCaching(body: Metadata): Metadata {
  const messages = listObjects(body.messages);
  const marked = body.cache_control ||
    [body.tools, body.system, messages].some((list) => listObjects(list).some(hasMark));
  if (marked) return body;
  const ends = [messages.find(({ role }) => role === "system"), messages.at(-1)];
  return {
    ...body,
    system: markEnd(body.system),
    messages: messages.map((message) =>
      ends.includes(message) ? { ...message, content: markEnd(message.content) } : message
    ),
  };
}
