import { isObject, type Metadata } from "../../core/mod.ts";
import type { AnswerEvent } from "../../providers/mod.ts";
import type { Answer, Source } from "../../routing/mod.ts";
import { BlockSplitter } from "../blocks.ts";
import { encodeOpenAiError, type FrontError } from "../errors.ts";
import { NamedFrames } from "../frames.ts";
import type { StreamEncoder } from "../front.ts";
import { listObjects } from "../json.ts";
import { markSignature } from "./native.ts";
import { OutputWriter } from "./output.ts";
import { describeResponse, finishResponse, type ReplyOptions } from "./reply.ts";

export class ResponsesStream implements StreamEncoder {
  readonly #reply: ReplyOptions;
  readonly #frames = new NamedFrames();
  readonly #writer: OutputWriter;
  readonly #blocks: BlockSplitter;
  #sequence = 0;
  #model: string;
  /** Of the provider's own events: its whole items, the one that is open, and its last response. */
  readonly #items: Metadata[] = [];
  #open: { item: Metadata; index: unknown; text: string } | undefined;
  #closing: Metadata = {};

  constructor(reply: ReplyOptions) {
    this.#reply = reply;
    this.#model = reply.request.model ?? "auto";
    this.#writer = new OutputWriter(reply.idSuffix, reply.tools, (event) => this.#send(event));
    this.#blocks = new BlockSplitter(this.#writer, reply.showsReasoning);
  }

  translate(events: readonly AnswerEvent[], source: Source): string {
    this.#model = source.model;
    this.#start();
    for (const event of events) this.#blocks.push(event);
    return this.#frames.take();
  }

  relay(event: Metadata, source: Source): string {
    this.#model = source.model;
    const { type, item, response, output_index: index } = event;
    if (type === "error" || type === "response.failed") return "";
    if (isObject(response)) {
      if (type === "response.completed" || type === "response.incomplete") this.#closing = response;
      else this.#start(response);
      return this.#frames.take();
    }
    this.#start();
    if (isObject(item)) {
      markSignature(item, source, this.#reply.signer);
      const isDone = type === "response.output_item.done";
      if (isDone) this.#items.push(item);
      this.#open = isDone ? undefined : { item, index, text: "" };
    }
    if (this.#open && type === "response.output_text.delta") this.#open.text += event.delta;
    this.#send(event);
    return this.#frames.take();
  }

  /** An event and not a comment, since Codex's idle timer counts only events. */
  keepAlive(): string {
    this.#start();
    this.#send({ type: "keepalive" });
    return this.#frames.take();
  }

  async finish(answer: Answer, cost: number | null): Promise<string> {
    this.#start();
    this.#blocks.end();
    const listed = listObjects(this.#closing.output);
    for (const item of listed) markSignature(item, answer, this.#reply.signer);
    if (listed.length === 0) this.#closeCutMessage();
    const output = listed.length > 0 ? listed : [...this.#items, ...this.#writer.output];
    const response = await finishResponse(answer, cost, this.#reply, { ...this.#closing, output });
    this.#send({ type: `response.${response.status}`, response });
    return this.#frames.take();
  }

  /** OpenAI's SDKs raise the first event, and Codex the second. */
  fail(failure: FrontError): string {
    const { error } = encodeOpenAiError(failure);
    const { message, param } = error;
    const code = error.code ?? "invalid_prompt";
    this.#start();
    this.#send({ type: "error", code, message, param, error: { ...error, code } });
    const failed = { status: "failed", error: { code, message } };
    const response = { ...describeResponse(this.#reply, this.#model, failed), store: false };
    this.#send({ type: "response.failed", response });
    return this.#frames.take();
  }

  #start(given?: Metadata): void {
    if (this.#sequence > 0) return;
    const response = describeResponse(this.#reply, this.#model, given);
    this.#send({ type: "response.created", response });
    this.#send({ type: "response.in_progress", response });
  }

  /** For a stream that ends with its last message still open. */
  #closeCutMessage(): void {
    if (this.#open?.item.type !== "message") return;
    const { item: opened, index, text } = this.#open;
    const content = [{ type: "output_text", text, annotations: [] }];
    const item = { ...opened, status: "incomplete", content };
    this.#items.push(item);
    this.#send({ type: "response.output_item.done", output_index: index, item });
  }

  #send(event: Metadata): void {
    event.sequence_number = this.#sequence++;
    this.#frames.add(event);
  }
}
