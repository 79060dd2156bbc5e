import createFetchClient, { type Client } from "openapi-fetch";
import { errorFrom } from "./errors.ts";
import type { paths } from "./generated/api.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** How to reach the server. */
export interface ClientOptions {
  /** Where the server is, with or without `/a2a` at the end. @default "http://127.0.0.1:20128" */
  baseUrl?: string | URL | undefined;
  /** An API key or access token. A browser on the server's own origin can use its login instead. */
  apiKey?: string | undefined;
  /** Sent with every call. */
  headers?: Record<string, string> | undefined;
  /** A stream that is silent for this long, even of heartbeats, has dropped. @default 60000 */
  streamIdleMs?: number | undefined;
  /** Sends each request. @default globalThis.fetch */
  fetch?: ((request: Request) => Promise<Response>) | undefined;
}

/** What every call takes. */
export interface CallOptions {
  /** Aborts the call, which then throws the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Laid over the client's headers. */
  headers?: Record<string, string> | undefined;
  /**
   * Makes a send safe to repeat: the same key and request give the same task, paid for once.
   * Aborting then leaves the task running, so that a repeat can still get its answer.
   */
  idempotencyKey?: string | undefined;
}

/** An `AbortController` serves as options, and a spread alone would lose its signal. */
export function extend<Options extends CallOptions>(
  options: Options,
  more: Partial<Options>,
): Options {
  return { ...options, signal: options.signal, ...more };
}

export interface Exchange extends CallOptions {
  path?: object | undefined;
  query?: object | undefined;
  body?: unknown;
}

export interface Transport {
  http: Client<paths>;
  streamIdleMs: number;
  /** Gives a successful reply with its body unread, and throws for any other. */
  exchange(method: string, route: string, exchange: Exchange): Promise<Response>;
}

/** openapi-fetch without its types, for routes that are picked at run time. */
type Send = (
  method: string,
  route: string,
  init: object,
) => Promise<{ response: Response; error?: unknown }>;

function parseBaseUrl(baseUrl: string | URL): string {
  const url = String(baseUrl).trim();
  // In a browser, a path alone is relative to the page.
  if (/^(https?:\/\/|[./]|$)/i.test(url)) return url.replace(/((?<!:\/)\/a2a)?\/*$/, "");
  throw new TypeError(`baseUrl must start with http:// or https://, but is "${url}"`);
}

/** JSON would carry it as null, which turns a budget that was misread into no budget. */
function refuseNaN(key: string, value: unknown): unknown {
  if (Number.isNaN(value)) throw new TypeError(`${key} is NaN`);
  return value;
}

export function createTransport(options: ClientOptions): Transport {
  const apiKey = options.apiKey?.trim();
  // A runtime's own complaint about the header would quote the key.
  if (apiKey && /[^ -~]/.test(apiKey)) throw new TypeError("apiKey must be printable ASCII");
  const http = createFetchClient<paths>({
    baseUrl: parseBaseUrl(options.baseUrl ?? "http://127.0.0.1:20128"),
    headers: { ...(apiKey && { authorization: `Bearer ${apiKey}` }), ...options.headers },
    fetch: options.fetch ?? ((request) => fetch(request)),
    bodySerializer: (body) => JSON.stringify(body, refuseNaN),
    // Neither the key nor a prompt goes anywhere but to `baseUrl`.
    redirect: "manual",
  });
  return {
    http,
    streamIdleMs: Math.min(options.streamIdleMs ?? 60_000, LONGEST_TIMER_MS),
    async exchange(method, route, exchange): Promise<Response> {
      const { path, query, body, signal, idempotencyKey: key } = exchange;
      const headers = { ...(key !== undefined && { "Idempotency-Key": key }), ...exchange.headers };
      for (const [name, value] of Object.entries(path ?? {})) {
        // Such a segment would vanish from the URL, which would then name another route.
        if (/^\.{0,2}$/.test(value ?? "")) throw new TypeError(`path.${name} cannot be "${value}"`);
      }
      const init = { params: { path, query }, body, headers, signal, parseAs: "stream" };
      const { response, error } = await (http.request as Send)(method, route, init);
      if (response.ok) return response;
      throw errorFrom(response, error);
    },
  };
}

export function hasType({ headers }: Response, type: string): boolean {
  return headers.get("content-type")?.includes(type) ?? false;
}

export async function readBody(response: Response): Promise<unknown> {
  const text = await response.text();
  return text && hasType(response, "json") ? JSON.parse(text) : text || undefined;
}
