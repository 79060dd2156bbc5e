import type { EventSourceMessage } from "eventsource-parser";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { z } from "zod";
import { HubCreated, HubRunners, HubTask } from "../../schemas/conductor_hub.ts";
import { AgentError, type Clock, describeError, type ErrorKind, MINUTE } from "../core/mod.ts";

// A connection can die without a word, so a stream this quiet is opened afresh.
const SILENCE_MS = 5 * MINUTE;
const LARGEST_EVENT = 8 * 1024 * 1024;
const QUOTED_LENGTH = 300;
/** The refusals that the caller can do something about. */
const REFUSAL_KINDS: Record<number, ErrorKind> = {
  400: "invalid-params",
  413: "too-large",
  422: "invalid-params",
  429: "rate-limited",
};

export interface HubJob {
  repo: { url: string; base_ref: string };
  spec: { prompt: string };
  mode: string;
  requirements?: { cli?: string | undefined; model?: string | undefined } | undefined;
}

/** The hub answered, and said no. */
export class HubRefusal extends AgentError {
  readonly hubStatus: number;

  constructor(hubStatus: number, said: string) {
    const refused = hubStatus === 413 ? "refused the request as too large," : "refused";
    super(
      REFUSAL_KINDS[hubStatus] ?? "unavailable",
      `The Conductor hub ${refused} with HTTP ${hubStatus}${said && `: ${said}`}`,
    );
    this.hubStatus = hubStatus;
  }
}

export interface HubOptions {
  url: string;
  token: string | undefined;
  orchestratorToken: string | undefined;
  clock: Clock;
  timeoutMs(): number;
  scrub(text: string): string;
}

/** The client of an OmniConductor hub. Every call has a deadline and follows no redirect. */
export class Hub {
  readonly url: string;
  readonly #options: HubOptions;
  readonly #underWay = new Set<AbortController>();

  constructor(options: HubOptions) {
    this.url = options.url;
    this.#options = options;
  }

  /** Resolves with the hub's id for the job. */
  async submit(job: HubJob): Promise<string> {
    const { orchestratorToken, token } = this.#options;
    const text = await this.#call("POST", "/v1/tasks", job, orchestratorToken ?? token);
    return decode(HubCreated, text).id;
  }

  async runners(): Promise<HubRunners> {
    return decode(HubRunners, await this.#call("GET", "/v1/runners"));
  }

  async task(id: string): Promise<HubTask> {
    return decode(HubTask, await this.#call("GET", `/v1/tasks/${encodeURIComponent(id)}`));
  }

  async cancel(id: string): Promise<void> {
    await this.#call("POST", `/v1/tasks/${encodeURIComponent(id)}/cancel`);
  }

  /** The events after `cursor`, until the hub ends the stream or `signal` aborts. */
  async *events(
    cursor: string,
    signal: AbortSignal,
    onOpen: () => void,
  ): AsyncGenerator<EventSourceMessage> {
    const { clock, timeoutMs, token } = this.#options;
    const late = new AbortController();
    const stop = (): void => late.abort();
    signal.throwIfAborted();
    signal.addEventListener("abort", stop);
    let stopTimer = clock.after(timeoutMs(), () => late.abort(new Error("no answer in time")));
    const heard = (): void => {
      stopTimer();
      stopTimer = clock.after(SILENCE_MS, () => late.abort(new Error("the stream went silent")));
    };
    try {
      const path = `/v1/events?last_event_id=${encodeURIComponent(cursor)}`;
      const { body } = await this.#send("GET", path, undefined, token, late.signal);
      if (!body) return;
      heard();
      onOpen();
      const parser = new EventSourceParserStream({
        onComment: heard,
        maxBufferSize: LARGEST_EVENT,
      });
      // Deno forgets the signal of a fetch once its Response has been collected.
      const text = body.pipeThrough(new TextDecoderStream(), { signal: late.signal });
      for await (const event of text.pipeThrough(parser)) {
        heard();
        yield event;
      }
    } finally {
      stopTimer();
      signal.removeEventListener("abort", stop);
    }
  }

  /** Cuts off the calls that are waiting for the hub. */
  close(): void {
    for (const call of this.#underWay) call.abort();
  }

  async #call(
    method: string,
    path: string,
    body?: unknown,
    token: string | undefined = this.#options.token,
  ): Promise<string> {
    const timeoutMs = this.#options.timeoutMs();
    const late = new AbortController();
    this.#underWay.add(late);
    const stopTimer = this.#options.clock
      .after(timeoutMs, () => late.abort(new Error(`no answer within ${timeoutMs} ms`)));
    try {
      return await (await this.#send(method, path, body, token, late.signal)).text();
    } catch (error) {
      if (error instanceof AgentError) throw error;
      const inDoubt = method === "POST" && late.signal.aborted;
      const message = inDoubt
        ? `The Conductor hub may have acted, so check before sending this again: ${
          describeError(error)
        }`
        : `The Conductor hub cannot be reached: ${describeError(error)}`;
      throw new AgentError("unavailable", message);
    } finally {
      stopTimer();
      this.#underWay.delete(late);
    }
  }

  async #send(
    method: string,
    path: string,
    body: unknown,
    token: string | undefined,
    signal: AbortSignal,
  ): Promise<Response> {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
      },
      body: JSON.stringify(body),
      redirect: "manual",
      signal,
    });
    if (response.ok) return response;
    // Scrubbed before it is cut, or the start of a token could survive.
    const said = this.#options.scrub(await response.text()).slice(0, QUOTED_LENGTH).trim();
    if (response.status >= 400) throw new HubRefusal(response.status, said);
    throw senseless(`it redirects (HTTP ${response.status})`);
  }
}

function senseless(why: string): AgentError {
  return new AgentError("unavailable", `The Conductor hub's reply makes no sense: ${why}`);
}

export function decode<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    throw senseless(error instanceof SyntaxError ? "it is not JSON" : "it has an unknown shape");
  }
}
