import {
  addSizes,
  type Care,
  measurePrompt,
  type PromptSize,
  TYPICAL_OUTPUT_TOKENS,
} from "../../accounting/mod.ts";
import { type Message, once } from "../../core/mod.ts";
import type { Model, Prompt } from "../../providers/mod.ts";
import {
  holdsFile,
  limitMedia,
  listFiles,
  mediaKind,
  readableMessages,
  readableOrNoted,
} from "./parts.ts";

/** The room that earlier turns leave for the answer, when the caller sets no cap. */
const ANSWER_ROOM_TOKENS = 4_096;
/** Room for the answer never claims more than this share of a window. */
const ANSWER_ROOM_SHARE = 0.25;
/** How far an estimate of the prompt is assumed to fall short. */
const ESTIMATE_MARGIN = 1.1;
/** A quick estimate is good enough while this many times as much would fit every window. */
const QUICK_ESTIMATE_MARGIN = 3;

/** A user's message and all that followed it, tool calls and their results included. */
interface Turn {
  messages: Message[];
  /** Measured only when some turns must be left out. */
  size(): PromptSize;
}

/** As much of the conversation as goes to one model. */
export interface Excerpt {
  size: PromptSize;
  keptTurns: number;
  droppedTurns: number;
}

/** The request's messages, which are always sent, and the earlier turns, which may be cut. */
export class Conversation {
  readonly answerTokens: number;
  /** The estimate for all of it, earlier turns included. */
  readonly tokens: number;
  readonly #messages: readonly Message[];
  readonly #cap: number | undefined;
  /** The instructions given in earlier turns, which outlive those turns. */
  readonly #instructions: readonly Message[] = [];
  readonly #turns: readonly Turn[];
  readonly #core: PromptSize;
  readonly #whole: PromptSize;
  readonly needs = { images: false, pdfs: false };
  #mostTurns = Infinity;

