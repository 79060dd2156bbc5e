import { getMimeType } from "hono/utils/mime";
import type {
  ChatContentPart,
  ChatMessage,
  ChatTool,
  ChatToolCall,
  ChatToolChoice,
} from "../../schemas/chat.ts";
import type { ContentPart, Message, Part, Tool } from "../core/mod.ts";
import { unpackSignatures } from "./signatures.ts";

type Cacheable = Pick<ChatMessage, "cache_control">;

/** The results of one round of calls become one user message. */
export function decodeChatMessages(messages: readonly ChatMessage[]): Message[] {
  const decoded: Message[] = [];
  let results: Part[] | undefined;
  for (const message of messages) {
    const { role, name } = message;
    if (role === "tool") {
      if (!results) decoded.push({ role: "user", parts: results = [] });
      results.push(decodeResult(message));
      continue;
    }
    results = undefined;
    const parts = role === "assistant" ? decodeAssistant(message) : decodeContent(message);
    const last = parts.at(-1);
    if (last) markForCache(last, message);
    decoded.push({
      role: role === "developer" ? "system" : role,
      parts,
      metadata: name ? { name } : undefined,
    });
  }
  return decoded;
}

export function decodeChatTools(tools: readonly ChatTool[]): Tool[] {
  return tools.map((tool) => {
    const { name, description, parameters, strict } = tool.function;
    return markForCache<Tool>({
      name,
      description: description ?? undefined,
      parameters: parameters ?? undefined,
      strict: strict ?? undefined,
    }, tool);
  });
}

export function decodeChatToolChoice(
  choice: ChatToolChoice | null | undefined,
): "auto" | "none" | "required" | { name: string } | undefined {
  return typeof choice === "string" ? choice : choice?.function;
}

function decodeResult(message: ChatMessage): Part {
  const content = decodeContent(message);
  const { tool_call_id: id, name } = message;
  // Providers take a cache mark on the result, and not on a piece of it.
  const cache = content.findLast((part) => part.cache)?.cache;
  for (const part of content) if (part.cache) part.cache = undefined;
  return markForCache<Part>(
    { kind: "tool-result", id: id ?? "", name: name ?? undefined, content, cache },
    message,
  );
}

/** In the order that providers want: reasoning, text, calls. */
function decodeAssistant(message: ChatMessage): Part[] {
  const said: Part[] = message.content ? decodeContent(message) : [];
  if (message.refusal) said.push({ kind: "text", text: message.refusal });
  const calls = (message.tool_calls ?? []).flatMap(decodeCall);
  const thought = calls.splice(0, calls.findIndex(({ kind }) => kind === "tool-call"));
  if (message.reasoning_content && thought.length === 0) {
    thought.push({ kind: "reasoning", text: message.reasoning_content });
  }
  return [...thought, ...said, ...calls];
}

/** The call, after the reasoning that it carries. */
function decodeCall(call: ChatToolCall): Part[] {
  const { signature, reasoning = [] } = unpackSignatures(call) ?? {};
  return [
    ...reasoning.map((thought): Part => ({ kind: "reasoning", ...thought })),
    markForCache<Part>({ kind: "tool-call", id: call.id, ...call.function, signature }, call),
  ];
}

function decodeContent({ content }: ChatMessage): ContentPart[] {
  if (typeof content === "string") return [{ kind: "text", text: content }];
  return (content ?? []).map((part) => markForCache(decodeChatPart(part), part));
}

export function decodeChatPart(part: ChatContentPart): ContentPart {
  switch (part.type) {
    case "text":
      return { kind: "text", text: part.text };
    case "refusal":
      return { kind: "text", text: part.refusal };
    case "image_url": {
      const { url, detail } = typeof part.image_url === "string"
        ? { url: part.image_url }
        : part.image_url;
      const metadata = detail ? { detail } : undefined;
      return { kind: "url", url, mediaType: guessImageType(url), metadata };
    }
    case "file": {
      const { file_data: data, filename } = part.file;
      return data.startsWith("data:")
        ? { kind: "url", url: data, filename: filename ?? undefined }
        : { kind: "bytes", base64: data, filename: filename ?? undefined };
    }
    case "input_audio": {
      const { data, format } = part.input_audio;
      return { kind: "bytes", base64: data, mediaType: `audio/${format}` };
    }
  }
}

/** A `data:` URL states its type. Many links do not, and the provider then sees for itself. */
function guessImageType(url: string): string | undefined {
  if (url.startsWith("data:")) return undefined;
  const guess = getMimeType(URL.parse(url)?.pathname.toLowerCase() ?? "");
  return guess?.startsWith("image/") ? guess : "image/jpeg";
}

function markForCache<Marked extends Pick<Part, "cache">>(
  marked: Marked,
  { cache_control }: Cacheable,
): Marked {
  if (cache_control) marked.cache = { ttl: cache_control.ttl };
  return marked;
}
