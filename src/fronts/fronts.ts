import type { TokenEstimate } from "../../schemas/fronts/messages.ts";
import { type Accounting, measurePrompt, toUsd } from "../accounting/mod.ts";
import { AgentError, type Caller, type Metadata, newId, SECOND } from "../core/mod.ts";
import type { Protocol } from "../providers/mod.ts";
import type { Answer, Router } from "../routing/mod.ts";
import { checkMessageCounts } from "../tasks/mod.ts";
import { AnswerStream } from "./answer_stream.ts";
import { chatFront } from "./chat/front.ts";
import { explainFailure } from "./errors.ts";
import type { Front, Turn } from "./front.ts";
import { describeOutcome, describeSource, readBudget, readSessionId } from "./headers.ts";
import { messagesFront } from "./messages/front.ts";
import { createResponsesFront } from "./responses/front.ts";
import { type Reader, ResponseStore, type ResponseStoreOptions } from "./responses/store.ts";
import { Signer } from "./signatures.ts";

export interface FrontsOptions extends ResponseStoreOptions {
  router: Router;
  accounting: Accounting;
}

/** One HTTP request to a front. */
export interface FrontRequest {
  body: unknown;
  headers: Headers;
  caller: Caller;
  /** Aborts the provider's call. If its reason is an `AgentError`, the caller is told that. */
  signal: AbortSignal;
  /** Is disposed of when the reply has ended. */
  resources: DisposableStack;
}

/** A decoded request, ready to be routed. */
export interface Exchange {
  streams: boolean;
  /** For the reply, whatever becomes of it. Complete once `send` or `stream` has settled. */
  headers: Record<string, string>;
  send(): Promise<Metadata>;
  /** Resolves at the first content or keep-alive, so that an early failure has a real status. */
  stream(): Promise<AnswerStream>;
}

/** Serves the router in the providers' own protocols, with no task behind a request. */
export class Fronts {
  readonly chat: Front = chatFront;
  readonly messages: Front = messagesFront;
  readonly responses: Front;
  readonly storedResponses: ResponseStore;
  readonly #options: FrontsOptions;
  readonly #signers = new Map<Protocol, Signer>();

  constructor(options: FrontsOptions) {
    this.#options = options;
    this.storedResponses = new ResponseStore(options);
    this.responses = createResponsesFront(this.storedResponses);
    options.config.onChange(() => this.#signers.clear());
  }

  async open(front: Front, request: FrontRequest): Promise<Exchange> {
    const { router, accounting, runtime: { clock, memory } } = this.#options;
    const { caller, signal } = request;
    const requestId = newId();
    const budgetUsd = readBudget(request.headers, request.body);
    const turn = await this.#decode(front, request, requestId);
    const headers: Record<string, string> = { "x-request-id": requestId, "request-id": requestId };
    if (turn.omittedTools?.length) headers["x-omniroute-omitted-tools"] = turn.omittedTools.join();

    async function route(sink?: AnswerStream): Promise<[Answer, number | null]> {
      const account = accounting.account({ taskId: requestId, caller, budgetUsd });
      const outcome = await router.route(turn.request, { account, signal, sink, via: front.via });
      const { ending, spent } = outcome;
      const cost = spent.cost === null ? null : toUsd(spent.cost);
      Object.assign(headers, describeOutcome(outcome, cost));
      if (ending.kind === "answered") return [ending.answer, cost];
      throw signal.reason instanceof AgentError
        ? signal.reason
        : explainFailure(outcome, front.protocol);
    }

    return {
      streams: turn.streams,
      headers,
      send: async () => turn.encodeReply(...await route()),
      async stream(): Promise<AnswerStream> {
        const encoder = turn.openStream();
        const stream = new AnswerStream(encoder, request.resources.use(memory.lease(caller.owner)));
        await stream.start(route(stream).then((ending) => encoder.finish(...ending)), clock);
        if (stream.source) Object.assign(headers, describeSource(stream.source));
        return stream;
      },
    };
  }

  /** Estimates the prompt of a Messages request. */
  async countTokens(request: FrontRequest): Promise<TokenEstimate> {
    const turn = await this.#decode(this.messages, request, newId());
    this.#options.router.check(turn.request);
    return { input_tokens: measurePrompt(turn.request, "close").estimatedTokens };
  }

  /** Reads stored responses as this request's caller, within its share of the memory. */
  reader({ caller: { owner }, signal, resources }: FrontRequest): Reader {
    const { memory } = this.#options.runtime;
    return {
      owner,
      holdMemory: (bytes) => resources.use(memory.lease(owner)).growWhenFree(bytes, signal),
    };
  }

  async #decode(front: Front, request: FrontRequest, requestId: string): Promise<Turn> {
    const { clock } = this.#options.runtime;
    const { body, headers } = request;
    const turn = await front.decode(body, {
      requestId,
      headers,
      createdAt: Math.floor(clock.now() / SECOND),
      signer: this.#signers.getOrInsertComputed(front.protocol, this.#createSigner),
      reader: this.reader(request),
    });
    const routed = turn.request;
    checkMessageCounts(routed.messages, this.#options.config.current.limits);
    routed.model = routed.model?.trim() || undefined;
    routed.conversationId = readSessionId(headers) ?? routed.conversationId;
    routed.expectsFollowUp = routed.conversationId !== undefined;
    return turn;
  }

  readonly #createSigner = (protocol: Protocol): Signer => {
    const speakers = this.#options.config.current.providers.filter((provider) =>
      provider.protocol === protocol || provider.models.some((model) => model.protocol === protocol)
    );
    return new Signer(protocol, speakers.length);
  };
}
