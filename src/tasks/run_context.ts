import { type Caller, type Clock, type Message, type Part, textPart } from "../core/mod.ts";
import type { SkillContext, SkillRouter } from "../skills/mod.ts";

export interface RunContextOptions {
  clock: Clock;
  caller: Caller;
  router: SkillRouter;
  streaming: boolean;
  emit(part: Part): void;
  restart(): boolean;
  earlierTurns(): Promise<Message[]>;
}

/** What a running skill holds. Its functions are bound, so that a skill may destructure it. */
export class RunContext implements SkillContext {
  readonly caller: Caller;
  readonly router: SkillRouter;
  readonly streaming: boolean;
  readonly restart: () => boolean;
  readonly earlierTurns: () => Promise<Message[]>;
  readonly #options: RunContextOptions;
  readonly #abortListeners = new Set<() => void>();
  #controller: AbortController | undefined;
  #aborted = false;
  #keptAlive = 0;
  #progressAt: number;

  constructor(options: RunContextOptions) {
    this.#options = options;
    this.caller = options.caller;
    this.router = options.router;
    this.streaming = options.streaming;
    this.restart = options.restart;
    this.earlierTurns = options.earlierTurns;
    this.#progressAt = options.clock.now();
  }

  get aborted(): boolean {
    return this.#aborted;
  }

  get signal(): AbortSignal {
    if (this.#controller) return this.#controller.signal;
    const controller = this.#controller = new AbortController();
    this.onAbort(() => controller.abort());
    return controller.signal;
  }

  readonly onAbort = (listener: () => void): () => void => {
    if (this.#aborted) listener();
    else this.#abortListeners.add(listener);
    return () => void this.#abortListeners.delete(listener);
  };

  readonly emit = (content: string | Part): void => {
    this.#progressAt = this.#options.clock.now();
    if (content === "" || this.#aborted) return;
    this.#options.emit(typeof content === "string" ? textPart(content) : content);
  };

  readonly keepAlive = (): () => void => {
    let held = true;
    this.#keptAlive++;
    return () => {
      if (held) this.#keptAlive--;
      held = false;
      this.#progressAt = this.#options.clock.now();
    };
  };

  idleSince(cutoff: number): boolean {
    return this.#keptAlive === 0 && this.#progressAt <= cutoff;
  }

  abort(): void {
    this.#aborted = true;
    for (const listener of this.#abortListeners) listener();
    this.#abortListeners.clear();
  }
}
