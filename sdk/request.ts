// The one request shape, and its form in each of the two dialects that carry it.
import type { Params } from "./rpc.ts";
import type { JsonObject, Schemas, SkillChoice } from "./types.ts";

type Part = Schemas["V1Part"];
type ChatMessage = Schemas["OmniIncomingMessage"];
type ChatPart = Schemas["ChatContentPart"];

const FIELDS = /^(prompt|messages|system|files|contextId|taskId|skill|metadata)$/;

/** An image, a PDF or a text file. A URL must be an image's, or a `data:` URL. */
export type FileInput =
  | Blob
  | URL
  /** A string is base64. */
  | { data: Uint8Array | string; mediaType: string; filename?: string | undefined };

/** What is said to a skill. */
export type Prompt =
  & (
    /** Text, or A2A parts. */
    | { prompt: string | Part[]; messages?: never }
    /** A conversation that you keep yourself, as in OpenAI's Chat Completions. */
    | { messages: ChatMessage[]; prompt?: never }
  )
  & {
    /** The system prompt. */
    system?: string | undefined;
    /** Attached to the prompt, or to the last message. */
    files?: readonly FileInput[] | undefined;
    /** Names a conversation that the server keeps. A new name starts one. */
    contextId?: string | undefined;
    /** Answers a task that waits for input. */
    taskId?: string | undefined;
  };

/** What `send`, `stream` and `streamText` take, for the skill `Id`. */
export type SendRequest<Id = string, Input = JsonObject> = Prompt & SkillChoice<Id, Input>;

export function toRequest(request: string | SendRequest): SendRequest {
  if (typeof request === "string") return { prompt: request };
  if ((request.prompt === undefined) !== (request.messages === undefined)) return request;
  throw new TypeError("Give either prompt or messages");
}

/** Whether the request goes on from something that only standard A2A remembers. */
export function continues({ contextId, taskId }: SendRequest): boolean {
  return Boolean(contextId || taskId);
}

/** Pages served over plain HTTP have no `crypto.randomUUID`. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export async function encodeOmniroute(
  request: SendRequest,
): Promise<Params<"omniroute", "message/send">> {
  if (continues(request)) throw new TypeError("contextId and taskId need send or streamText");
  const { prompt, messages, system, files = [], skill } = request;
  const metadata = system ? { ...request.metadata, system } : request.metadata;
  const params = { ...findStrays(request), skill, metadata };
  const said: ChatMessage[] = messages ??
    [{ content: typeof prompt === "string" ? prompt : prompt.map(toChatPart) }];
  if (files.length === 0) return { ...params, messages: said };
  const attached = (await Promise.all(files.map(encodeFile))).map(toChatPart);
  const last = said.at(-1);
  const joins = last && isUser(last);
  const content = joins ? [...listChatParts(last), ...attached] : attached;
  const withFiles = joins ? [...said.slice(0, -1), { ...last, content, parts: undefined }] : [
    ...said,
    { content },
  ];
  return { ...params, messages: withFiles };
}

/** Whether one A2A message can say all of it: instructions, then what the user says. */
export function fitsOneMessage({ messages = [] }: SendRequest): boolean {
  const said = messages.filter((message) => !isSystem(message));
  return said.length <= 1 && said.every((message) => isUser(message) && !message.metadata);
}

export function requireOneMessage(request: SendRequest): void {
  if (fitsOneMessage(request)) return;
  throw new TypeError(
    "With contextId, taskId or run, the server keeps the earlier turns: give only the new message",
  );
}

export async function encodeV1(request: SendRequest): Promise<Params<"v1", "SendMessage">> {
  requireOneMessage(request);
  const { prompt = [], messages = [], files = [], skill, contextId, taskId } = request;
  const instructions = messages.filter(isSystem).flatMap(listChatParts).map(fromChatPart);
  const system = [request.system, ...instructions.map(({ text }) => text)].filter(Boolean);
  const parts = [
    ...typeof prompt === "string" ? [{ text: prompt }] : prompt,
    ...messages.filter(isUser).flatMap(listChatParts).map(fromChatPart),
    ...await Promise.all(files.map(encodeFile)),
  ];
  return {
    ...findStrays(request),
    message: { contextId, taskId, messageId: newId(), role: "ROLE_USER", parts },
    metadata: {
      ...request.metadata,
      ...(system.length > 0 && { system: system.join("\n\n") }),
      ...(skill && { skill }),
    },
  };
}

/** Passed on, so that the server refuses one that was meant for `metadata`, such as a budget. */
function findStrays(request: SendRequest): JsonObject {
  return Object.fromEntries(Object.entries(request).filter(([key]) => !FIELDS.test(key)));
}

function isSystem({ role }: ChatMessage): boolean {
  return /^\s*(system|developer)\s*$/i.test(role ?? "");
}

function isUser({ role }: ChatMessage): boolean {
  return /^\s*user\s*$/i.test(role ?? "user");
}

function listChatParts({ content, parts = [] }: ChatMessage): ChatPart[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return content ?? parts.map(({ text }) => ({ type: "text", text }));
}

async function encodeFile(file: FileInput): Promise<Part> {
  if (file instanceof URL) return linkImage(file.href);
  if ("arrayBuffer" in file) {
    const filename = "name" in file ? String(file.name) : undefined;
    const data = new Uint8Array(await file.arrayBuffer());
    return encodeFile({ data, mediaType: file.type, filename });
  }
  const { data, mediaType, filename } = file;
  return { raw: typeof data === "string" ? data : encodeBase64(data), mediaType, filename };
}

/** Many image URLs have no extension, and providers find the real type when they fetch one. */
function linkImage(url: string): Part {
  const showsType = /^data:|^[^?#]*\.(png|jpe?g|gif|webp|pdf)($|[?#])/i.test(url);
  return { url, mediaType: showsType ? undefined : "image/jpeg" };
}

/** Node 20 has no `Uint8Array.prototype.toBase64`, and browsers no `Buffer`. */
function encodeBase64(bytes: Uint8Array): string {
  const SLICE = 8_192;
  let binary = "";
  for (let at = 0; at < bytes.length; at += SLICE) {
    binary += String.fromCharCode(...bytes.subarray(at, at + SLICE));
  }
  return btoa(binary);
}

function toChatPart({ text, raw, url, data, mediaType, filename }: Part): ChatPart {
  if (url !== undefined) return { type: "image_url", image_url: url };
  if (raw === undefined) return { type: "text", text: text ?? JSON.stringify(data) };
  const file_data = mediaType ? `data:${mediaType};base64,${raw}` : raw;
  return { type: "file", file: { file_data, filename } };
}

function fromChatPart(part: ChatPart): Part {
  switch (part.type) {
    case "image_url": {
      const { image_url: image } = part;
      if (typeof image === "string") return linkImage(image);
      return {
        ...linkImage(image.url),
        ...(image.detail && { metadata: { detail: image.detail } }),
      };
    }
    case "file": {
      const { file_data: data, filename } = part.file;
      return { [data.startsWith("data:") ? "url" : "raw"]: data, filename: filename ?? undefined };
    }
    case "input_audio":
      return { raw: part.input_audio.data, mediaType: `audio/${part.input_audio.format}` };
    case "refusal":
      return { text: part.refusal };
    case "text":
      return { text: part.text };
  }
}
