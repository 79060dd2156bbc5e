import { isFile, type Message, type Part } from "../../core/mod.ts";

export interface Media {
  mediaType: string;
  filename: string | undefined;
  /** Base64, or else `url` is set. */
  base64?: string;
  url?: string;
}

/** Text, or a file that the protocol has a form for. */
export type Piece = string | Media;

function pieceOf(part: Part): Piece {
  if (part.kind === "text") return part.text;
  if (part.kind === "data") return JSON.stringify(part.data ?? null);
  if (!isFile(part)) return "";
  const { filename, mediaType = "application/octet-stream" } = part;
  return part.kind === "bytes"
    ? { mediaType, filename, base64: part.base64 }
    : { mediaType, filename, url: part.url };
}

/** A message's content as one string when it is all text, which every server takes. */
export function contentOf({ parts }: Message): string | Piece[] {
  const [first] = parts;
  if (parts.length === 1 && first?.kind === "text") return first.text;
  const pieces = parts.map(pieceOf).filter((piece) => piece !== "");
  return pieces.every((piece) => typeof piece === "string") ? pieces.join("\n") : pieces;
}

export function isImage({ mediaType }: Media): boolean {
  return mediaType.startsWith("image/");
}

export interface Turn {
  role: "user" | "assistant";
  content: string | Piece[];
}

/** Parts the system prompt from the turns, for protocols that refuse an empty turn. */
export function splitSystem(messages: readonly Message[]): { system?: string; turns: Turn[] } {
  const instructions: Piece[] = [];
  const turns: Turn[] = [];
  for (const message of messages) {
    const content = contentOf(message);
    if (content === "") continue;
    if (message.role === "system") instructions.push(...[content].flat());
    else turns.push({ role: message.role, content });
  }
  if (turns.length === 0) return { turns: [{ role: "user", content: instructions }] };
  const system = instructions.filter((piece) => typeof piece === "string").join("\n\n");
  return system === "" ? { turns } : { system, turns };
}
