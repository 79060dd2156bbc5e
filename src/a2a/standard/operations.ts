import { AgentError } from "../../core/mod.ts";
import type { Started, Subscription, Tasks } from "../../tasks/mod.ts";
import type { AgentCards } from "../card.ts";
import type { Call, EventStream } from "../method.ts";
import type { Webhooks } from "../push/webhooks.ts";
import { skillInput } from "../skill_input.ts";
import type { Send, StreamCodec, TaskView } from "./codec.ts";

/** What the standard dialects stand on. */
export interface StandardServices {
  tasks: Tasks;
  webhooks: Webhooks;
  cards: AgentCards;
}

/** Answers with the task, or with a bare message. Hanging up leaves the task running. */
export async function send<Result>(
  services: StandardServices,
  codec: Omit<StreamCodec<Result>, "update">,
  request: Send,
  call: Call,
): Promise<Result> {
  const started = await start(services, request, call, !request.blocking);
  if ("message" in started) return codec.message(started.message, started);
  const { subscription } = started;
  if (!request.blocking) subscription.close();
  const task = request.blocking ? await subscription.settled() : subscription.snapshot;
  return codec.task(task, request);
}

export async function stream<Event>(
  services: StandardServices,
  codec: StreamCodec<Event>,
  request: Send,
  call: Call,
): Promise<EventStream<Event>> {
  const started = await start(services, request, call, true);
  return "message" in started
    ? { opening: [codec.message(started.message, started)] }
    : follow(codec, started.subscription, request);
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
  { caller, baseUrl, holdMemory }: Call,
  streaming: boolean,
): Promise<Started> {
  const { message, metadata, webhook } = request;
  const { skill = null, ...input } = skillInput(metadata, message.metadata) ?? {};
  if (skill !== null && typeof skill !== "string") {
    throw new AgentError("invalid-params", "Invalid params: metadata.skill: expected a string");
  }
  const taskId = request.taskId || undefined;
  return await tasks.start({
    caller,
    baseUrl,
    holdMemory,
    skill: skill || undefined,
    messages: [message],
    metadata: input,
    taskId,
    contextId: request.contextId || undefined,
    streaming,
    retractable: true,
    conversational: true,
    alongside: webhook && await webhooks.inline(webhook, taskId, caller),
  });
}
