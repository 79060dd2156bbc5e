import { Buffer } from "node:buffer";
import { type BytesPart, once, type Part, type Tool, type UrlPart } from "../core/mod.ts";
import type { NativeRequest, Prompt } from "../providers/mod.ts";
import { measureContent } from "./native_size.ts";
import { boundTokens } from "./token_bound.ts";
import { type Care, countBytes, countChars, estimateTokens } from "./token_estimate.ts";
import type { PromptSize } from "./types.ts";

/** In a text this short, the rule of thumb is off by too few tokens to change a choice. */
const SHORT_BYTES: Record<Care, number> = { quick: 2_048, close: 512 };
const BYTES_PER_TOKEN = 4;
/** Chance does not even out in a short text, so its bound gets this much more. */
const SLACK_TOKENS = 128;

/** The fields of a signature that a provider decrypts, and does not read as they stand. */
const ENCRYPTED = /signature|encrypted|redacted|^data$/i;

/** Tokens that are billed beside the text. */
interface Allowance {
  likely: number;
  most: number;
}

const MESSAGE_FRAMING: Allowance = { likely: 4, most: 8 };
/** The line break that joins parts. */
const PART_FRAMING: Allowance = { likely: 0, most: 1 };
const TOOL_FRAMING: Allowance = { likely: 12, most: 48 };
/** What a provider tells the model about calling tools. */
const TOOL_INSTRUCTIONS: Allowance = { likely: 0, most: 800 };
const IMAGE: Allowance = { likely: 1_000, most: 8_000 };
// Its length cannot be known here, so it may fill any context window.
const LINKED_DOCUMENT: Allowance = { likely: 3_000, most: 2_000_000 };

/** Gathers what a provider will count. */
class Tally {
  readonly texts: string[] = [];
  /** Files and signatures, which are allowed for by their kind and not by their text. */
  readonly opaque: unknown[] = [];
  /** Plain text in signatures, which only the bound counts. */
  readonly signedTexts: string[] = [];
  links = 0;
  likely = 0;
  most = 0;
  cachedForAnHour = false;

  allow({ likely, most }: Allowance): void {
    this.likely += likely;
    this.most += most;
  }

  addTools(tools: readonly Tool[]): void {
    this.allow(TOOL_INSTRUCTIONS);
    for (const { name, description = "", parameters, cache } of tools) {
      this.allow(TOOL_FRAMING);
      this.texts.push(name, description, JSON.stringify(parameters ?? {}));
      this.cachedForAnHour ||= cache?.ttl === "1h";
    }
  }

  addPart(part: Part): void {
    this.allow(PART_FRAMING);
    this.cachedForAnHour ||= part.cache?.ttl === "1h";
    if ("signature" in part) this.#addSigned(part.signature?.data, "");
    switch (part.kind) {
      case "text":
      case "reasoning":
        return void this.texts.push(part.text);
      case "data":
        return void this.texts.push(JSON.stringify(part.data ?? null));
      case "tool-call":
        this.allow(TOOL_FRAMING);
        return void this.texts.push(part.id, part.name, part.arguments);
      case "tool-result":
        this.allow(TOOL_FRAMING);
        return part.content.forEach((inner) => this.addPart(inner));
      default:
        if (part.kind === "url") this.links++;
        this.opaque.push(part.kind === "url" ? part.url : part.base64);
        return this.allow(measureFile(part));
    }
  }

  /** A signature may hold the whole reasoning, plain or encrypted, and is billed when it comes back. */
  #addSigned(value: unknown, field: string): void {
    if (typeof value === "object" && value !== null) {
      for (const [name, inner] of Object.entries(value)) this.#addSigned(inner, name);
    } else if (typeof value === "string") {
      this.opaque.push(value);
      if (ENCRYPTED.test(field)) this.most += Math.ceil(value.length / 3);
      else this.signedTexts.push(value);
    }
  }

  /** Bounds what the body holds beyond all that has been added. */
  boundRest({ body, untranslatable }: NativeRequest): number {
    const { bytes, links } = measureContent(body);
    if (untranslatable && links > this.links) return LINKED_DOCUMENT.most;
    return Math.max(0, bytes - countBytes(this.texts) - measureContent(this.opaque).bytes);
  }
}

/** The size of a prompt, or of a stretch of one. It reads only samples of a long text. */
export function measurePrompt(
  { messages, tools = [], responseFormat, providerOptions, native }: Prompt,
  care: Care = "quick",
): PromptSize {
  const tally = new Tally();
  if (tools.length > 0) tally.addTools(tools);
  if (responseFormat?.type === "json_schema") {
    tally.addPart({ kind: "data", data: responseFormat.json_schema });
  }
  // A provider may put any of them in the prompt.
  if (providerOptions) tally.most += countBytes([JSON.stringify(providerOptions)]);
  for (const { parts } of messages) {
    tally.allow(MESSAGE_FRAMING);
    for (const part of parts) tally.addPart(part);
  }
  const { texts, likely, most, cachedForAnHour } = tally;
  const textTokens = estimateTexts(texts, care);
  return {
    estimatedTokens: likely + textTokens,
    maxTokens: once(() =>
      most + Math.max(textTokens, boundTexts([...texts, ...tally.signedTexts])) +
      (native ? tally.boundRest(native) : 0)
    ),
    hasTools: tools.length > 0,
    cachedForAnHour,
  };
}

/** The size of the stretches together. */
export function addSizes(sizes: readonly PromptSize[]): PromptSize {
  return {
    estimatedTokens: sizes.reduce((sum, size) => sum + size.estimatedTokens, 0),
    maxTokens: () => sizes.reduce((sum, size) => sum + size.maxTokens(), 0),
    hasTools: sizes.some((size) => size.hasTools),
    cachedForAnHour: sizes.some((size) => size.cachedForAnHour),
  };
}

function estimateTexts(texts: readonly string[], care: Care): number {
  const bytes = countChars(texts) <= SHORT_BYTES[care] ? countBytes(texts) : Infinity;
  if (bytes <= SHORT_BYTES[care]) return Math.ceil(bytes / BYTES_PER_TOKEN);
  return estimateTokens(texts, care);
}

function boundTexts(texts: readonly string[]): number {
  const bytes = countBytes(texts);
  if (bytes <= SLACK_TOKENS) return bytes;
  return Math.min(bytes, texts.reduce((sum, text) => sum + boundTokens(text), SLACK_TOKENS));
}

function measureFile(part: BytesPart | UrlPart): Allowance {
  const mediaType = part.mediaType?.trim().toLowerCase() ?? "";
  if (mediaType.startsWith("image/")) return IMAGE;
  if (part.kind === "url") return LINKED_DOCUMENT;
  const bytes = Buffer.byteLength(part.base64, "base64");
  if (!mediaType.startsWith("application/pdf")) {
    return { likely: Math.ceil(bytes / BYTES_PER_TOKEN), most: bytes };
  }
  // A PDF is billed by its pages, as text and as images. It may be mostly fonts, or compressed.
  return { likely: IMAGE.likely + Math.ceil(bytes / 100), most: IMAGE.most + 4 * bytes };
}
