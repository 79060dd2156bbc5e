import { SmartRoutingInput, SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import { AgentError, type Part, textPart } from "../core/mod.ts";
import type { Routing } from "../routing/mod.ts";
import { defineSkill, type Skill, type SkillRequest } from "./skill.ts";
import type { SkillRouteRequest } from "./skill_router.ts";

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
      routing.check(routeRequestOf(request));
    },

    async run(task, context) {
      const request = routeRequestOf(task);
      request.history = await context.earlierTurns();
      const result = await context.router.route(request, context);
      if ("failed" in result || result.text !== "") return result;
      // An answer can be empty, as when reasoning uses up the cap. Callers still look for one.
      return { artifacts: [{ parts: [textPart("")] }], metadata: result.metadata };
    },
  });
}

function routeRequestOf({ input, messages }: SkillRequest<SmartRoutingInput>): SkillRouteRequest {
  return {
    messages,
    history: undefined,
    model: input.model || undefined,
    combo: input.combo ?? undefined,
    role: input.role ?? undefined,
    budgetUsd: input.budget ?? undefined,
    maxOutputTokens: input.max_tokens ?? undefined,
    temperature: input.temperature ?? undefined,
    topP: input.top_p ?? undefined,
    stop: typeof input.stop === "string" ? [input.stop] : input.stop ?? undefined,
    responseFormat: input.response_format ?? undefined,
  };
}

function isBlank(part: Part): boolean {
  return part.kind === "text" && !/\S/.test(part.text);
}
