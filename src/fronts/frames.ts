import { type Metadata, sseFrame } from "../core/mod.ts";

const EVENT_NAME = /^[\w.-]+$/;

/** Gathers server-sent events that are each named by their `type`. */
export class NamedFrames {
  #text = "";

  /** A provider chooses the types that pass through, so one may not be fit for the `event:` line. */
  add(event: Metadata): this {
    const { type } = event;
    this.#text += sseFrame(
      event,
      typeof type === "string" && EVENT_NAME.test(type) ? type : undefined,
    );
    return this;
  }

  take(): string {
    const text = this.#text;
    this.#text = "";
    return text;
  }
}
