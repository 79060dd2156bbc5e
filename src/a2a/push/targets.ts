import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import type { Config } from "../../config/mod.ts";
import { AgentError, type Clock, type Live, SECOND } from "../../core/mod.ts";

/** Gives every address of a host name. */
export type ResolveHost = (hostname: string) => Promise<readonly string[]>;

/** A slow name server holds up a registration for no longer than this. */
const ADMISSION_MS = 2 * SECOND;

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");

/** Decides where webhooks may be sent: to public addresses, and to the hosts the operator allows. */
export class Targets {
  readonly #config: Live<Config>;
  readonly #clock: Clock;
  readonly #resolve: ResolveHost;

  constructor(config: Live<Config>, clock: Clock, resolve: ResolveHost = askTheSystem) {
    this.#config = config;
    this.#clock = clock;
    this.#resolve = resolve;
  }

  /** Refuses a URL that is known to be no target. One that does not resolve yet passes. */
  async admit(text: string): Promise<void> {
    const url = URL.parse(text);
    if (url?.protocol !== "http:" && url?.protocol !== "https:") {
      throw refusal("must start with http:// or https://");
    }
    if (url.username !== "" || url.password !== "") {
      throw refusal("must not hold a user name or password. Use authentication for them");
    }
    if (this.#allows(url.hostname, url)) return;
    const patience = new AbortController();
    const stopTimer = this.#clock.after(ADMISSION_MS, () => patience.abort());
    try {
      await this.resolveAddresses(url, patience.signal);
    } catch (error) {
      if (error instanceof AgentError) throw error;
    } finally {
      stopTimer();
    }
  }

  /** The addresses that may be connected to for `url`. One that may not refuses them all. */
  async resolveAddresses(url: URL, signal: AbortSignal): Promise<readonly string[]> {
    const addresses = await Promise.race([
      this.#lookUp(url.hostname),
      once(signal, "abort").then((): string[] => []),
    ]);
    if (addresses.length === 0) throw new Error(`${url.hostname} has no address`);
    const permitted = (address: string): boolean =>
      isPublic(address) || this.#allows(isIP(address) === 6 ? `[${address}]` : address, url);
    if (this.#allows(url.hostname, url) || addresses.every(permitted)) return addresses;
    throw refusal(`names ${url.hostname}, which is not public, nor in push.allowedHosts`);
  }

  #lookUp(hostname: string): Promise<readonly string[]> {
    const literal = hostname.replace(/^\[(.*)\]$/, "$1");
    if (isIP(literal)) return Promise.resolve([literal]);
    // RFC 6761 fixes what these names mean, whatever a name server says.
    if (/(^|\.)localhost\.?$/.test(hostname)) return Promise.resolve(["127.0.0.1", "::1"]);
    if (/(^|\.)invalid\.?$/.test(hostname)) return Promise.resolve([]);
    return this.#resolve(hostname);
  }

  #allows(hostname: string, { port, protocol }: URL): boolean {
    const { allowedHosts } = this.#config.current.push;
    const host = hostname.replace(/\.$/, "");
    const effectivePort = port || (protocol === "https:" ? "443" : "80");
    return allowedHosts.includes(host) || allowedHosts.includes(`${host}:${effectivePort}`);
  }
}

async function askTheSystem(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

function isPublic(text: string): boolean {
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4) return address.range() === "unicast";
  // A NAT64 address stands for the IPv4 address in its last four bytes.
  if (address.range() === "rfc6052") return isPublic(address.toByteArray().slice(12).join("."));
  return address.range() === "unicast" && address.match(GLOBAL_UNICAST);
}

function refusal(problem: string): AgentError {
  return new AgentError("invalid-params", `Invalid params: the webhook's url ${problem}`);
}
