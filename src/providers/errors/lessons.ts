// What a refusal reveals about a model. A lesson needs the request to have used the thing refused,
// so that the same request can pass once it is learned.
import { ReasoningEffort } from "../../../schemas/turn.ts";
import { findProtocol, findQuirks } from "../quirks.ts";
import type { Call, Model } from "../types.ts";
import { type Cause, LONGEST_TEXT } from "./cause.ts";
import { spellOut } from "./rules.ts";

const REFUSED =
  /unsupported|(not|n't) (be )?(support|allow|permit|enabled|available|accept)|unavailable|unknown|unrecogni[sz]ed|unexpected|forbidden|deprecated|\bonly\b|no such|extra|fixed|must be (one of|set to|exactly|["'`\d])/i;
const CAP = /max(imum)? ?(output |completion |new )?tokens|output tokens|completion tokens/i;
const NOT_THE_CAP =
  /context (length|size|limit)|input (length|tokens)|inputs|prompt|budget|afford/i;
const LEAST_CAP = 256;

/** The largest figure in a complaint about the cap that is lower than the cap. */
function findLowerCap(text: string, sent: number): number | undefined {
  const figures = [...text.matchAll(/(?<![\w.-])(\d{1,3}(?:,\d{3})+|\d+)(?![\w-])( \(exclusive)?/g)]
    .map(([, figure = "", exclusive]) => Number(figure.replaceAll(",", "")) - (exclusive ? 1 : 0))
    .filter((figure) => figure >= LEAST_CAP && figure < sent && !(figure >= 400 && figure < 500));
  return figures.length > 0 ? Math.max(...figures) : undefined;
}

function learnCap(prose: string, text: string, call: Call): Partial<Model> | undefined {
  const { provider, model, prompt } = call;
  const protocol = findProtocol(provider, model);
  if (!CAP.test(text) || NOT_THE_CAP.test(text)) return undefined;
  const sent = prompt.maxOutputTokens ??
    (protocol === "anthropic" ? model.maxOutputTokens ?? Infinity : 0);
  const lower = findLowerCap(prose, Math.min(sent, model.maxOutputTokens ?? Infinity));
  if (lower) return { maxOutputTokens: lower };
  const renamable = protocol === "openai" && sent > 0 && !provider.compatibility?.maxTokensField;
  if (!renamable || !REFUSED.test(text)) return undefined;
  const used = findQuirks(provider, model).maxTokensField ?? "max_tokens";
  return { maxTokensField: used === "max_tokens" ? "max_completion_tokens" : "max_tokens" };
}

/** The words that name a feature, whether this call used it, and the fact if it is refused. */
function listFeatures(call: Call): [RegExp, unknown, Partial<Model>][] {
  const { provider, model, prompt } = call;
  const quirks = findQuirks(provider, model);
  const protocol = findProtocol(provider, model);
  const format = prompt.responseFormat?.type;
  const formats =
    /response ?(format|mime|json)|json (schema|mode|object)|structured output|output config\W+format/i;
  const { structuredOutput = "schema" } = quirks;
  const reasons = prompt.reasoningEffort || prompt.includeReasoning ||
    protocol === "openai-responses";
  return [
    [
      /temperature|top ?p\b/i,
      quirks.sampling !== false && (prompt.temperature ?? prompt.topP) !== undefined,
      { sampling: false },
    ],
    [/\bstop\b/i, quirks.stop !== false && prompt.stop?.length, { stop: false }],
    [/\bseed\b/i, quirks.seed !== false && prompt.seed !== undefined, { seed: false }],
    [
      /(system|developer)\W+(role|instruction|message|prompt)|\brole\b.*\bsystem\b/i,
      quirks.systemRole !== false && prompt.messages.some(({ role }) => role === "system"),
      { systemRole: false },
    ],
    [formats, format === "json_schema" && structuredOutput === "schema", {
      structuredOutput: "json",
    }],
    [formats, format && format !== "text" && structuredOutput !== "none", {
      structuredOutput: "none",
    }],
    [/stream options|include usage/i, quirks.streamOptions !== false && call.onEvents, {
      streamOptions: false,
    }],
    [
      /adaptive|effort|thinking ?level/i,
      reasons && quirks.adaptiveThinking !== false && /anthropic|gemini/.test(protocol),
      { adaptiveThinking: false },
    ],
    [
      /^(?!.*\bvalue).*(reasoning(?! content)|thinking|encrypted content)/i,
      reasons && quirks.efforts?.length !== 0,
      { efforts: [] },
    ],
  ];
}

/** The efforts that a complaint about the one that was asked for offers in its place. */
function listEfforts(text: string, { prompt }: Call): ReasoningEffort[] {
  const offered = /effort.*(?:values|one of|should be|expected)(.*)/i.exec(text)?.[1] ?? "";
  if (!prompt.reasoningEffort) return [];
  return ReasoningEffort.options.filter((effort) =>
    effort !== prompt.reasoningEffort && new RegExp(`\\b${effort}\\b`).test(offered)
  );
}

/** A quoted phrase, unlike a quoted name, may be the caller's, who could so teach us anything. */
function dropQuotedPhrases(prose: string): string {
  return prose.replace(/(?<!\w)(["'`]).*?\1/g, (quoted) => /\s/.test(quoted) ? "" : quoted);
}

/** With its window known, the router lowers the cap or drops turns until the request fits. */
export function findWindow({ messages }: Cause, { model }: Call): Partial<Model> | undefined {
  const stated = /context (?:length|window|size|limit) (?:is|of) (?:only )?([\d,]{4,})/i
    .exec(messages.join(" "))?.[1];
  const contextWindow = Number(stated?.replaceAll(",", ""));
  return contextWindow < (model.contextWindow ?? Infinity) ? { contextWindow } : undefined;
}

export function findLesson(
  { messages, codes, params }: Cause,
  call: Call,
): Partial<Model> | undefined {
  const prose = dropQuotedPhrases(messages.join(" ").slice(0, LONGEST_TEXT));
  const text = spellOut([...params, prose, ...codes.map(({ text }) => text)].join(" "));
  // A complaint about a caller's own schema or tool says nothing of the model.
  if (/invalid schema|\btools?\W+\d|properties\W/i.test(text)) return undefined;
  const cap = learnCap(prose, text, call);
  if (cap) return cap;
  const { provider, model } = call;
  if (/reasoning content.*(missing|must be passed)|missing.*reasoning content/i.test(text)) {
    return findQuirks(provider, model).echoReasoning ? undefined : { echoReasoning: true };
  }
  // OpenAI serves some models, and others' tools together with reasoning, only in its newer API.
  if (/v1\/responses|responses API/i.test(text) && findProtocol(provider, model) === "openai") {
    return { protocol: "openai-responses" };
  }
  const efforts = listEfforts(text, call);
  if (efforts.length > 0) return { efforts };
  if (!REFUSED.test(text)) return undefined;
  return listFeatures(call).find(([name, used]) => used && name.test(text))?.[2];
}
