/** Tags round reasoning that a model writes at the start of its answer. */
const TAGS: readonly [open: string, close: string][] = [
  ["<think>", "</think>"],
  ["◁think▷", "◁/think▷"],
  ["[THINK]", "[/THINK]"],
  ["<seed:think>", "</seed:think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<reasoning>", "</reasoning>"],
];

/** How much of the end of `text` could be the start of `mark`. */
export function measureOverlap(text: string, mark: string): number {
  const first = mark.charAt(0);
  let at = text.indexOf(first, Math.max(0, text.length - mark.length + 1));
  while (at >= 0 && !mark.startsWith(text.slice(at))) at = text.indexOf(first, at + 1);
  return at < 0 ? 0 : text.length - at;
}

/** Tells reasoning in tags at the start of a text from the answer, however the text is split. */
export class InlineReasoning {
  readonly #emit: (type: "text" | "reasoning", text: string) => void;
  readonly #isRequested: (tag: string) => boolean;
  #state: "start" | "reasoning" | "gap" | "answer" = "start";
  #close = "";
  /** Blank text at the start, kept apart so that it is scanned once. */
  #blank = "";
  /** Text that may be the start of a tag. */
  #held = "";

  /** `isRequested` says whether the caller's prompt asks for a tag, which then stays in the answer. */
  constructor(
    emit: (type: "text" | "reasoning", text: string) => void,
    isRequested: (tag: string) => boolean,
  ) {
    this.#emit = emit;
    this.#isRequested = isRequested;
  }

  push(piece: string): void {
    if (this.#state === "answer") return this.#emit("text", piece);
    const text = this.#held + piece;
    this.#held = "";
    if (this.#state === "start") return this.#readStart(text);
    if (this.#state === "reasoning") return this.#readReasoning(text);
    if (!/\S/.test(text)) return;
    this.#state = "answer";
    this.#emit("text", text.trimStart());
  }

  /** Gives up what was held back. */
  flush(): void {
    const text = this.#blank + this.#held;
    this.#blank = this.#held = "";
    if (text !== "") this.#emit(this.#state === "reasoning" ? "reasoning" : "text", text);
  }

  #readStart(text: string): void {
    const rest = text.trimStart();
    this.#blank += text.slice(0, text.length - rest.length);
    this.#held = rest;
    const tag = TAGS.find(([open]) => rest.startsWith(open));
    if (tag && (tag === TAGS[0] || !this.#isRequested(tag[0]))) {
      this.#state = "reasoning";
      this.#close = tag[1];
      this.#blank = this.#held = "";
      this.#readReasoning(rest.slice(tag[0].length));
    } else if (tag || !TAGS.some(([open]) => open.startsWith(rest))) {
      this.#state = "answer";
      this.flush();
    }
  }

  #readReasoning(text: string): void {
    const closed = text.indexOf(this.#close);
    const end = closed >= 0 ? closed : text.length - measureOverlap(text, this.#close);
    if (end > 0) this.#emit("reasoning", text.slice(0, end));
    if (closed < 0) this.#held = text.slice(end);
    else {
      this.#state = "gap";
      this.push(text.slice(end + this.#close.length));
    }
  }
}
