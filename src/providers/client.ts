import { describeError, type Environment, type Runtime } from "../core/mod.ts";
import { Exchange } from "./exchange.ts";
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

  function send(
    exchange: Exchange,
    call: Call,
    credential: string | undefined,
    signed: boolean,
  ): void {
    const { provider } = call;
    const protocol = findProtocol(provider, call.model);
    try {
      const { route, origin, basePath, query, headers } = findEndpoint(provider, protocol);
      const request = buildRequest(call, signed);
      const path = basePath + request.path;
      const standing = headers.get(credential) ?? requestHeaders(provider, credential, protocol);
      exchange.send(route, {
        origin,
        method: "POST",
        path: query === "" ? path : `${path}${path.includes("?") ? "&" : "?"}${query}`,
        headers: withTraceContext(request.headers ? { ...standing, ...request.headers } : standing),
        body: JSON.stringify(request.body),
      });
    } catch (error) {
      exchange.stop({ class: "unfit-request", message: `Not sent: ${describeError(error)}` });
    }
  }

  async function exchange(call: Call, begin: (exchange: Exchange) => void): Promise<CallResult> {
    const { signal } = call;
    const current = new Exchange(call, runtime, maxReplyBytes());
    const abort = (): void => current.abort();
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    else begin(current);
    const result = await current.result;
    signal.removeEventListener("abort", abort);
    return result;
  }

  async function callWithToken(
    call: Call,
    tokens: TokenSource,
    signed: boolean,
  ): Promise<CallResult> {
    let used: string | undefined;
    const result = await exchange(call, async (current) => {
      const token = await tokens.get();
      if (typeof token === "string") send(current, call, used = token, signed);
      else current.stop(token);
    });
    if (used && result.failure?.status === 401) tokens.reject(used);
    return result;
  }

  async function authenticateAndCall(call: Call, signed: boolean): Promise<CallResult> {
    const { provider: { oauth }, connection } = call;
    if (!oauth) return exchange(call, (current) => send(current, call, connection.apiKey, signed));
    const result = await callWithToken(call, findTokenSource(oauth), signed);
    // A token can be revoked before it expires, so a refusal earns one try with a new one.
    const refused = !result.billable && result.failure?.status === 401;
    return refused ? callWithToken(call, findTokenSource(oauth), signed) : result;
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
