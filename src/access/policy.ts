import type { AccessLevel } from "../../schemas/routes/contract.ts";
import { AgentError, type Caller, type Clock, NO_OWNER } from "../core/mod.ts";
import { type Credential, hasExpired, isReadOnly } from "./credential.ts";
import type { Deployment } from "./environment.ts";
import type { Keyring } from "./keyring.ts";
import { type Connection, isRead, type Network } from "./network.ts";
import { presentedSecret, sessionSecret } from "./presented.ts";
import { RateWindow } from "./rate_window.ts";
import type { SettingsStore } from "./settings.ts";

const STRANGER: Caller = { owner: NO_OWNER, manages: false };
const LOCAL_OPERATOR: Caller = { owner: NO_OWNER, manages: true };

const AS_BEARER = 'Send it as "Authorization: Bearer KEY".';
const NEEDS_KEY = `the API key is missing or wrong. ${AS_BEARER}`;
const NEEDS_MANAGER = `this needs a login or a management key or token. ${AS_BEARER}`;
const NEEDS_OPERATOR = `delegating needs OMNIROUTE_API_KEY itself. ${AS_BEARER}`;
const NEEDS_SETUP = "this needs the set-up token, which start-up prints and the file " +
  `setup-token in the data folder holds. ${AS_BEARER}`;

export interface PolicyOptions {
  keyring: Keyring;
  settings: SettingsStore;
  network: Network;
  deployment: Deployment;
  clock: Clock;
}

/** The one place that says who may do what. It works from memory and reads no body. */
export class Policy {
  readonly #keyring: Keyring;
  readonly #settings: SettingsStore;
  readonly #network: Network;
  readonly #deployment: Deployment;
  readonly #clock: Clock;
  readonly #rates = new Map<string, RateWindow>();

  constructor({ keyring, settings, network, deployment, clock }: PolicyOptions) {
    this.#keyring = keyring;
    this.#settings = settings;
    this.#network = network;
    this.#deployment = deployment;
    this.#clock = clock;
  }

  get agentNeedsKey(): boolean {
    const { requireApiKey, exposure } = this.#deployment;
    return this.#keyring.hasHadKey || (requireApiKey ?? exposure !== undefined);
  }

