import {
  describeError,
  encodeJson,
  type Environment,
  estimateMemory,
  LARGE_WORK_BYTES,
  type Runtime,
} from "../core/mod.ts";
import { Exchange } from "./exchange.ts";
import { streamBody } from "./long_body.ts";
import { TokenSource } from "./oauth.ts";
import { requestHeaders } from "./protocols/mod.ts";
import { findProtocol } from "./quirks.ts";
import { buildRequest } from "./request.ts";
import { withTraceContext } from "./trace_context.ts";
import { type Route, Transport } from "./transport.ts";
import type {
  Call,
  CallResult,
  Connection,
  Failure,
  OAuthClient,
  Protocol,
  Provider,
  ProviderClient,
} from "./types.ts";

export interface ProviderClientOptions {
  runtime: Runtime;
  maxReplyBytes: () => number;
  /** Where the proxy variables are read. Defaults to the process's environment. */
  env?: Environment;
}

/** What is worked out once for each protocol of a provider. */
interface Endpoint {
  route: Route;
  origin: string;
  basePath: string;
  /** The base URL's query, without its `?`. */
  query: string;
  headers: Map<Connection["apiKey"], Record<string, string>>;
}

/** A signature is bound to its key and to the turns before it, and either may have changed. */
function refusedSignature({ prompt }: Call, { failure, billable }: CallResult): boolean {
  return failure?.class === "refused" && !billable &&
    /signature|encrypted|thinking.? block/i.test(failure.message) &&
    (prompt.native?.bodyFor !== undefined ||
      prompt.messages.some(({ parts }) => parts.some((part) => part.signature)));
}

export function createProviderClient(options: ProviderClientOptions): ProviderClient {
  const { runtime, maxReplyBytes, env } = options;
  const transport = new Transport(env);
  const endpoints = new WeakMap<Provider, Partial<Record<Protocol, Endpoint>>>();
  // Keyed by the credentials, so that a token outlives a reload of the config.
  const tokenSources = new Map<string, TokenSource>();

  function findEndpoint(provider: Provider, protocol: Protocol): Endpoint {
    const known = endpoints.get(provider);
    if (known?.[protocol]) return known[protocol];
    const url = new URL(provider.protocolUrls?.[protocol] ?? provider.baseUrl);
    const endpoint: Endpoint = {
      route: transport.route(url),
      origin: url.origin,
      basePath: url.pathname.replace(/\/$/, ""),
      query: url.search.slice(1),
      headers: new Map(
        provider.connections.map((
          { apiKey },
        ) => [apiKey, requestHeaders(provider, apiKey, protocol)]),
      ),
    };
    endpoints.set(provider, { ...known, [protocol]: endpoint });
    return endpoint;
  }

  function findTokenSource(client: OAuthClient): TokenSource {
    const key = JSON.stringify(client);
    const source = tokenSources.get(key) ?? new TokenSource(client, runtime, transport);
    tokenSources.set(key, source);
    return source;
  }

  /** `credential` is a key, or an OAuth token that is still to come. */
  async function exchange(
    call: Call,
    signed: boolean,
    credential: string | undefined | Promise<string | Failure>,
  ): Promise<CallResult> {
    const { provider, signal } = call;
    const current = new Exchange(call, runtime, maxReplyBytes());
    let ignored: string[] | undefined;

    async function send(given: string | undefined | Failure): Promise<void> {
      if (typeof given === "object") return current.stop(given);
      const protocol = findProtocol(provider, call.model);
      try {
        const { route, origin, basePath, query, headers } = findEndpoint(provider, protocol);
        const request = buildRequest(call, signed);
        const path = basePath + request.path;
        const standing = headers.get(given) ?? requestHeaders(provider, given, protocol);
        ignored = request.ignored;
        const sent = withTraceContext(
          request.headers ? { ...standing, ...request.headers } : standing,
        );
        const isLong = estimateMemory(call.prompt.messages) >= LARGE_WORK_BYTES;
        const long = isLong ? await streamBody(request.body) : undefined;
        current.send(route, {
          origin,
          method: "POST",
          path: query === "" ? path : `${path}${path.includes("?") ? "&" : "?"}${query}`,
          headers: long ? { ...sent, "content-length": `${long.length}` } : sent,
          body: long?.body ?? encodeJson(request.body),
        });
      } catch (error) {
        current.stop({ class: "unfit-request", message: `Not sent: ${describeError(error)}` });
      }
    }

    const abort = (): void => current.abort();
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    else if (credential instanceof Promise) credential.then(send);
    else void send(credential);
    const result = await current.result;
    signal.removeEventListener("abort", abort);
    result.ignored = ignored;
    return result;
  }

  /** A token can be revoked before it expires, so a refusal earns one try with a new one. */
  async function callWithToken(
    call: Call,
    signed: boolean,
    tokens: TokenSource,
    mayRetry = true,
  ): Promise<CallResult> {
    const token = tokens.get();
    const result = await exchange(call, signed, token);
    if (result.failure?.status !== 401) return result;
    const used = await token;
    if (typeof used === "string") tokens.reject(used);
    return mayRetry && !result.billable ? callWithToken(call, signed, tokens, false) : result;
  }

  function authenticateAndCall(call: Call, signed: boolean): Promise<CallResult> {
    const { provider: { oauth }, connection } = call;
    return oauth
      ? callWithToken(call, signed, findTokenSource(oauth))
      : exchange(call, signed, connection.apiKey);
  }

  return {
    async call(call: Call): Promise<CallResult> {
      const result = await authenticateAndCall(call, true);
      return refusedSignature(call, result) ? authenticateAndCall(call, false) : result;
    },
    oauthStatus: ({ oauth }) => oauth ? findTokenSource(oauth).status : null,
    close: () => transport.close(),
  };
}
