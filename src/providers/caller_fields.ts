// Which fields a caller may put in a provider's request body. Vendors add fields all the time, so
// one that we do not know passes, and a name is judged by its words, at any depth and in any
// spelling: `max_tokens`, `maxOutputTokens` and `options.num_predict` all set the cap.
import { AgentError, isObject, type Metadata } from "../core/mod.ts";
import { nonEmpty } from "./wire_values.ts";

const MODEL = "could change which model answers";
const DATA = "could reach data that other callers keep at the provider";
const COST = "could cost more than the budget allows for";
const OURS = "is set by the router, from the request's own fields";

const MOST_OPTION_CHARACTERS = 16_384;
const DEEPEST = 16;

/** Patterns for a name in lower case, with nothing between its words. */
const REFUSED: [RegExp, string][] = [
  [
    /model|fallback|^(route|router|routing|provider|gateway|preset|combo|engine|deployment\w*)$/,
    MODEL,
  ],
  [
    /^(lora|adapter)|^(api(base|key|version)|baseurl|(extra)?headers|extraquery|litellm\w*)$/,
    MODEL,
  ],
  [/^(customllmprovider|userconfig|mockresponse|transforms|proto|prototype|constructor)$/, MODEL],
  [
    /^previous\w*id$|^(conversation|thread|container|assistant|cachedcontent|resumption)(id)?$/,
    DATA,
  ],
  [
    /^(file|vectorstore|collection|document|slot|agent|prompt|cache|workspace|userprofile)ids?$/,
    DATA,
  ],
  [/^(idslot|datasources?|mcpservers|memory|kvtransferparams|billingpolicy)$/, DATA],
  [/^(n|bestof|candidatecount|num(return\w+|generations|beams|completions|choices)|ncmpl)$/, COST],
  [/^max\w*(tokens?|length|len)(tosample)?$|^(n|num)(predict|ctx)$|^mintokens$|^ignoreeos$/, COST],
  [
    /search|grounding|^(plugins|connectors|prediction|audio|(response)?modalities|background)$/,
    COST,
  ],
  [/^(servicetier|speed|priority|inferencegeo|compaction|numretries)$/, COST],
];

/** Values with which a refused field changes nothing. */
const HARMLESS: [RegExp, unknown[]][] = [
  [/^(n|bestof|candidatecount)$/, [1]],
  [/^servicetier$/, ["auto", "default", "standard_only", "flex"]],
  [/^speed$/, ["standard"]],
  [/modalities$/, ["text", "TEXT"]],
];

/** What the request's own fields say, which is measured and checked. */
const OWN_FIELDS =
  /^(messages|input|contents|prompt|suffix|documents|system|systeminstruction|instructions|tools|functions|stream|streamoptions|store|chattemplate|cachecontrol|betas|anthropicbeta)$/;
/** The caller chooses the names inside these. */
const FREE_FORM = /^(metadata|labels|logitbias|clientmetadata)$|schema$|^guidedjson$/;
/** The fields of a native body that its front has read, and that hold the caller's own content. */
const READ_BY_FRONTS =
  /^(model|max(completion|output)?tokens|messages|input|system|instructions|tools|toolchoice|functions|responseformat|text)$/;
/** Tools that run at the provider, which bills for them apart and may hold others' files. */
const HOSTED_TOOL =
  /^(web_|code_(interpreter|execution)|image_generation|mcp|advisor|retrieval|openrouter:|builtin_|url_context|document_library|connector)|(?<!tool_)search/;