  /** Refuses a prompt with a part that no model can read. */
  constructor(prompt: Prompt, history: readonly Message[] = [], smallestWindow = Infinity) {
    const cap = prompt.maxOutputTokens;
    let messages = readableMessages(prompt.messages);
    const earlier = readableOrNoted(history);
    const instructed = messages.some(isInstruction);
    const turns = splitTurns(earlier);
    if (turns.length > 0) {
      // A system prompt leads the conversation, and a result is never sent without its call.
      const leading = messages.findIndex((message) => !isInstruction(message));
      this.#instructions = messages.slice(0, Math.max(leading, 0));
      messages = messages.slice(this.#instructions.length);
      if (messages[0] && holdsResult(messages[0])) messages = [...turns.pop() ?? [], ...messages];
    }
    this.#messages = messages;
    this.#cap = cap;
    if (!instructed && earlier.length > 0) this.#instructions = latestInstructions(earlier);
    const core = earlier.length === 0 && messages === prompt.messages
      ? prompt
      : { ...prompt, messages: this.#instructions.concat(messages) };
    let sizes = measure(core, turns, "quick");
    if (sizes.whole.estimatedTokens * QUICK_ESTIMATE_MARGIN + (cap ?? 0) > smallestWindow) {
      sizes = measure(core, turns, "close");
    }
    this.#core = sizes.core;
    this.#turns = sizes.turns;
    this.#whole = sizes.whole;
    this.tokens = sizes.whole.estimatedTokens;
    this.answerTokens = Math.min(cap ?? Infinity, TYPICAL_OUTPUT_TOKENS);
    for (const { parts } of messages.filter(holdsFile)) {
      for (const file of listFiles(parts)) this.needs[mediaKind(file)] = true;
    }
  }

  /** Why `model` cannot take the request. */
  misfit(model: Model): string | undefined {
    if (this.needs.images && !model.images) return "it does not take images";
    if (this.needs.pdfs && !model.pdfs) return "it does not take PDFs";
    if (!this.overflows(model)) return undefined;
    return `the prompt, about ${this.#core.estimatedTokens} tokens, and its answer do not fit its ` +
      `context window of ${model.contextWindow}`;
  }

  /** Whether it is too long for `model` even with no earlier turns. */
  overflows(model: Model): boolean {
    const needed = this.#core.estimatedTokens + answerRoom(model, this.#cap ?? 1);
    return needed > (model.contextWindow ?? Infinity);
  }

  /** Keeps the newest turns that fit. */
  excerptFor(model: Model): Excerpt {
    const answer = answerRoom(model, this.#cap ?? ANSWER_ROOM_TOKENS);
    const room = (model.contextWindow ?? Infinity) - answer;
    if (this.tokens <= room && this.#turns.length <= this.#mostTurns) {
      return { size: this.#whole, keptTurns: this.#turns.length, droppedTurns: 0 };
    }
    const sizes = [this.#core];
    let tokens = this.#core.estimatedTokens;
    for (const { size } of this.#turns.toReversed()) {
      if (sizes.length > this.#mostTurns || (tokens += size().estimatedTokens) > room) break;
      sizes.push(size());
    }
    const keptTurns = sizes.length - 1;
    const size = keptTurns === 0 ? this.#core : addSizes(sizes);
    return { size, keptTurns, droppedTurns: this.#turns.length - keptTurns };
  }

  messagesFor(model: Model, { droppedTurns }: Excerpt): readonly Message[] {
    if (this.#turns.length + this.#instructions.length === 0) return this.#messages;
    const kept = this.#turns.slice(droppedTurns).flatMap((turn) => turn.messages);
    return [...limitMedia(model, this.#instructions.concat(kept)), ...this.#messages];
  }

  /** From now on, keeps at most half the turns of an excerpt that proved too long. */
  shortenFrom({ keptTurns }: Excerpt): void {
    this.#mostTurns = Math.floor(keptTurns / 2);
  }
}

/** The highest output cap that the window has room for; providers refuse one that is higher. */
export function roomInWindow(model: Model, prompt: PromptSize): number {
  if (model.contextWindow === null) return Infinity;
  const free = model.contextWindow - prompt.estimatedTokens;
  const surelyFree = model.contextWindow - prompt.estimatedTokens * ESTIMATE_MARGIN;
  return Math.ceil(Math.max(surelyFree, free / 2));
}

function answerRoom({ contextWindow, maxOutputTokens }: Model, wanted: number): number {
  return Math.min(wanted, maxOutputTokens ?? wanted, (contextWindow ?? 0) * ANSWER_ROOM_SHARE);
}

/** A conversation as one list, and how many messages after its system prompt are earlier and new. */
export interface JoinedHistory {
  messages: Message[];
  earlier: number;
  current: number;
}

/** All that a model may be sent, in order, with text files as text. */
export function joinHistory(
  given: readonly Message[],
  history: readonly Message[] = [],
): JoinedHistory {
  const [leading, current] = splitInstructions(readableMessages(given));
  const past = readableOrNoted(history);
  const instructions = given.some(isInstruction) ? leading : latestInstructions(past);
  const earlier = past.filter((message) => !isInstruction(message));
  const messages = [...instructions, ...earlier, ...current];
  return { messages, earlier: earlier.length, current: current.length };
}

/** Undoes `joinHistory` for a list that may have changed. In doubt, a message is one never cut. */
export function splitHistory(
  changed: readonly Message[],
  { earlier, current }: JoinedHistory,
): { messages: Message[]; history: Message[] } {
  const [instructions, rest] = splitInstructions(changed);
  const opening = rest.slice(0, Math.max(Math.min(earlier, rest.length - current), 0));
  // Earlier turns open with a user's message and hold no instruction; the rest would be left out.
  const [first] = opening;
  const areTurns = first?.role === "user" && !holdsResult(first) && !opening.some(isInstruction);
  const history = areTurns ? opening : [];
  return { messages: [...instructions, ...rest.slice(history.length)], history };
}

function splitInstructions(messages: readonly Message[]): [Message[], Message[]] {
  const at = messages.findIndex((message) => !isInstruction(message));
  return at === -1 ? [[...messages], []] : [messages.slice(0, at), messages.slice(at)];
}

function holdsResult({ parts }: Message): boolean {
  return parts.some(({ kind }) => kind === "tool-result");
}

function isInstruction({ role }: Message): boolean {
  return role === "system";
}

/** The last run of system messages. */
function latestInstructions(messages: readonly Message[]): Message[] {
  const upToLast = messages.slice(0, messages.findLastIndex(isInstruction) + 1);
  return upToLast.slice(upToLast.findLastIndex((message) => !isInstruction(message)) + 1);
}

function splitTurns(messages: readonly Message[]): Message[][] {
  const turns: Message[][] = [];
  for (const message of messages) {
    if (message.role === "user" && !holdsResult(message)) turns.push([message]);
    else if (message.role !== "system") turns.at(-1)?.push(message);
  }
  return turns;
}

function measure(
  always: Prompt,
  earlier: readonly Message[][],
  care: Care,
): { core: PromptSize; turns: Turn[]; whole: PromptSize } {
  const core = measurePrompt(always, care);
  const turns = earlier.map((messages) => ({
    messages,
    size: once(() => measurePrompt({ messages }, care)),
  }));
  if (turns.length === 0) return { core, turns, whole: core };
  return {
    core,
    turns,
    whole: addSizes([core, measurePrompt({ messages: earlier.flat() }, care)]),
  };
}
