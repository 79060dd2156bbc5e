import {
  OMNIROUTE_METHODS as METHODS,
  type OmniSendParams,
  type OmniStreamEvent,
  OmniTaskRef,
} from "../../../schemas/rpc/omniroute.ts";
import { AgentError, type Part } from "../../core/mod.ts";
import {
  type Delivery,
  isActive,
  isFinal,
  type Subscription,
  type Task,
  type TaskEvent,
  type Tasks,
} from "../../tasks/mod.ts";
import { ERROR_TABLE } from "../error_table.ts";
import { describeIdempotency } from "../idempotency.ts";
import { byName, type Call, type Dialect, type EventStream, streaming, unary } from "../method.ts";
import { checkParamsKeys, misplaced } from "../misplaced_keys.ts";
import { skillInput } from "../skill_input.ts";
import {
  decodeMessages,
  encodeArtifacts,
  encodeParts,
  encodeRef,
  encodeResult,
  encodeState,
  encodeTask,
  explainStatus,
  joinReasoning,
} from "./codec.ts";

export function omnirouteDialect(tasks: Tasks): Dialect {
  async function start(
    params: OmniSendParams,
    { caller, baseUrl, holdMemory, idempotencyKey }: Call,
    delivery: Delivery,
  ): Promise<Subscription> {
    const skill = params.skill || undefined;
    const messages = decodeMessages(params);
    const last = params.message ?? params.messages?.at(-1);
    const metadata = skillInput(params.metadata, last?.metadata);
    if (!skill && metadata?.skill && metadata.skill !== "smart-routing") {
      throw misplaced("params.metadata.skill", "params.skill");
    }
    const started = await tasks.start({
      caller,
      baseUrl,
      holdMemory,
      skill,
      messages,
      metadata,
      delivery,
      conversational: false,
      idempotency: idempotencyKey === undefined
        ? undefined
        : describeIdempotency(idempotencyKey, [skill, messages, metadata]),
    });
    if ("message" in started) throw new Error("A bare message needs a conversational request");
    return started.subscription;
  }

  /** Only a caller with an idempotency key can come back for a task in this dialect. */
  function cancelUnwanted(subscription: Subscription, { caller, idempotencyKey }: Call): void {
    subscription.close();
    if (idempotencyKey !== undefined) return;
    // It may have finished meanwhile, and there is nobody left to tell.
    tasks.cancel(subscription.snapshot.id, caller).catch(() => {});
  }

  const send = unary(METHODS.send, async (params, call) => {
    const subscription = await start(params, call, "blocking");
    const { signal } = call.request;
    const cancel = (): void => cancelUnwanted(subscription, call);
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    const task = await subscription.settled()
      .finally(() => signal.removeEventListener("abort", cancel));
    const ref = encodeRef(task);
    const metadata = encodeResult(task);
    if (ref.state === "failed" || ref.state === "cancelled") {
      const data = { task: ref, metadata };
      throw new AgentError("task-failed", explainStatus(task.status), { data });
    }
    return { task: ref, artifacts: encodeArtifacts(task), metadata };
  }, checkSendKeys);

  const stream = streaming(METHODS.stream, async (params, call) => {
    const subscription = await start(params, call, "append-only-stream");
    return encodeStream(subscription, () => cancelUnwanted(subscription, call));
  }, checkSendKeys);

  const get = unary(METHODS.get, async ({ taskId }, { caller }) => {
    const task = await tasks.get(taskId, caller);
    return { task: encodeTask(task, tasks.expiresAt(task)) };
  });

  const cancel = unary(METHODS.cancel, async ({ taskId }, { caller }) => (
    { task: encodeRef(await tasks.cancel(taskId, caller)) }
  ));

  return {
    methods: byName([send, stream, get, cancel]),
    error({ kind, message, data }): ReturnType<Dialect["error"]> {
      const [code, status] = ERROR_TABLE[kind].omniroute;
      return { error: { code, message, data }, status };
    },
    frame: (event) => ({ jsonrpc: "2.0", method: METHODS.stream.name, params: event }),
    streamsErrors: false,
  };
}

function checkSendKeys(params: unknown): void {
  checkParamsKeys(params, "omniroute");
}

function encodeStream(
  subscription: Subscription,
  onAbandon: () => void,
): EventStream<OmniStreamEvent> {
  const { snapshot } = subscription;
  const working = { id: snapshot.id, state: "working" } as const;
  // A delegated job, or a repeated request, can have output already, or even have ended.
  const opening = [
    { task: working, chunk: { type: "text", content: "" } } as const,
    ...snapshot.artifacts.flatMap(({ parts }) => encodeOutput(snapshot, parts)),
  ];
  if (isFinal(snapshot.status.state)) {
    return { opening: [...opening, ...encodeStatus(snapshot, snapshot.status)] };
  }
  return {
    opening,
    rest: {
      subscription,
      onAbandon,
      encode(update): OmniStreamEvent[] {
        const task = subscription.outcome ?? snapshot;
        return update.kind === "artifact"
          ? encodeOutput(task, update.artifact.parts)
          : encodeStatus(task, update.status);
      },
      encodeError: ({ message, data }) => ({
        task: OmniTaskRef.safeParse(data?.task).data ?? { ...working, state: "failed" },
        metadata: { error: message },
      }),
    },
  };
}

function encodeOutput({ id, metadata }: Task, parts: readonly Part[]): OmniStreamEvent[] {
  const task = { id, state: "working" } as const;
  const reasoning = joinReasoning(parts);
  if (reasoning) return [{ task, reasoning }];
  return encodeParts(parts, metadata)
    .filter(({ content }) => content !== "")
    .map((chunk) => ({ task, chunk }));
}

function encodeStatus(task: Task, status: TaskEvent): OmniStreamEvent[] {
  if (isActive(status.state)) return [];
  const ref = { id: task.id, state: encodeState(status.state) };
  if (status.state === "input-required") {
    return [{ task: ref, chunk: { type: "text", content: explainStatus(status) } }];
  }
  const metadata = encodeResult(task);
  if (status.state === "completed") return [{ task: ref, metadata }];
  return [{ task: ref, metadata: { ...metadata, error: explainStatus(status) } }];
}
