import type { Call, Compatibility, Usage } from "../types.ts";

/** How a provider said its answer ended. */
export type Ending = "stop" | "length" | "filter" | "failed";

/** What has been read of one reply so far. */
export interface Reading {
  /** Text that has not been passed on yet. */
  text: string;
  /** Counts pieces of real output, reasoning included. Pings and role chunks are none. */
  progress: number;
  /** Whether any of that was text of the answer. */
  hasText?: boolean | undefined;
  /** The reasoning that was shown, which is billed though it is no part of the answer. */
  thoughts: string;
  usage: Partial<Usage>;
  /** `progress` when the output was last counted. What came later is not in that count. */
  countedAt?: number | undefined;
  /** Whether a whole document may stand as an answer although it gives no finish reason. */
  endingOptional?: boolean | undefined;
  ending?: Ending | undefined;
  /** The provider's own word for the ending. */
  reason?: string | undefined;
  /** Whether the protocol's last event has come. */
  closed?: boolean | undefined;
  /** A payload that reports an error. */
  error?: unknown;
  model?: string | undefined;
  costUsd?: number | undefined;
  combo?: string | undefined;
}

/** One wire protocol. */
export interface Adapter {
  /** The header that carries a key, unless the provider names another. */
  authHeader: string;
  headers?(compatibility: Compatibility): Record<string, string>;
  /** What follows the base URL. */
  path(call: Call): string;
  body(call: Call): unknown;
  /** Takes in a whole reply, or one event of a stream. Its fields are unchecked. */
  read(payload: object, reading: Reading): void;
}

export function tokens(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;
}

export function word(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function addText(reading: Reading, text: unknown): void {
  if (typeof text !== "string" || text === "") return;
  reading.text += text;
  reading.hasText = true;
  reading.progress++;
}

/** Takes in a piece of output that is not the answer, with its text if it has any. */
export function addThought(reading: Reading, text: unknown): void {
  if (typeof text === "string") reading.thoughts += text;
  reading.progress++;
}

/** Records counts that cover all the output read so far. */
export function countOutput(reading: Reading, output: number, reasoning: number): void {
  reading.usage.output = output;
  reading.usage.reasoning = reasoning;
  reading.countedAt = reading.progress;
}

/** Records a finish reason. One that `endings` does not list is an ordinary stop. */
export function addEnding(
  reading: Reading,
  reason: unknown,
  endings: ReadonlyMap<string, Ending>,
): void {
  if (typeof reason !== "string" || reason === "" || reading.ending === "filter") return;
  reading.reason = reason;
  reading.ending = endings.get(reason) ?? "stop";
}

export function endingsOf(
  reasons: Record<Exclude<Ending, "stop">, string[]>,
): ReadonlyMap<string, Ending> {
  return new Map(
    (["length", "filter", "failed"] as const)
      .flatMap((ending) => reasons[ending].map((reason) => [reason, ending])),
  );
}

/** The caller's sampling settings, unless the model refuses them. */
export function samplingOf({ model, prompt }: Call): Pick<Call["prompt"], "temperature" | "topP"> {
  return model.sampling === false ? {} : prompt;
}
