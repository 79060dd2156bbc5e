import { describeError, type Environment, type Runtime } from "../core/mod.ts";
import { Exchange } from "./exchange.ts";
import { TokenSource } from "./oauth.ts";
import { ADAPTERS, requestHeaders } from "./protocols/mod.ts";
import { withTraceContext } from "./trace_context.ts";
import { type Route, Transport } from "./transport.ts";
import type {
  Call,
  CallResult,
  Connection,
  OAuthClient,
  Provider,
  ProviderClient,
} from "./types.ts";

export interface ProviderClientOptions {
  runtime: Runtime;
  maxReplyBytes: () => number;
  /** Where the proxy variables are read. Defaults to the process's environment. */
  env?: Environment;
}

/** What is worked out once for each provider of a config. */
interface Endpoint {
  route: Route;
  origin: string;
  basePath: string;
  /** The base URL's query, without its `?`. */
  query: string;
  headers: Map<Connection["apiKey"], Record<string, string>>;
}

export function createProviderClient(options: ProviderClientOptions): ProviderClient {
  const { runtime, maxReplyBytes, env } = options;
  const transport = new Transport(env);
  const endpoints = new WeakMap<Provider, Endpoint>();
  // Keyed by the credentials, so that a token outlives a reload of the config.
  const tokenSources = new Map<string, TokenSource>();

  function endpointOf(provider: Provider): Endpoint {
    const known = endpoints.get(provider);
    if (known) return known;
    const url = new URL(provider.baseUrl);
    const endpoint: Endpoint = {
      route: transport.route(url),
      origin: url.origin,
      basePath: url.pathname.replace(/\/$/, ""),
      query: url.search.slice(1),
      headers: new Map(
        provider.connections.map(({ apiKey }) => [apiKey, requestHeaders(provider, apiKey)]),
      ),
    };
    endpoints.set(provider, endpoint);
    return endpoint;
  }

  function tokensOf(client: OAuthClient): TokenSource {
    const key = JSON.stringify(client);
    const source = tokenSources.get(key) ?? new TokenSource(client, runtime, transport);
    tokenSources.set(key, source);
    return source;
  }

  function send(exchange: Exchange, call: Call, credential: string | undefined): void {
    const { provider } = call;
    const adapter = ADAPTERS[provider.protocol];
    try {
      const { route, origin, basePath, query, headers } = endpointOf(provider);
      const path = basePath + adapter.path(call);
      exchange.send(route, {
        origin,
        method: "POST",
        path: query === "" ? path : `${path}${path.includes("?") ? "&" : "?"}${query}`,
        headers: withTraceContext(headers.get(credential) ?? requestHeaders(provider, credential)),
        body: JSON.stringify(adapter.body(call)),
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

  async function callWithToken(call: Call, tokens: TokenSource): Promise<CallResult> {
    let used: string | undefined;
    const result = await exchange(call, async (current) => {
      const token = await tokens.get();
      if (typeof token === "string") send(current, call, used = token);
      else current.stop(token);
    });
    if (used && result.failure?.status === 401) tokens.reject(used);
    return result;
  }

  return {
    async call(call: Call): Promise<CallResult> {
      const { oauth } = call.provider;
      if (!oauth) return exchange(call, (current) => send(current, call, call.connection.apiKey));
      const result = await callWithToken(call, tokensOf(oauth));
      // A token can be revoked before it expires, so a refusal earns one try with a new one.
      const refused = !result.billable && result.failure?.status === 401;
      return refused ? callWithToken(call, tokensOf(oauth)) : result;
    },
    oauthStatus: ({ oauth }) => oauth ? tokensOf(oauth).status : null,
    close: () => transport.close(),
  };
}
