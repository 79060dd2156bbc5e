import type {
  MessagesEvent,
  MessagesReply,
  MessagesUsage,
  OutputBlock,
} from "../../../schemas/fronts/messages.ts";
import type { Metadata, ReasoningPart, Signature, ToolCallPart } from "../../core/mod.ts";
import type { FinishReason } from "../../providers/mod.ts";
import type { Answer } from "../../routing/mod.ts";
import { type BlockKind, BlockSplitter, type BlockWriter } from "../blocks.ts";
import { asObject, listObjects, parseObject } from "../json.ts";
import { encodeCallId, type Signer, wrap } from "../signatures.ts";
import { markSignature } from "./native.ts";

export interface ReplyOptions {
  id: string;
  showsReasoning: boolean;
  signer: Signer;
}

const STOP_REASONS: Readonly<Record<FinishReason, string>> = {
  "stop": "end_turn",
  "length": "max_tokens",
  "tool-calls": "tool_use",
};

export function encodeMessage(answer: Answer, cost: number | null, reply: ReplyOptions): Metadata {
  const { native } = answer;
  if (native) {
    for (const block of listObjects(native.content)) markSignature(block, answer, reply.signer);
    return {
      ...startMessage(reply.id, answer.model),
      ...native,
      stop_reason: encodeStopReason(answer, native.stop_reason),
      usage: encodeUsage(answer, cost, native.usage),
    };
  }
  const writer = new ContentWriter();
  new BlockSplitter(writer, reply.showsReasoning).pushAll(answer.parts);
  return {
    ...startMessage(reply.id, answer.model),
    content: writer.content,
    stop_reason: STOP_REASONS[answer.finish],
    usage: encodeUsage(answer, cost),
  } satisfies MessagesReply;
}

/** `given` is the provider's own. Some servers give none, or end a turn that calls tools. */
export function encodeStopReason({ finish }: Answer, given: unknown): string {
  return typeof given === "string" && given !== "" && given !== "stop" && finish !== "tool-calls"
    ? given
    : STOP_REASONS[finish];
}

/** A provider of another protocol counts the prompt only at the end. */
export function startMessage(id: string, model: string): MessagesReply {
  return {
    id,
    type: "message",
    role: "assistant",
    model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: { input_tokens: 0, output_tokens: 0 },
  };
}

/** `reported` is the provider's own, whose other fields pass through. */
export function encodeUsage(
  { charge: { usage } }: Answer,
  cost: number | null,
  reported?: unknown,
): MessagesUsage {
  return {
    ...asObject(reported),
    input_tokens: usage.input,
    cache_read_input_tokens: usage.cacheRead,
    cache_creation_input_tokens: usage.cacheWrite,
    output_tokens: usage.output,
    cost,
  };
}

/** This protocol cannot carry arguments that do not parse, so the tool is given their text. */
export function parseInput(json: string): Metadata {
  return parseObject(json || "{}") ?? { INVALID_JSON: json };
}

/** Builds a message's content, and tells `send` of each step. */
export class ContentWriter implements BlockWriter {
  readonly content: OutputBlock[] = [];
  readonly #send: ((event: MessagesEvent) => void) | undefined;
  #index = -1;

  constructor(send?: (event: MessagesEvent) => void) {
    this.#send = send;
  }

  open(kind: BlockKind): void {
    this.#start(
      kind === "text"
        ? { type: kind, text: "" }
        : { type: "thinking", thinking: "", signature: "" },
    );
  }

  append(text: string): void {
    const block = this.content[this.#index];
    if (block?.type === "text") {
      block.text += text;
      this.#fill({ type: "text_delta", text });
    } else if (block?.type === "thinking") {
      block.thinking += text;
      this.#fill({ type: "thinking_delta", thinking: text });
    }
  }

  close(signature?: Signature): void {
    const block = this.content[this.#index];
    if (block?.type === "thinking") {
      // Also with no signature: clients drop an unsigned block, and Anthropic would refuse it.
      block.signature = wrap({ signature });
      this.#fill({ type: "signature_delta", signature: block.signature });
    }
    this.#send?.({ type: "content_block_stop", index: this.#index });
  }

  hide({ text, signature }: ReasoningPart): void {
    this.#start({ type: "redacted_thinking", data: wrap({ text, signature }) });
    this.close();
  }

  call(call: ToolCallPart): void {
    const block = { type: "tool_use" as const, id: encodeCallId(call), name: call.name, input: {} };
    this.#start(block);
    block.input = parseInput(call.arguments);
    this.#fill({ type: "input_json_delta", partial_json: JSON.stringify(block.input) });
    this.close();
  }

  #start(block: OutputBlock): void {
    this.#index = this.content.push(block) - 1;
    this.#send?.({ type: "content_block_start", index: this.#index, content_block: block });
  }

  #fill(delta: Extract<MessagesEvent, { type: "content_block_delta" }>["delta"]): void {
    this.#send?.({ type: "content_block_delta", index: this.#index, delta });
  }
}
