/** A JSON object whose values nobody has checked yet. */
export type Metadata = Record<string, unknown>;

interface PartDetails {
  mediaType?: string | undefined;
  filename?: string | undefined;
  metadata?: Metadata | undefined;
}

export type TextPart = PartDetails & { kind: "text"; text: string };
export type DataPart = PartDetails & { kind: "data"; data: unknown };
export type BytesPart = PartDetails & { kind: "bytes"; base64: string };
export type UrlPart = PartDetails & { kind: "url"; url: string };

/** One piece of content, the same whichever dialect carried it. */
export type Part = TextPart | DataPart | BytesPart | UrlPart;

export type Role = "system" | "user" | "assistant";

export interface Message {
  role: Role;
  parts: Part[];
  messageId?: string | undefined;
  metadata?: Metadata | undefined;
  extensions?: string[] | undefined;
  referenceTaskIds?: string[] | undefined;
}

export interface Artifact {
  /** Unique within its task. */
  id: string;
  parts: Part[];
  name?: string | undefined;
  description?: string | undefined;
  metadata?: Metadata | undefined;
}

export function textPart(text: string): TextPart {
  return { kind: "text", text };
}

export function isFile(part: Part): part is BytesPart | UrlPart {
  return part.kind === "bytes" || part.kind === "url";
}

/** The text parts, a line apart. */
export function textOf(parts: readonly Part[]): string {
  const [first] = parts;
  if (parts.length === 1 && first?.kind === "text") return first.text;
  return parts.filter((part) => part.kind === "text").map((part) => part.text).join("\n");
}
