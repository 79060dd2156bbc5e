import type { Metadata, Part, Signature } from "../core/mod.ts";
import { InlineReasoning } from "./inline_reasoning.ts";
import type { AnswerEvent, FinishReason } from "./prompt.ts";
import type { Amendment, ProviderFinish, StreamPart } from "./protocols/adapter.ts";
import { readText } from "./protocols/content.ts";
import { findProtocol } from "./quirks.ts";
import { StopSequences } from "./stop_sequences.ts";
import { ToolCalls } from "./tool_calls.ts";
import type { Call } from "./types.ts";

type Signing = Extract<StreamPart, { type: "signature" }>;

/** Gathers a provider's output into the parts of an answer, and into events for its listener. */
export class Answer {
  readonly parts: Part[] = [];
  /** Output that is billed though it is not in `parts`, such as text past a stop sequence. */
  discarded = "";
  readonly #call: Call;
  readonly #toolCalls = new ToolCalls((data) => this.#sign(data));
  readonly #inline: InlineReasoning;
  readonly #stops: StopSequences | undefined;
  #events: AnswerEvent[] = [];
  #amendment = { text: "", inlineReasoning: "" };

  constructor(call: Call) {
    const { messages, stop } = call.prompt;
    this.#call = call;
    this.#stops = stop?.length ? new StopSequences(stop) : undefined;
    this.#inline = new InlineReasoning(
      (type, text) => this.#addUntagged(type, text),
      (tag) =>
        messages.some(({ role, parts }) =>
          role !== "assistant" && parts.some((part) => readText(part).includes(tag))
        ),
    );
  }

  /** Whether we ended the text at a stop sequence. What the provider does later cannot spoil it. */
  get stopped(): boolean {
    return this.#stops?.met ?? false;
  }

  get calledTools(): boolean {
    return this.#toolCalls.calls.length > 0;
  }

  add(
    part: Extract<StreamPart, { type: "text" | "reasoning" | "signature" | "tool-input" }>,
  ): void {
    if (part.type === "text") return this.#inline.push(part.text);
    if (this.stopped) return;
    if (part.type === "reasoning") return this.#append(part.type, part.text);
    if (part.type === "signature") return this.#addSignature(part);
    const { provider, model, prompt } = this.#call;
    // Gemini cannot be told to make one call at a time. It asks for the others in its next turn.
    const single = prompt.parallelToolCalls === false && findProtocol(provider, model) === "gemini";
    if (single && this.calledTools) return;
    this.flush();
    const opened = this.#toolCalls.add(part);
    if (opened) this.parts.push(opened);
  }

  /** Adds the text that was held back in case it began a tag or a stop sequence. */
  flush(): void {
    this.#inline.flush();
    if (this.#stops) this.#appendAnswer(this.#stops.flush());
  }

  /** Servers say "stop" after tool calls, and some say "tool calls" after none. */
  resolveFinish(finish: ProviderFinish | undefined): FinishReason | undefined {
    if (this.stopped) return this.calledTools ? "tool-calls" : "stop";
    if (finish === "length") return finish;
    if (finish !== "stop" && finish !== "tool-calls") return undefined;
    return this.calledTools ? "tool-calls" : "stop";
  }

  /** Tool calls become events only now, so that none of a failed answer's is ever run. */
  complete(finish: FinishReason | undefined): void {
    this.flush();
    const dropped = (finish ?? "length") === "length" && this.#toolCalls.dropUnwritten();
    if (dropped) {
      this.parts.splice(this.parts.indexOf(dropped), 1);
      this.discarded += dropped.name;
    }
    this.#toolCalls.complete();
    if (!finish) return;
    for (const call of this.#toolCalls.calls) this.#queue({ type: "tool-call", call });
  }

  addNative(name: string | undefined, payload: Metadata): void {
    this.#queue({ type: "native", name, payload });
  }

  takeEvents(): AnswerEvent[] {
    const events = this.#events;
    this.#events = [];
    return events;
  }

  /** What has become of the provider's text since this was last asked. */
  takeAmendment(): Omit<Amendment, "finish"> {
    const amendment = this.#amendment;
    this.#amendment = { text: "", inlineReasoning: "" };
    return amendment;
  }

  #addUntagged(type: "text" | "reasoning", text: string): void {
    if (type === "reasoning") {
      this.#amendment.inlineReasoning += text;
      return this.#append(type, text);
    }
    if (this.stopped) this.discarded += text;
    else this.#appendAnswer(this.#stops?.push(text) ?? text);
  }

  #appendAnswer(text: string): void {
    if (text === "") return;
    this.#amendment.text += text;
    this.#append("text", text);
  }

  #append(type: "text" | "reasoning", text: string): void {
    const last = this.parts.at(-1);
    // A signature closes reasoning. On text, it covers the whole.
    if (last?.kind === type && (type === "text" || !last.signature)) last.text += text;
    else this.parts.push({ kind: type, text });
    const queued = this.#events.at(-1);
    if (queued?.type === type) queued.text += text;
    else this.#queue({ type, text });
  }

  #addSignature({ signs, data }: Signing): void {
    const signature = this.#sign(data);
    const signed = this.parts.findLast(({ kind }) => kind === signs);
    if (signed && !signed.signature) signed.signature = signature;
    else if (signs === "reasoning") this.parts.push({ kind: signs, text: "", signature });
    if (signs === "reasoning") this.#queue({ type: "signature", signature });
  }

  #sign(data: Metadata): Signature {
    const { provider, model } = this.#call;
    return {
      provider: provider.id,
      protocol: findProtocol(provider, model),
      model: model.id,
      data,
    };
  }

  #queue(event: AnswerEvent): void {
    if (this.#call.onEvents) this.#events.push(event);
  }
}