function normalize(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

function refuse(path: string, reason: string): never {
  throw new AgentError("invalid-params", `${path} ${reason}, so it is not accepted`, {
    data: { field: path },
  });
}

function isHarmless(name: string, value: unknown): boolean {
  if (value === null || value === false) return true;
  const allowed = HARMLESS.find(([pattern]) => pattern.test(name))?.[1] ?? [];
  return [value].flat().every((item) => allowed.includes(item));
}

function checkField(field: string, value: unknown, path: string, depth: number): void {
  // Some servers read "a.b" as a nested field.
  for (const name of new Set([field, ...field.split(".")].map(normalize))) {
    const reason = REFUSED.find(([pattern]) => pattern.test(name))?.[1];
    if (reason && !isHarmless(name, value)) refuse(path, reason);
  }
  // Compacting a conversation is one more call to the model, which the cap does not bound.
  if (field === "type" && nonEmpty(value)?.startsWith("compact")) refuse(path, COST);
  if (!FREE_FORM.test(normalize(field))) checkValue(value, path, depth + 1);
}

function checkValue(value: unknown, path: string, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > DEEPEST) refuse(path, "is nested too deeply");
  for (const [field, inner] of Object.entries(value)) {
    checkField(field, inner, `${path}.${field}`, depth);
  }
}

function checkOwnFields(fields: Metadata, path: string): void {
  for (const [field, value] of Object.entries(fields)) {
    const name = normalize(field);
    if (OWN_FIELDS.test(name)) refuse(`${path}.${field}`, OURS);
    // Proxies lift these objects' fields into the body.
    if (/^(extra\w*|google|options)$/.test(name) && isObject(value)) {
      checkOwnFields(value, `${path}.${field}`);
    }
  }
}

/** Checks a request's `provider_options`. Throws an `AgentError` that names the field. */
export function checkProviderOptions(options: Readonly<Record<string, Metadata>> = {}): void {
  for (const [provider, fields] of Object.entries(options)) {
    const path = `provider_options.${provider}`;
    checkValue(fields, path, 0);
    checkOwnFields(fields, path);
    if (JSON.stringify(fields).length > MOST_OPTION_CHARACTERS) {
      refuse(path, `is longer than ${MOST_OPTION_CHARACTERS} characters`);
    }
  }
}

/** Looks through messages, their blocks and their tool results for what is stored at the provider. */
function checkContent(content: unknown, path: string, depth: number): void {
  if (depth > DEEPEST) refuse(path, "is nested too deeply");
  if (Array.isArray(content)) {
    return content.forEach((item, index) => checkContent(item, `${path}.${index}`, depth + 1));
  }
  if (!isObject(content)) return;
  if (content.file_id) refuse(`${path}.file_id`, DATA);
  if (content.type === "item_reference") refuse(path, DATA);
  if (content.tools) checkTools(content.tools, `${path}.tools`, depth + 1);
  for (const field of ["content", "output", "source", "file"]) {
    if (typeof content[field] === "object") {
      checkContent(content[field], `${path}.${field}`, depth + 1);
    }
  }
}

/** Tools may also be declared inside a namespace, or among the items of a conversation. */
function checkTools(tools: unknown, path: string, depth: number): void {
  if (depth > DEEPEST) refuse(path, "is nested too deeply");
  [tools].flat().forEach((tool, index) => {
    if (!isObject(tool)) return;
    const type = String(tool.type);
    if (HOSTED_TOOL.test(type.toLowerCase()) || tool.environment) {
      refuse(`${path}.${index}`, `(${type}) runs at the provider and ${COST}`);
    }
    if (tool.tools) checkTools(tool.tools, `${path}.${index}.tools`, depth + 1);
  });
}

/** Checks a body that may pass through to a provider. Throws an `AgentError` that names the field. */
export function checkNativeBody(body: Metadata): void {
  for (const [field, value] of Object.entries(body)) {
    const name = normalize(field);
    // A front reads only the usual spelling, but a server may take `Model` or `maxTokens` too.
    const usual = /^[a-z]+(_[a-z]+)*$/.test(field) && !/^max[a-z]/.test(field);
    if (READ_BY_FRONTS.test(name) && !usual) refuse(field, OURS);
    if (/^(prompt|suffix|documents|chattemplate)$/.test(name) && value) refuse(field, COST);
    if (!READ_BY_FRONTS.test(name)) checkField(field, value, field, 0);
  }
  for (const field of ["messages", "input", "system"]) checkContent(body[field], field, 0);
  checkTools(body.tools, "tools", 0);
}