  /** The span before the first credential, in which a local caller is taken for the operator. */
  get #inFirstWindow(): boolean {
    return !this.#keyring.hasHadCredential && this.#deployment.requireApiKey !== true;
  }

  /** Whether the operator has put the server within reach of others and asked for no key. */
  get #isOpenToAll(): boolean {
    return this.#deployment.requireApiKey === false && this.#deployment.exposure !== undefined;
  }

  authorize(level: AccessLevel, request: Request, connection: Connection): Caller {
    this.#network.checkHost(request);
    if (level === "public") return STRANGER;
    const loginOff = (level === "tasks" || level === "delegate") &&
      !this.#settings.current.requireLogin;
    const credential = level === "inference"
      ? this.#findUsable(request.headers.get("x-api-key")) ?? this.identify(request)
      : this.identify(request, loginOff);
    const caller = credential !== undefined && (!isForAgent(level) || opensAgent(credential))
      ? this.#admitHolder(level, request, credential, loginOff)
      : this.#admitAnonymous(level, request, connection, loginOff);
    const mayDelegate = this.#mayDelegate(caller, credential);
    if (level === "delegate" && this.#operatorAloneDelegates) {
      if (!mayDelegate || !request.headers.has("authorization")) throw unauthorized(NEEDS_OPERATOR);
    }
    if (credential !== undefined) this.#countRequest(credential);
    const { owner, manages, allowedTargets, budget } = caller;
    return { owner, manages, allowedTargets, budget, mayDelegate };
  }

  /** Whether the request would be let into the management routes, leaving rates aside. */
  manages(request: Request, connection: Connection): boolean {
    return this.identify(request)?.caller.manages ??
      (this.#inFirstWindow && this.#network.whyNotLocal(request, connection) === undefined);
  }

  /** The credential in force that the request carries: its key or token, else its cookie. */
  identify(request: Request, loosely = false): Credential | undefined {
    return this.#findUsable(presentedSecret(request, loosely)) ?? this.sessionOf(request);
  }

  #findUsable(secret: string | null | undefined): Credential | undefined {
    const credential = secret ? this.#keyring.find(secret) : undefined;
    const kind = credential?.details.kind;
    const usable = kind === "setup" ? !this.#keyring.hasManager : kind !== "session";
    return usable ? credential : undefined;
  }

  sessionOf(request: Request): Credential | undefined {
    const secret = sessionSecret(request);
    const session = secret === undefined ? undefined : this.#keyring.find(secret);
    if (session?.details.kind !== "session") return undefined;
    return hasExpired(session, this.#clock.now()) ? undefined : session;
  }

  /** For a handler that acts in a credential's name, which may have ended as the body arrived. */
  authorOf(request: Request): Credential {
    const credential = this.identify(request);
    if (credential === undefined) throw unauthorized(NEEDS_MANAGER);
    this.#admitHolder("credentials", request, credential, false);
    return credential;
  }

  refuseCrossSite(request: Request): void {
    if (!this.#network.isCrossSite(request)) return;
    throw forbidden("a login works only from the server's own pages, and this Origin is another");
  }

  #admitHolder(
    level: AccessLevel,
    request: Request,
    credential: Credential,
    loginOff: boolean,
  ): Caller {
    const { caller, details } = credential;
    if (details.kind === "session") this.refuseCrossSite(request);
    if (isReadOnly(credential) && !isRead(request)) {
      throw forbidden("this access token has the scope read, which allows only GET");
    }
    if (caller.manages || isForAgent(level) || level === "own" || loginOff) return caller;
    throw forbidden("this API key lacks the scope manage");
  }

  #admitAnonymous(
    level: AccessLevel,
    request: Request,
    connection: Connection,
    loginOff: boolean,
  ): Caller {
    const needed = this.#keyring.hasManager ? NEEDS_MANAGER : NEEDS_SETUP;
    if (level === "credentials") throw unauthorized(needed);
    const forAgent = isForAgent(level) || level === "own";
    const keyless = forAgent ? !this.agentNeedsKey : loginOff && this.#allowsNoKey(request);
    if (!keyless && (forAgent || !this.#inFirstWindow)) {
      throw unauthorized(forAgent || loginOff ? NEEDS_KEY : needed);
    }
    const whyNotLocal = this.#network.whyNotLocal(request, connection);
    if (whyNotLocal === undefined) return this.#inFirstWindow ? LOCAL_OPERATOR : STRANGER;
    const fromAnywhere = this.#isOpenToAll || (loginOff && !this.#inFirstWindow);
    if (keyless && fromAnywhere && !this.#network.isFromUnlistedSite(request)) return STRANGER;
    throw unauthorized(`without a credential only local callers are served, and ${whyNotLocal}.`);
  }

  /** Where keys exist, a wrong one is refused rather than shown the tasks that have no owner. */
  #allowsNoKey(request: Request): boolean {
    if (this.#deployment.requireApiKey === true) return false;
    return !this.#keyring.hasHadKey || presentedSecret(request, true) === undefined;
  }

  /** Whether only `OMNIROUTE_API_KEY` itself may hand work to the Conductor fleet. */
  get #operatorAloneDelegates(): boolean {
    const { operatorKey, requireApiKey } = this.#deployment;
    return operatorKey !== undefined && requireApiKey !== true;
  }

  #mayDelegate(caller: Caller, credential: Credential | undefined): boolean {
    if (this.#operatorAloneDelegates) return credential?.details.kind === "operator";
    return caller.manages || !this.#settings.current.requireLogin;
  }

  #countRequest({ id, details }: Credential): void {
    if (details.kind !== "key" || details.requestsPerMinute === null) return;
    const now = this.#clock.now();
    const window = this.#rates.getOrInsertComputed(id, () => new RateWindow());
    const retryAfterMs = window.waitMs(details.requestsPerMinute, now);
    if (retryAfterMs === 0) return window.record(now);
    const message =
      `Too many requests: this key's requestsPerMinute is ${details.requestsPerMinute}`;
    throw new AgentError("rate-limited", message, { retryAfterMs });
  }

  /** Forgets the request counts of keys that have been quiet for a minute. */
  dropIdleRates(): void {
    const now = this.#clock.now();
    for (const [id, window] of this.#rates) if (window.waitMs(1, now) === 0) this.#rates.delete(id);
  }
}

function isForAgent(level: AccessLevel): boolean {
  return level === "agent" || level === "inference";
}

function opensAgent({ details }: Credential): boolean {
  return details.kind !== "token" && details.kind !== "setup";
}

function unauthorized(reason: string): AgentError {
  return new AgentError("unauthorized", `Unauthorized: ${reason}`);
}

function forbidden(reason: string): AgentError {
  return new AgentError("forbidden", `Forbidden: ${reason}`);
}
