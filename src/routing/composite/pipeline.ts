import { toUsd } from "../../accounting/mod.ts";
import { type Message, textPart } from "../../core/mod.ts";
import { joinHistory, type Recipe } from "../choosing/mod.ts";
import type { Outcome, RouteContext, RouteRequest } from "../types.ts";
import { asDraft, backstage, isInToolLoop, planBudget, type Stages } from "./stages.ts";

type Pipeline = Extract<Recipe, { kind: "pipeline" }>;

/** Runs the steps in order. The first sees the conversation, and each other the answer before it. */
export async function runPipeline(
  { steps }: Pipeline,
  request: RouteRequest,
  context: RouteContext,
  stages: Stages,
): Promise<Outcome> {
  const last = steps.at(-1);
  if (!last) throw new Error("A pipeline has no steps");
  const earlier = isInToolLoop(request) ? [] : steps.slice(0, -1);
  const budget = await planBudget(last.pool, 1, request, context);
  let input: Pick<RouteRequest, "messages" | "history"> = request;
  let left = budget.usd;
  let cutByBudget: boolean | undefined;
  for (const [index, { pool, prompt }] of earlier.entries()) {
    const draft = instruct(asDraft(request, budget), input, prompt);
    const outcome = await stages.route(
      pool,
      draft,
      backstage(context, left / (earlier.length - index)),
    );
    if (outcome.ending.kind !== "answered") return outcome;
    const { answer } = outcome.ending;
    if (answer.finish === "length") {
      cutByBudget ||= answer.cutByBudget || budget.maxOutputTokens !== undefined;
    }
    left -= toUsd(outcome.spent.cost ?? 0);
    // A step that wrote nothing, as when reasoning used up its cap, must not lose the question.
    if (/\S/.test(answer.text)) {
      input = { messages: [{ role: "user", parts: [textPart(answer.text)] }] };
    }
  }
  // The last step is the one that answers the caller, and so is bound by the caller's instructions.
  if (input !== request) {
    const { messages } = joinHistory(request.messages, request.history);
    input = { messages: [...messages.filter(({ role }) => role === "system"), ...input.messages] };
  }
  const outcome = await stages.route(last.pool, instruct(request, input, last.prompt), context);
  const { ending } = outcome;
  if (cutByBudget === undefined || ending.kind !== "answered" || ending.answer.finish !== "stop") {
    return outcome;
  }
  // An answer built on a cut one is not complete either.
  const answer = { ...ending.answer, finish: "length", cutByBudget } as const;
  return { ...outcome, ending: { kind: "answered", answer } };
}

function instruct(
  request: RouteRequest,
  { messages, history }: Pick<RouteRequest, "messages" | "history">,
  prompt: string | undefined,
): RouteRequest {
  if (!prompt) return { ...request, history, messages };
  // Some chat templates take one system message only.
  const [first, ...rest] = messages;
  const [parts, turns] = first?.role === "system" ? [first.parts, rest] : [[], messages];
  const instruction: Message = { role: "system", parts: [textPart(prompt), ...parts] };
  return { ...request, history, messages: [instruction, ...turns] };
}
