import type { OutputItem, ResponsesEvent } from "../../../schemas/fronts/responses.ts";
import type { ReasoningPart, Signature, ToolCallPart } from "../../core/mod.ts";
import type { BlockKind, BlockWriter } from "../blocks.ts";
import { wrap } from "../signatures.ts";
import type { ToolSet } from "./tools.ts";

export type UnnumberedEvent = Omit<ResponsesEvent, "sequence_number">;

/** Builds a response's `output`, and tells `send` of each step. */
export class OutputWriter implements BlockWriter {
  readonly output: OutputItem[] = [];
  readonly #idSuffix: string;
  readonly #tools: ToolSet;
  readonly #send: (event: UnnumberedEvent) => void;
  #kind: BlockKind = "text";
  #id = "";
  #text = "";

  constructor(idSuffix: string, tools: ToolSet, send: (event: UnnumberedEvent) => void = () => {}) {
    this.#idSuffix = idSuffix;
    this.#tools = tools;
    this.#send = send;
  }

  open(kind: BlockKind): void {
    this.#kind = kind;
    this.#text = "";
    const id = this.#id = `${kind === "text" ? "msg" : "rs"}_${this.#nextSuffix()}`;
    if (kind === "text") {
      this.#start({ type: "message", id, status: "in_progress", role: "assistant", content: [] });
      this.#step("content_part.added", {
        part: { type: "output_text", text: "", annotations: [] },
      });
    } else {
      this.#start({ type: "reasoning", id, summary: [] });
      this.#step("reasoning_summary_part.added", { part: { type: "summary_text", text: "" } });
    }
  }

  append(delta: string): void {
    this.#text += delta;
    if (this.#kind === "text") this.#step("output_text.delta", { delta, logprobs: [] });
    else this.#step("reasoning_summary_text.delta", { delta });
  }

  close(signature?: Signature): void {
    const [id, text] = [this.#id, this.#text];
    if (this.#kind === "text") {
      const part = { type: "output_text" as const, text, annotations: [] };
      this.#step("output_text.done", { text, logprobs: [] });
      this.#step("content_part.done", { part });
      return this.#end({
        type: "message",
        id,
        status: "completed",
        role: "assistant",
        content: [part],
      });
    }
    const part = { type: "summary_text" as const, text };
    this.#step("reasoning_summary_text.done", { text });
    this.#step("reasoning_summary_part.done", { part });
    this.#end({ type: "reasoning", id, summary: [part], encrypted_content: wrap({ signature }) });
  }

  hide({ text, signature }: ReasoningPart): void {
    const item = { type: "reasoning" as const, id: `rs_${this.#nextSuffix()}`, summary: [] };
    this.#start(item);
    this.#end({ ...item, encrypted_content: wrap({ text, signature }) });
  }

  call(call: ToolCallPart): void {
    const item = this.#tools.encodeCall(call, this.#nextSuffix());
    const place = { item_id: item.id, output_index: this.output.length };
    if (item.type === "function_call") {
      const { name, arguments: delta } = item;
      this.#start({ ...item, status: "in_progress", arguments: "" });
      this.#send({ type: "response.function_call_arguments.delta", ...place, delta });
      this.#send({
        type: "response.function_call_arguments.done",
        ...place,
        name,
        arguments: delta,
      });
    } else if (item.type === "custom_tool_call") {
      this.#start({ ...item, status: "in_progress", input: "" });
      this.#send({ type: "response.custom_tool_call_input.delta", ...place, delta: item.input });
      this.#send({ type: "response.custom_tool_call_input.done", ...place, input: item.input });
    } else this.#start({ ...item, status: "in_progress" });
    this.#end(item);
  }

  #nextSuffix(): string {
    return `${this.#idSuffix}${this.output.length}`;
  }

  #start(item: OutputItem): void {
    this.#send({ type: "response.output_item.added", output_index: this.output.length, item });
  }

  #step(name: string, fields: Partial<UnnumberedEvent>): void {
    this.#send({
      type: `response.${name}`,
      item_id: this.#id,
      output_index: this.output.length,
      [this.#kind === "text" ? "content_index" : "summary_index"]: 0,
      ...fields,
    });
  }

  /** Codex takes calls and reasoning from this event alone, so it holds the whole item. */
  #end(item: OutputItem): void {
    this.#send({ type: "response.output_item.done", output_index: this.output.length, item });
    this.output.push(item);
  }
}
