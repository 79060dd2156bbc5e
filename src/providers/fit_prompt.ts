// Fits a prompt to a model that lacks a field for some of it.
import { type Message, type ResponseFormat, textPart } from "../core/mod.ts";
import type { Prompt } from "./prompt.ts";
import { joinText } from "./protocols/content.ts";
import { ADAPTERS } from "./protocols/mod.ts";
import { clampEffort, type Quirks } from "./quirks.ts";
import type { Model, Protocol } from "./types.ts";

const JSON_ONLY = "Answer with one JSON object and nothing else.";
const OPEN_MAP = /"(additional|pattern)Properties":\{"/;

/** The format to send, and what the model must be told in words instead. */
function fitFormat(
  format: ResponseFormat | undefined,
  protocol: Protocol,
  { structuredOutput = "schema" }: Quirks,
): { format: ResponseFormat | undefined; instruction?: string } {
  if (!format || format.type === "text") return { format };
  // Anthropic's protocol has no JSON mode without a schema.
  const jsonMode = structuredOutput !== "none" && protocol !== "anthropic";
  if (format.type === "json_object") {
    return jsonMode ? { format } : { format: undefined, instruction: JSON_ONLY };
  }
  const { schema, description = "" } = format.json_schema;
  // Anthropic enforces only closed objects, which would leave a map with no entries.
  const enforced = protocol !== "anthropic" || !OPEN_MAP.test(JSON.stringify(schema));
  if (structuredOutput === "schema" && enforced) return { format };
  return {
    format: jsonMode ? { type: "json_object" } : undefined,
    instruction: `Answer with nothing but JSON that fits this schema. ${description}\n` +
      JSON.stringify(schema),
  };
}

/** Some chat templates take one system message only, and only at the start. */
function addInstruction(messages: readonly Message[], instruction: string): Message[] {
  const [first, ...rest] = messages;
  return first?.role === "system"
    ? [{ ...first, parts: [...first.parts, textPart(instruction)] }, ...rest]
    : [{ role: "system", parts: [textPart(instruction)] }, ...messages];
}

function moveSystemToUser(messages: readonly Message[]): readonly Message[] {
  const system = joinText(messages.flatMap(({ role, parts }) => role === "system" ? parts : []));
  if (system === "") return messages;
  const turns = messages.filter(({ role }) => role !== "system");
  const [first, ...rest] = turns;
  return first?.role === "user"
    ? [{ ...first, parts: [textPart(system), ...first.parts] }, ...rest]
    : [{ role: "user", parts: [textPart(system)] }, ...turns];
}

/** `messages` is the same array when nothing in it had to change. */
export function fitPrompt(
  prompt: Prompt,
  protocol: Protocol,
  model: Model,
  quirks: Quirks,
): Prompt {
  const { maxStopSequences, hasSeed } = ADAPTERS[protocol];
  const { format, instruction } = fitFormat(prompt.responseFormat, protocol, quirks);
  const messages = instruction ? addInstruction(prompt.messages, instruction) : prompt.messages;
  const sampling = quirks.sampling !== false;
  const stop = quirks.stop === false ? [] : prompt.stop?.slice(0, maxStopSequences);
  const tools = prompt.tools?.length ? prompt.tools : undefined;
  return {
    messages: quirks.systemRole === false ? moveSystemToUser(messages) : messages,
    tools,
    toolChoice: tools && prompt.toolChoice,
    parallelToolCalls: tools && prompt.parallelToolCalls,
    reasoningEffort: clampEffort(prompt.reasoningEffort, quirks.efforts),
    includeReasoning: prompt.includeReasoning && quirks.efforts?.length !== 0,
    maxOutputTokens: prompt.maxOutputTokens &&
      Math.min(prompt.maxOutputTokens, model.maxOutputTokens ?? Infinity),
    temperature: sampling ? prompt.temperature : undefined,
    topP: sampling ? prompt.topP : undefined,
    seed: hasSeed && quirks.seed !== false ? prompt.seed : undefined,
    stop: stop?.length ? stop : undefined,
    responseFormat: format,
  };
}
