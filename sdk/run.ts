import { TaskError } from "./errors.ts";
import { type Prompt, requireOneMessage, type SendRequest } from "./request.ts";
import type { Dialects } from "./rpc.ts";
import {
  cancelQuietly,
  readToEnd,
  sendForText,
  type TextEvent,
  type TextOptions,
} from "./text_stream.ts";
import { callTool, declareTool, encodeToolResult, type Tool, type ToolResult } from "./tools.ts";
import { extend } from "./transport.ts";
import type { BuiltInSkills, JsonObject } from "./types.ts";

type Routing = BuiltInSkills["smart-routing"];

/** A prompt, and tools by name. `Args` has the type of each tool's arguments. */
export type RunRequest<Args = JsonObject> = Prompt & {
  tools: { [Name in keyof Args]: Tool<Args[Name]> };
  /** As for `send`. One `budget` covers every round. */
  metadata?: Omit<Routing["input"], "tools"> | undefined;
  /** How often the model may be asked before the task is cancelled. @default 20 */
  maxRounds?: number | undefined;
};

/** How a tool loop behaves. */
export interface RunOptions extends TextOptions {
  /** Gets the events of every round, as from `streamText`. */
  onEvent?: ((event: TextEvent<Routing["output"]>) => void) | undefined;
}

/** What a tool loop came to. */
export interface RunResult<Output = Routing["output"]> {
  /** The final answer. */
  text: string;
  /** Its `cost_envelope` covers every round. The rest is the last round's. */
  metadata: Output;
  taskId: string;
  /** Pass it with the next prompt to go on with the conversation. */
  contextId: string;
  /** Every call that was run, in order. */
  toolResults: ToolResult[];
}

/** The options as they run. Only the types know what the metadata holds. */
export type UntypedRunOptions = TextOptions & { onEvent?(event: TextEvent): void };

export async function run(
  dialects: Dialects,
  { tools, maxRounds = 20, ...prompt }: RunRequest,
  options: UntypedRunOptions = {},
): Promise<RunResult<JsonObject>> {
  const { signal = new AbortController().signal, idempotencyKey, onEvent } = options;
  const { keepRunning = idempotencyKey !== undefined } = options;
  const declared = Object.entries(tools).map(([name, tool]) => declareTool(name, tool));
  const metadata = { ...prompt.metadata, tools: declared };
  let request: SendRequest = { ...prompt, skill: "smart-routing", metadata };
  requireOneMessage(request);
  const toolResults: ToolResult[] = [];
  let waiting: string | undefined;
  try {
    for (let round = 1;; round++) {
      // The server refuses results that it already has, so only the prompt needs the key.
      const key = round === 1 ? idempotencyKey : undefined;
      const events = sendForText(
        dialects,
        request,
        extend(options, {
          keepRunning,
          idempotencyKey: key,
        }),
      );
      const { taskId, contextId, last } = await readToEnd(events, (event) => {
        if (event.type === "input-required") waiting = event.taskId;
        onEvent?.(event);
      });
      if (last.type === "done") {
        return { text: last.text, metadata: last.metadata, taskId, contextId, toolResults };
      }
      if (!last.toolCalls || round >= maxRounds) {
        const why = last.toolCalls
          ? `The model still calls tools after maxRounds (${maxRounds})`
          : `The skill asks a question: ${last.question}`;
        await cancelQuietly(dialects.v1, taskId, options);
        const { metadata = {} } = await dialects.v1
          .call("GetTask", { id: taskId, historyLength: 0 }, options);
        const task = { id: taskId, state: "cancelled" } as const;
        throw new TaskError(why, { status: 200, data: { task, metadata } });
      }
      const { toolCalls } = last;
      const results = await untilAborted(
        signal,
        () => Promise.all(toolCalls.map((call) => callTool(tools, call, signal))),
      );
      toolResults.push(...results);
      request = { taskId, prompt: results.map(encodeToolResult) };
    }
  } catch (error) {
    const hasEnded = error instanceof TaskError;
    if (waiting && !hasEnded && !keepRunning) await cancelQuietly(dialects.v1, waiting, options);
    throw error;
  }
}

/** A tool that ignores the signal does not hold up the abort. */
function untilAborted<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work().then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
