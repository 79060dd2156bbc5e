import {
  OMNIROUTE_METHODS as METHODS,
  type OmniSendParams,
  type OmniStreamEvent,
} from "../../../schemas/rpc/omniroute.ts";
import { AgentError, type Metadata } from "../../core/mod.ts";
import {
  isActive,
  isFinal,
  statusUpdate,
  type Subscription,
  type Tasks,
  type TaskUpdate,
} from "../../tasks/mod.ts";
import { ERROR_TABLE } from "../error_table.ts";
import { byName, type Call, type Dialect, type EventStream, streaming, unary } from "../method.ts";
import { skillInput } from "../skill_input.ts";
import {
  decodeMessages,
  encodeArtifacts,
  encodeParts,
  encodeRef,
  encodeState,
  encodeTask,
  reasonOf,
} from "./codec.ts";

export function omnirouteDialect(tasks: Tasks): Dialect {
  async function start(
    params: OmniSendParams,
    call: Call,
    streams: boolean,
  ): Promise<Subscription> {
    const started = await tasks.start({
      caller: call.caller,
      baseUrl: call.baseUrl,
      holdMemory: call.holdMemory,
      skill: params.skill || undefined,
      messages: decodeMessages(params),
      metadata: skillInput(params.metadata, (params.message ?? params.messages?.at(-1))?.metadata),
      streaming: streams,
      retractable: !streams,
      conversational: false,
    });
    if ("message" in started) throw new Error("A bare message needs a conversational request");
    return started.subscription;
  }

  /** This dialect has no way to come back for a task, so nobody would read its answer. */
  function cancelUnwanted(subscription: Subscription, { caller }: Call): void {
    subscription.close();
    // It may have finished meanwhile, and there is nobody left to tell.
    tasks.cancel(subscription.snapshot.id, caller).catch(() => {});
  }

  const send = unary(METHODS.send, async (params, call) => {
    const subscription = await start(params, call, false);
    const { signal } = call;
    const cancel = (): void => cancelUnwanted(subscription, call);
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    const task = await subscription.settled()
      .finally(() => signal.removeEventListener("abort", cancel));
    const ref = encodeRef(task);
    const { metadata } = task;
    if (ref.state === "failed" || ref.state === "cancelled") {
      throw new AgentError("task-failed", reasonOf(task.status), { data: { task: ref, metadata } });
    }
    return { task: ref, artifacts: encodeArtifacts(task), metadata };
  });

  const stream = streaming(METHODS.stream, async (params, call) => {
    const subscription = await start(params, call, true);
    return eventsOf(subscription, () => cancelUnwanted(subscription, call));
  });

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

function eventsOf(subscription: Subscription, onAbandon: () => void): EventStream<OmniStreamEvent> {
  const { snapshot } = subscription;
  const { id, artifacts, metadata } = snapshot;
  const working = { id, state: "working" } as const;
  const first = { task: working, chunk: { type: "text", content: "" } } as const;
  // A delegated job can end before the hub's reply arrives, and goes on when this node stops.
  if (isFinal(snapshot.status.state)) {
    const chunks = artifacts.flatMap(({ parts }) => encodeParts(parts, metadata));
    const end = encodeUpdate(id, statusUpdate(snapshot), metadata);
    return { opening: [first, ...chunks.map((chunk) => ({ task: working, chunk })), ...end] };
  }
  const whenBroken = snapshot.node === null ? working : { id, state: "failed" } as const;
  return {
    opening: [first],
    rest: {
      subscription,
      onAbandon,
      encode: (update) => encodeUpdate(id, update, subscription.outcome?.metadata ?? {}),
      encodeError: ({ message }) => ({ task: whenBroken, metadata: { error: message } }),
    },
  };
}

function encodeUpdate(id: string, update: TaskUpdate, result: Metadata): OmniStreamEvent[] {
  const working = { id, state: "working" } as const;
  if (update.kind === "artifact") {
    return encodeParts(update.artifact.parts, result)
      .filter(({ content }) => content !== "")
      .map((chunk) => ({ task: working, chunk }));
  }
  const { status, metadata } = update;
  if (isActive(status.state)) return [];
  if (status.state === "input-required") {
    return [{ task: working, chunk: { type: "text", content: reasonOf(status) } }];
  }
  const task = { id, state: encodeState(status.state) };
  if (status.state === "completed") return [{ task, metadata }];
  return [{ task, metadata: { ...metadata, error: reasonOf(status) } }];
}
