import { Buffer } from "node:buffer";
import { getMimeType } from "hono/utils/mime";
import {
  AgentError,
  type BytesPart,
  type ContentPart,
  isFile,
  type Message,
  type Part,
  textPart,
  type UrlPart,
} from "../../core/mod.ts";
import type { Model } from "../../providers/mod.ts";

const PDF = "application/pdf";
const TEXT_TYPE = /^text\/|^application\/(.+\+)?(json|xml|yaml)$/;
const DATA_URL = /^data:([^,]*?)(;base64)?,/i;

/** The messages as models take them. Refuses a part that no model could read. */
export function readableMessages(messages: readonly Message[]): readonly Message[] {
  return mapFiles(messages, (file) => {
    const part = readable(file);
    if (typeof part === "string") throw new AgentError("unsupported-content", part);
    return part;
  });
}

/** For earlier turns, which cannot be refused: a note takes the place of such a part. */
export function readableOrNoted(messages: readonly Message[]): readonly Message[] {
  return mapFiles(messages, (file) => {
    const part = readable(file);
    return typeof part === "string" ? toNote(file) : part;
  });
}

/** Puts a note in the place of each image or PDF that `model` cannot read. */
export function limitMedia(model: Model, messages: readonly Message[]): readonly Message[] {
  return mapFiles(messages, (file) => model[mediaKind(file)] ? file : toNote(file));
}

/** Of a part that `readableMessages` let through. */
export function mediaKind(file: BytesPart | UrlPart): "images" | "pdfs" {
  return file.mediaType === PDF ? "pdfs" : "images";
}

/** The files among some parts, those in tool results included. */
export function listFiles(parts: readonly Part[]): (BytesPart | UrlPart)[] {
  return parts.flatMap((part) => part.kind === "tool-result" ? part.content : part).filter(isFile);
}

export function holdsFile({ parts }: Message): boolean {
  return parts.some((part) =>
    part.kind === "tool-result" ? part.content.some(isFile) : isFile(part)
  );
}

function mapFiles(
  messages: readonly Message[],
  change: (file: BytesPart | UrlPart) => ContentPart,
): readonly Message[] {
  if (!messages.some(holdsFile)) return messages;
  const changePart = (part: Part): Part => {
    if (part.kind !== "tool-result") return isFile(part) ? change(part) : part;
    return { ...part, content: part.content.map((item) => isFile(item) ? change(item) : item) };
  };
  return messages.map((message) => ({ ...message, parts: message.parts.map(changePart) }));
}

function toNote({ mediaType }: Part): ContentPart {
  return textPart(`[An attachment of type ${mediaType ?? "unknown"} is left out here.]`);
}

/** The part as a model takes it, or why none can. */
function readable(given: BytesPart | UrlPart): ContentPart | string {
  const file = given.kind === "url" ? inlined(given) : given;
  const [path = ""] = file.kind === "url" ? file.url.split(/[?#]/, 1) : [];
  const stated = file.mediaType || getMimeType((file.filename ?? path).toLowerCase()) || "";
  const [typed = ""] = stated.toLowerCase().split(";", 1).map((type) => type.trim());
  const mediaType = typed === "image/jpg" ? "image/jpeg" : typed;
  const isImage = mediaType.startsWith("image/") && mediaType !== "image/svg+xml";
  if (file.kind === "url") {
    return isImage && /^https?:\/\//i.test(file.url)
      ? { ...file, mediaType }
      : "This agent fetches no files: only an image may be given by an http(s) URL. " +
        "Send the file's bytes instead.";
  }
  if (isImage || mediaType === PDF) return { ...file, mediaType };
  if (TEXT_TYPE.test(mediaType) || mediaType === "image/svg+xml") return decoded(file, stated);
  return `A file of ${mediaType ? `type ${mediaType}` : "no stated media type"} cannot be sent ` +
    "to a model. Send text, JSON, an image or a PDF.";
}

function inlined(part: UrlPart): BytesPart | UrlPart {
  const [header, mediaType, isBase64] = DATA_URL.exec(part.url) ?? [];
  if (header === undefined) return part;
  const { url, ...details } = part;
  const data = url.slice(header.length);
  const base64 = isBase64 ? data : decodePercents(data).toString("base64");
  const assumed = isBase64 ? undefined : "text/plain";
  return { ...details, kind: "bytes", base64, mediaType: mediaType || part.mediaType || assumed };
}

/** By the byte, since the escapes may spell any charset, or no text at all. */
function decodePercents(text: string): Buffer {
  const toByte = (_: string, hex: string): string => String.fromCharCode(parseInt(hex, 16));
  const bytes = Buffer.from(text).toString("latin1").replaceAll(/%([\da-f]{2})/gi, toByte);
  return Buffer.from(bytes, "latin1");
}

function decoded({ base64 }: BytesPart, mediaType: string): ContentPart | string {
  const charset = /charset="?([\w-]+)/i.exec(mediaType)?.[1] ?? "utf-8";
  try {
    return textPart(
      new TextDecoder(charset, { fatal: true }).decode(Buffer.from(base64, "base64")),
    );
  } catch {
    return `A text file is not valid ${charset}. Name its charset in the media type.`;
  }
}
