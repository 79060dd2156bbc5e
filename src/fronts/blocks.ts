// Messages and Responses both send an answer as a row of blocks, each opened, filled and closed.
import type { Part, ReasoningPart, Signature, ToolCallPart } from "../core/mod.ts";
import type { AnswerEvent } from "../providers/mod.ts";

export type BlockKind = "text" | "reasoning";

export interface BlockWriter {
  open(kind: BlockKind): void;
  append(text: string): void;
  /** Only reasoning has a signature. */
  close(signature?: Signature): void;
  /** Reasoning that the caller is not shown, but must return with the call that follows. */
  hide(reasoning: ReasoningPart): void;
  call(call: ToolCallPart): void;
}

/** Cuts an answer's events into blocks. */
export class BlockSplitter {
  readonly #writer: BlockWriter;
  readonly #showsReasoning: boolean;
  #open: BlockKind | undefined;
  #hasText = false;
  #thoughts = "";
  /** Written only if a tool call follows, so that a plain answer is plain text. */
  #hidden: ReasoningPart[] = [];

  constructor(writer: BlockWriter, showsReasoning: boolean) {
    this.#writer = writer;
    this.#showsReasoning = showsReasoning;
  }

  push(event: AnswerEvent): void {
    switch (event.type) {
      case "text":
        this.#hasText ||= event.text !== "";
        return this.#append("text", event.text);
      case "reasoning":
        if (this.#showsReasoning) this.#append("reasoning", event.text);
        else this.#thoughts += event.text;
        return;
      case "signature":
        return this.#sign(event.signature);
      case "tool-call":
        this.end();
        for (const reasoning of this.#hidden.splice(0)) this.#writer.hide(reasoning);
        return this.#writer.call(event.call);
    }
  }

  /** For an answer that came whole. */
  pushAll(parts: readonly Part[]): void {
    for (const part of parts) {
      if (part.kind === "tool-call") this.push({ type: "tool-call", call: part });
      if (part.kind !== "text" && part.kind !== "reasoning") continue;
      this.push({ type: part.kind, text: part.text });
      if (part.signature) this.#sign(part.signature);
    }
    this.end();
  }

  /** Closes the block that is open. */
  end(signature?: Signature): void {
    if (this.#open) this.#writer.close(signature);
    this.#open = undefined;
  }

  #append(kind: BlockKind, text: string): void {
    if (text === "") return;
    this.#enter(kind);
    this.#writer.append(text);
  }

  #enter(kind: BlockKind): void {
    if (this.#open === kind) return;
    this.end();
    this.#writer.open(this.#open = kind);
  }

  #sign(signature: Signature): void {
    if (this.#open === "reasoning" || (this.#showsReasoning && !this.#hasText)) {
      this.#enter("reasoning");
      return this.end(signature);
    }
    this.#hidden.push({ kind: "reasoning", text: this.#thoughts, signature });
    this.#thoughts = "";
  }
}

/** Hidden reasoning is written after the text that it led to. Providers want it back first. */
export function moveReasoningFirst<Block>(
  blocks: Block[],
  getKind: (block: Block) => unknown,
): void {
  const start = blocks.findIndex((block) => getKind(block) !== "text");
  if (start <= 0) return;
  const end = blocks.findIndex((block, at) => at >= start && getKind(block) !== "reasoning");
  if (end > start) blocks.unshift(...blocks.splice(start, end - start));
}
