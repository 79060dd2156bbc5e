import type { ChatCompletionChunk, ChatDelta } from "../../../schemas/fronts/chat_completions.ts";
import { isObject, type Metadata, sseFrame } from "../../core/mod.ts";
import type { AnswerEvent } from "../../providers/mod.ts";
import type { Answer, Source } from "../../routing/mod.ts";
import { encodeOpenAiError, type FrontError } from "../errors.ts";
import type { StreamEncoder } from "../front.ts";
import { asObject, listObjects } from "../json.ts";
import { markSignatures } from "./native.ts";
import { NativeCalls } from "./native_calls.ts";
import { encodeCalls, encodeUsage, FINISH_REASONS, type ReplyOptions } from "./reply.ts";

const DONE = "data: [DONE]\n\n";

export class ChatStream implements StreamEncoder {
  readonly #reply: ReplyOptions;
  readonly #includesUsage: boolean;
  #heading: Pick<ChatCompletionChunk, "id" | "object" | "created" | "model"> | undefined;
  #hasRole = false;
  #relays = false;
  /** The provider's chunk with the finish reason. It waits until the answer is known to be good. */
  #closing: Metadata | undefined;
  #usageChunk: Metadata | undefined;
  readonly #calls = new NativeCalls();

  constructor(reply: ReplyOptions, includesUsage: boolean) {
    this.#reply = reply;
    this.#includesUsage = includesUsage;
  }

  translate(events: readonly AnswerEvent[], source: Source): string {
    let frames = "";
    for (const event of events) {
      if (event.type === "text") frames += this.#chunk(source, { content: event.text });
      if (event.type === "reasoning" && this.#reply.showsReasoning) {
        frames += this.#chunk(source, { reasoning_content: event.text });
      }
    }
    return frames;
  }

  relay(chunk: Metadata, source: Source): string {
    this.#relays = true;
    if (chunk.error) return "";
    if (chunk.usage) {
      this.#usageChunk = chunk;
      chunk = { ...chunk, usage: undefined };
    }
    const choice: unknown = Array.isArray(chunk.choices) ? chunk.choices[0] : undefined;
    if (!isObject(choice)) return "";
    const delta = choice.delta = asObject(choice.delta);
    choice.index ??= 0;
    if (!this.#hasRole) {
      delta.role = "assistant";
      this.#hasRole = true;
      this.#describe(source, chunk.id);
    }
    if (delta.tool_calls) this.#calls.take(delta);
    if (delta.reasoning_details) markSignatures(delta, source, this.#reply.signer);
    if (!choice.finish_reason) return sseFrame(chunk);
    this.#closing = { ...chunk, choices: [{ ...choice, delta: {}, logprobs: undefined }] };
    const hasContent = Object.values(delta).some(Boolean);
    return hasContent ? sseFrame({ ...chunk, choices: [{ ...choice, finish_reason: null }] }) : "";
  }

  keepAlive(): string {
    return ": keep-alive\n\n";
  }

  finish(answer: Answer, cost: number | null): string {
    const heading = this.#describe(answer);
    const reason = FINISH_REASONS[answer.finish];
    let frames = "";
    const calls = this.#relays ? this.#calls.encode(answer.parts) : encodeCalls(answer);
    calls.forEach((call, index) => {
      const delta = {
        role: this.#hasRole ? undefined : "assistant",
        tool_calls: [{ index, ...call }],
      };
      this.#hasRole = true;
      frames += sseFrame({ ...heading, choices: [{ index: 0, delta, finish_reason: null }] });
    });
    const [choice] = listObjects(this.#closing?.choices);
    frames += choice
      ? sseFrame({ ...this.#closing, choices: [{ ...choice, finish_reason: reason }] })
      : this.#chunk(answer, {}, reason);
    if (!this.#includesUsage) return frames + DONE;
    const usage = encodeUsage(answer, cost, this.#usageChunk?.usage);
    return frames + sseFrame({ ...heading, ...this.#usageChunk, choices: [], usage }) + DONE;
  }

  fail(error: FrontError): string {
    return sseFrame(encodeOpenAiError(error));
  }

  #describe({ model }: Source, givenId?: unknown): Omit<ChatCompletionChunk, "choices"> {
    const { created } = this.#reply;
    const id = typeof givenId === "string" ? givenId : this.#reply.id;
    return this.#heading ??= { id, object: "chat.completion.chunk", created, model };
  }

  #chunk(source: Source, delta: ChatDelta, reason: string | null = null): string {
    if (!this.#hasRole) delta = { role: "assistant", ...delta };
    this.#hasRole = true;
    const choices = [{ index: 0, delta, finish_reason: reason }];
    return sseFrame({ ...this.#describe(source), choices } satisfies ChatCompletionChunk);
  }
}
