import { AgentError } from "../../core/mod.ts";
import type { Delivery, Started, Subscription, Tasks } from "../../tasks/mod.ts";
import type { AgentCards } from "../card.ts";
import { describeIdempotency } from "../idempotency.ts";
import type { Call, EventStream } from "../method.ts";
import { checkParamsKeys } from "../misplaced_keys.ts";
import type { Webhooks } from "../push/webhooks.ts";
import { skillInput } from "../skill_input.ts";
import type { Send, StreamCodec, TaskView } from "./codec.ts";
import { decodeToolResults, isFunctionResponse } from "./tool_parts.ts";

/** What the standard dialects stand on. */
export interface StandardServices {
  tasks: Tasks;
  webhooks: Webhooks;
  cards: AgentCards;
}

/** A tool loop would otherwise get its whole history back in every round. */
const LOOP_HISTORY_LENGTH = 10;

export function checkSendKeys(params: unknown): void {
  checkParamsKeys(params, "standard");
}

function chooseView({ historyLength, message }: Send): TaskView {
  const inLoop = message.parts.some(isFunctionResponse);
  return { historyLength: historyLength ?? (inLoop ? LOOP_HISTORY_LENGTH : undefined) };
}

/** Answers with the task, or with a bare message. Hanging up leaves the task running. */
export async function send<Result>(
  services: StandardServices,
  codec: Omit<StreamCodec<Result>, "update">,
  request: Send,
  call: Call,
): Promise<Result> {
  const started = await start(services, request, call, request.blocking ? "blocking" : "detached");
  if ("message" in started) return codec.message(started.message, started);
  const { subscription } = started;
  if (!request.blocking) subscription.close();
  const task = request.blocking ? await subscription.settled() : subscription.snapshot;
  return codec.task(task, chooseView(request));
}

export async function stream<Event>(
  services: StandardServices,
  codec: StreamCodec<Event>,
  request: Send,
  call: Call,
): Promise<EventStream<Event>> {
  const started = await start(services, request, call, "stream");
  return "message" in started
    ? { opening: [codec.message(started.message, started)] }
    : follow(codec, started.subscription, chooseView(request));
}

/** The task as it stands, then its updates. */
export function follow<Event>(
  codec: StreamCodec<Event>,
  subscription: Subscription,
  view: TaskView = {},
): EventStream<Event> {
  const { snapshot } = subscription;
  return {
    opening: [codec.task(snapshot, view)],
    rest: { subscription, encode: (update) => [codec.update(update, snapshot)] },
  };
}

async function start(
  { tasks, webhooks }: StandardServices,
  request: Send,
  { caller, baseUrl, holdMemory, idempotencyKey }: Call,
  delivery: Delivery,
): Promise<Started> {
  const { metadata, webhook } = request;
  const [taskId, contextId] = [request.taskId || undefined, request.contextId || undefined];
  const message = decodeToolResults(request.message, taskId !== undefined);
  const { skill = null, ...input } = skillInput(metadata, message.metadata) ?? {};
  if (skill !== null && typeof skill !== "string") {
    throw new AgentError("invalid-params", "Invalid params: metadata.skill: expected a string");
  }
  return await tasks.start({
    caller,
    baseUrl,
    holdMemory,
    skill: skill || undefined,
    messages: [message],
    metadata: input,
    taskId,
    contextId,
    delivery,
    conversational: true,
    // A client may give a repeated message a new messageId.
    idempotency: idempotencyKey === undefined ? undefined : describeIdempotency(
      idempotencyKey,
      [skill, message.role, message.parts, input, taskId, contextId, webhook?.url],
    ),
    alongside: webhook && await webhooks.inline(webhook, taskId, caller),
  });
}
