import { SmartRoutingInput, SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import {
  decodeChatMessages,
  decodeChatToolChoice,
  decodeChatTools,
  encodeChatToolCalls,
} from "../chat/mod.ts";
import { AgentError, isToolCall, type Part, textPart } from "../core/mod.ts";
import type { Destination, Routing } from "../routing/mod.ts";
import { reportCost } from "./routing_report.ts";
import { defineSkill, type Skill, type SkillRequest } from "./skill.ts";
import type { SkillRouteRequest } from "./skill_router.ts";
import { checkToolResults, gatherToolResults, resultsMissing } from "./tool_results.ts";

export const PROMPT_MEDIA_TYPES = [
  "text/plain",
  "text/markdown",
  "application/json",
  "image/png",
  "image/jpeg",
  "image/gif",
  "image/webp",
  "application/pdf",
];

export function smartRouting(routing: Routing): Skill<SmartRoutingInput, SmartRoutingOutput> {
  return defineSkill({
    id: "smart-routing",
    name: "Smart Routing",
    description: "Answers a prompt through the best model for it, fails over when a provider " +
      "does, keeps to a budget, and reports what it did and what that cost.",
    tags: ["routing", "providers"],
    examples: ["Write a Python function that merges two sorted lists"],
    inputModes: PROMPT_MEDIA_TYPES,
    input: SmartRoutingInput,
    output: SmartRoutingOutput,

    check(request) {
      if (request.messages.every(({ parts }) => parts.every(isBlank))) {
        throw new AgentError("invalid-params", "Invalid params: messages: the prompt is blank");
      }
      const awaited = checkToolResults(request.messages);
      // A task collects results over several messages. Any other request must bring them all.
      if (awaited.length > 0 && !request.conversational) throw resultsMissing(awaited);
      checkTools(request.input);
      const { input, messages } = request;
      const providerOptions = input.provider_options ?? undefined;
      routing.check({ ...readDestination(input), messages, providerOptions });
    },

    async run(task, context) {
      const request = toRouteRequest(task);
      request.history = gatherToolResults(await context.earlierTurns());
      const result = await context.router.route(request, context);
      const { spent, estimatedUsd } = context.router.spending;
      const metadata = { ...result.metadata, cost_envelope: reportCost(spent, estimatedUsd) };
      if ("failed" in result) return { ...result, metadata };

      const { text, parts } = result;
      const callsTools = parts.some(isToolCall);
      const waits = callsTools && task.conversational;
      // An answer can be empty, as when reasoning uses up the cap. Callers still look for one.
      if (text === "" && (!waits || request.includeReasoning)) context.emit(textPart(""));
      if (waits) return { inputRequired: parts, metadata };
      if (callsTools) metadata.tool_calls = encodeChatToolCalls(parts);
      return { parts, metadata };
    },
  });
}

function readDestination({ model, combo, role }: SmartRoutingInput): Destination {
  return { model: model || undefined, combo: combo ?? undefined, role: role ?? undefined };
}

function toRouteRequest(request: SkillRequest<SmartRoutingInput>): SkillRouteRequest {
  const { input, messages } = request;
  const { system, tools, max_tokens, max_completion_tokens } = input;
  const { model, combo, role } = readDestination(input);
  const instructions = system?.length
    ? decodeChatMessages([{ role: "system", content: system }])
    : [];
  const cap = Math.min(max_tokens ?? Infinity, max_completion_tokens ?? Infinity);
  return {
    messages: [...instructions, ...gatherToolResults(messages)],
    history: undefined,
    model,
    combo,
    role,
    tools: tools?.length ? decodeChatTools(tools) : undefined,
    toolChoice: tools?.length ? chooseTools(request) : undefined,
    parallelToolCalls: input.parallel_tool_calls ?? undefined,
    reasoningEffort: input.reasoning_effort ?? undefined,
    includeReasoning: input.include_reasoning ?? undefined,
    maxOutputTokens: cap === Infinity ? undefined : cap,
    temperature: input.temperature ?? undefined,
    topP: input.top_p ?? undefined,
    seed: input.seed ?? undefined,
    stop: typeof input.stop === "string" ? [input.stop] : input.stop ?? undefined,
    responseFormat: input.response_format ?? undefined,
    providerOptions: input.provider_options ?? undefined,
  };
}

/** A choice that forces a call is not carried into the next round, or the loop would never end. */
function chooseTools(
  { input, newMetadata }: SkillRequest<SmartRoutingInput>,
): SkillRouteRequest["toolChoice"] {
  const { tool_choice: choice } = input;
  return forcesCall(choice) && !newMetadata.tool_choice ? "auto" : decodeChatToolChoice(choice);
}

function forcesCall(choice: SmartRoutingInput["tool_choice"]): boolean {
  return Boolean(choice) && choice !== "auto" && choice !== "none";
}

function checkTools({ tools, tool_choice: choice }: SmartRoutingInput): void {
  const refuse = (why: string): AgentError =>
    new AgentError("invalid-params", `Invalid params: metadata.${why}`);
  const names = new Set<string>();
  for (const { function: { name } } of tools ?? []) {
    if (names.has(name)) throw refuse(`tools: two tools are named ${JSON.stringify(name)}`);
    names.add(name);
  }
  if (!choice || !forcesCall(choice)) return;
  if (typeof choice === "string" ? names.size === 0 : !names.has(choice.function.name)) {
    throw refuse("tool_choice: it asks for a tool that metadata.tools does not have");
  }
}

function isBlank(part: Part): boolean {
  return part.kind === "text" && !/\S/.test(part.text);
}
