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
  PendingCall,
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

  function start(call: Call): Exchange {
    return new Exchange(call, runtime, maxReplyBytes());
  }

  function callWithToken(call: Call, tokens: TokenSource): PendingCall {
    let exchange = start(call);
    let aborted = false;
    const attempt = async (): Promise<CallResult> => {
      const current = exchange;
      let used: string | undefined;
      tokens.get().then((token) => {
        if (typeof token === "string") send(current, call, used = token);
        else current.stop(token);
      });
      const result = await current.result;
      if (used && result.failure?.status === 401) tokens.reject(used);
      return result;
    };
    return {
      // A token can be revoked before it expires, so a refusal earns one try with a new one.
      result: attempt().then((result) => {
        if (aborted || result.billable || result.failure?.status !== 401) return result;
        exchange = start(call);
        return attempt();
      }),
      abort(): void {
        aborted = true;
        exchange.abort();
      },
    };
  }

  return {
    call(call: Call): PendingCall {
      if (call.provider.oauth) return callWithToken(call, tokensOf(call.provider.oauth));
      const exchange = start(call);
      send(exchange, call, call.connection.apiKey);
      return exchange;
    },
    oauthStatus: ({ oauth }) => oauth ? tokensOf(oauth).status : null,
    close: () => transport.close(),
  };
}
