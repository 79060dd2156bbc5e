import type { Params, Result, StreamEvent } from "./rpc.ts";
import type { JsonObject, SkillChoice } from "./types.ts";

type WireParams = Params<"omniroute", "message/send">;

type Words =
  | { prompt: string; messages?: never }
  | { messages: NonNullable<WireParams["messages"]>; prompt?: never };

/** A prompt or a conversation, for the skill `Id`. */
export type SendRequest<Id = string, Input = JsonObject> = Words & SkillChoice<Id, Input>;

/** The result of a skill whose metadata is an `Output`. */
export interface SendResult<Output = JsonObject>
  extends Omit<Result<"omniroute", "message/send">, "metadata"> {
  /** The answer: the first text artifact. */
  text: string;
  /** The skill's result metadata. */
  metadata: Output;
}

/** One event of a stream. Only the last has `metadata`, and a state other than `working`. */
export interface SendEvent<Output = JsonObject>
  extends Omit<StreamEvent<"omniroute", "message/stream">, "metadata"> {
  /** The result metadata. If the task did not complete: what there was of it, and `error`. */
  metadata?: Partial<Output> & { error?: string };
}

export function paramsOf(request: string | SendRequest): WireParams {
  if (typeof request === "string") return paramsOf({ prompt: request });
  const { prompt, ...params } = request;
  return prompt === undefined ? params : { ...params, message: { content: prompt } };
}

export function withText(result: Result<"omniroute", "message/send">): SendResult {
  return { ...result, text: result.artifacts.find(({ type }) => type === "text")?.content ?? "" };
}
