import { isFile, type Part } from "../core/mod.ts";
import type { Prompt } from "./prompt.ts";
import { isImage } from "./protocols/content.ts";
import { findProtocol, findQuirks } from "./quirks.ts";
import type { Model, Provider } from "./types.ts";

/** The kinds of file in a prompt, its tool results included. */
interface Files {
  images: boolean;
  pdfs: boolean;
  urls: boolean;
}

/** One request asks about many candidates, and its messages are walked once. */
const surveys = new WeakMap<Prompt["messages"], Files>();

function surveyFiles(messages: Prompt["messages"]): Files {
  const known = surveys.get(messages);
  if (known) return known;
  const found = messages.flatMap(({ parts }) => parts)
    .flatMap((part): Part[] => part.kind === "tool-result" ? part.content : [part]).filter(isFile);
  const files = {
    images: found.some(isImage),
    pdfs: found.some((file) => !isImage(file)),
    urls: found.some(({ kind }) => kind === "url"),
  };
  surveys.set(messages, files);
  return files;
}

/**
 * Why this model cannot honour the prompt, if it cannot. Sampling settings, a seed and a reasoning
 * effort only steer a model among answers that it could give anyway, and rule none out.
 */
export function findUnsupported(
  provider: Provider,
  model: Model,
  { messages, tools, toolChoice, native }: Prompt,
): string | undefined {
  if (tools?.length && model.tools === false) return "it cannot use tools";
  if (native?.untranslatable && native.protocol !== findProtocol(provider, model)) {
    return `its protocol has no ${native.untranslatable}`;
  }
  const quirks = findQuirks(provider, model);
  if (toolChoice === "required" && quirks.requiredToolChoice === false) {
    return "it cannot be required to call a tool";
  }
  if (!model.images && surveyFiles(messages).images) return "it cannot read images";
  if (!model.pdfs && surveyFiles(messages).pdfs) return "it cannot read PDFs";
  if (quirks.fileUrls === false && surveyFiles(messages).urls) {
    return "it cannot read a file from a URL";
  }
}
