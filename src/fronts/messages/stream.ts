import type { MessagesEvent } from "../../../schemas/fronts/messages.ts";
import { type Metadata, sseFrame } from "../../core/mod.ts";
import type { AnswerEvent } from "../../providers/mod.ts";
import type { Answer, Source } from "../../routing/mod.ts";
import { BlockSplitter } from "../blocks.ts";
import { encodeAnthropicError, type FrontError } from "../errors.ts";
import { NamedFrames } from "../frames.ts";
import type { StreamEncoder } from "../front.ts";
import { asObject } from "../json.ts";
import { markSignature } from "./native.ts";
import {
  ContentWriter,
  encodeStopReason,
  encodeUsage,
  type ReplyOptions,
  startMessage,
} from "./reply.ts";

export class MessagesStream implements StreamEncoder {
  readonly #reply: ReplyOptions;
  readonly #blocks: BlockSplitter;
  readonly #frames = new NamedFrames();
  #started = false;
  /** Of the provider's own events: the block that is open, and the end, which waits for the cost. */
  #openIndex: unknown;
  #closing: Metadata = {};

  constructor(reply: ReplyOptions) {
    this.#reply = reply;
    const writer = new ContentWriter((event) => this.#send(event));
    this.#blocks = new BlockSplitter(writer, reply.showsReasoning);
  }

  translate(events: readonly AnswerEvent[], source: Source): string {
    this.#start(source);
    for (const event of events) this.#blocks.push(event);
    return this.#frames.take();
  }

  relay(event: Metadata, source: Source): string {
    switch (event.type) {
      case "message_start":
        this.#started = true;
        // Clients fail on a message with no usage, which some compatible servers send.
        event.message = {
          ...startMessage(this.#reply.id, source.model),
          ...asObject(event.message),
        };
        break;
      case "content_block_start":
        this.#start(source);
        this.#openIndex = event.index;
        markSignature(asObject(event.content_block), source, this.#reply.signer);
        break;
      case "content_block_delta":
        markSignature(asObject(event.delta), source, this.#reply.signer);
        break;
      case "content_block_stop":
        this.#openIndex = undefined;
        break;
      case "message_delta":
        this.#closing = event;
        return "";
      case "message_stop":
      case "error":
        return "";
    }
    return this.#frames.add(event).take();
  }

  keepAlive(): string {
    return sseFrame({ type: "ping" }, "ping");
  }

  finish(answer: Answer, cost: number | null): string {
    this.#start(answer);
    this.#blocks.end();
    const index = this.#openIndex;
    if (typeof index === "number") this.#send({ type: "content_block_stop", index });
    const { delta, usage } = this.#closing;
    this.#send({
      ...this.#closing,
      type: "message_delta",
      delta: {
        stop_sequence: null,
        ...asObject(delta),
        stop_reason: encodeStopReason(answer, asObject(delta).stop_reason),
      },
      usage: encodeUsage(answer, cost, usage),
    });
    this.#send({ type: "message_stop" });
    return this.#frames.take();
  }

  fail(error: FrontError): string {
    return sseFrame(error.details.body ?? encodeAnthropicError(error), "error");
  }

  #start({ model }: Source): void {
    if (this.#started) return;
    this.#started = true;
    this.#send({ type: "message_start", message: startMessage(this.#reply.id, model) });
  }

  #send(event: MessagesEvent): void {
    this.#frames.add(event);
  }
}
