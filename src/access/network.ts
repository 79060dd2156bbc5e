import ipaddr from "ipaddr.js";
import type { Config } from "../config/mod.ts";
import { AgentError, type Live } from "../core/mod.ts";

export interface Connection {
  readonly remoteAddr: { readonly hostname: string };
}

// Anchored at both ends: 127.0.0.1.example.com is somebody's domain.
const LOOPBACK = /^(localhost\.?|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i;
const FORWARDING_HEADERS = [
  "forwarded",
  "via",
  "x-forwarded-for",
  "x-forwarded-host",
  "x-forwarded-proto",
  "x-forwarded-port",
  "x-forwarded-prefix",
  "x-forwarded-server",
  "x-original-forwarded-for",
  "x-real-ip",
  "x-client-ip",
  "true-client-ip",
  "cf-connecting-ip",
  "fastly-client-ip",
  "fly-client-ip",
];
const HOST_AND_PORT = /^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/i;

export function isLoopbackName(host: string): boolean {
  return LOOPBACK.test(host);
}

export function isRead({ method }: Request): boolean {
  return method === "GET" || method === "HEAD";
}

/** Where a request comes from, and where its sender thinks the server is. */
export class Network {
  readonly #config: Live<Config>;
  readonly #baseUrl: string | undefined;
  readonly #publicOrigin: string | undefined;
  #lastValidHost: string | undefined;

  constructor(config: Live<Config>, baseUrl: string | undefined) {
    this.#config = config;
    this.#baseUrl = baseUrl;
    this.#publicOrigin = baseUrl && new URL(baseUrl).origin;
  }

  /** The runtime puts `Host` into the request's URL unchecked, and from there it reaches links. */
  checkHost(request: Request): void {
    const host = readHost(request);
    if (host === this.#lastValidHost) return;
    if (!isHost(host)) throw new AgentError("invalid-request", "The Host header is not valid");
    this.#lastValidHost = host;
  }

  baseUrl(request: Request, connection: Connection): string {
    if (this.#baseUrl !== undefined) return this.#baseUrl;
    if (!this.#isProxied(connection)) return readOrigin(request);
    const scheme = lastHop(request, "x-forwarded-proto")?.toLowerCase();
    const host = lastHop(request, "x-forwarded-host");
    const authority = host !== undefined && isHost(host) ? host : readHost(request);
    return `${scheme === "https" ? "https" : "http"}://${authority}`;
  }

  /** The nearest address that is not a trusted proxy. Anything before it may be made up. */
  clientAddress(request: Request, connection: Connection): string {
    const forwarded = request.headers.get("x-forwarded-for")?.split(",") ?? [];
    const hops = [...forwarded.map((hop) => hop.trim()), connection.remoteAddr.hostname];
    return hops.findLast((hop) => !this.#isTrusted(hop)) ?? connection.remoteAddr.hostname;
  }

  /** Why the sender is not a program on this machine, or `undefined` when it is one. */
  whyNotLocal(request: Request, connection: Connection): string | undefined {
    if (!isLoopbackName(connection.remoteAddr.hostname)) return "it comes from another machine";
    if (!isLoopbackName(readHost(request).replace(/:\d+$/, ""))) return "its Host is not localhost";
    const { headers } = request;
    const forwarding = FORWARDING_HEADERS.find((name) => headers.has(name));
    if (forwarding !== undefined) return `it has the forwarding header ${forwarding}`;
    if (this.isFromUnlistedSite(request)) return "its Origin is another site";
  }

  /** Whether a browser sent this for a page that the server did not serve. */
  isCrossSite(request: Request): boolean {
    const site = request.headers.get("sec-fetch-site");
    if (site === "same-origin") return false;
    const origin = request.headers.get("origin");
    // Following a link is harmless, and names no origin.
    if (origin === null) return site !== null && site !== "none" && !isRead(request);
    return origin !== this.#publicOrigin && URL.parse(origin)?.host !== readHost(request);
  }

  /** As `isCrossSite`, but for the pages that `access.corsOrigins` names one by one. */
  isFromUnlistedSite(request: Request): boolean {
    return this.isCrossSite(request) &&
      !this.#config.current.access.corsOrigins.includes(request.headers.get("origin") ?? "");
  }

  #isProxied(connection: Connection): boolean {
    return this.#config.current.access.trustedProxies.length > 0 &&
      this.#isTrusted(connection.remoteAddr.hostname);
  }

  #isTrusted(hop: string): boolean {
    if (!ipaddr.isValid(hop)) return false;
    const address = ipaddr.process(hop);
    return this.#config.current.access.trustedProxies.some((proxy) => {
      if (!proxy.includes("/")) return String(ipaddr.process(proxy)) === String(address);
      const range = ipaddr.parseCIDR(proxy);
      return range[0].kind() === address.kind() && address.match(range);
    });
  }
}

function isHost(text: string): boolean {
  return HOST_AND_PORT.test(text) && URL.canParse(`http://${text}`);
}

function readOrigin({ url }: Request): string {
  return url.slice(0, url.indexOf("/", url.indexOf("//") + 2));
}

function readHost(request: Request): string {
  const origin = readOrigin(request);
  return origin.slice(origin.indexOf("//") + 2);
}

/** The value that the nearest proxy wrote. */
function lastHop(request: Request, header: string): string | undefined {
  return request.headers.get(header)?.split(",").at(-1)?.trim();
}
