import type { AccessLevel } from "../../schemas/routes/contract.ts";
import type { Config } from "../config/mod.ts";
import { AgentError, type Caller, type Live, NO_OWNER } from "../core/mod.ts";
import type { Authenticator, Refusal } from "./authenticator.ts";
import { type Credential, isReadOnly } from "./credential.ts";
import type { Deployment } from "./environment.ts";
import type { KeyRates } from "./key_rates.ts";
import type { Keyring } from "./keyring.ts";
import { type Connection, isRead, type Network } from "./network.ts";
import { presentedSecret } from "./presented.ts";
import type { SettingsStore } from "./settings.ts";

const STRANGER: Caller = { owner: NO_OWNER, manages: false };
const LOCAL_OPERATOR: Caller = { owner: NO_OWNER, manages: true };

const AS_BEARER = 'Send it as "Authorization: Bearer KEY".';
const NEEDS_KEY = `the API key is missing or wrong. ${AS_BEARER}`;
const NEEDS_MANAGER = `this needs a login or a management key or token. ${AS_BEARER}`;
const NEEDS_OPERATOR = `delegating needs OMNIROUTE_API_KEY itself. ${AS_BEARER}`;
const NEEDS_SETUP = "this needs the set-up token, which start-up prints and the file " +
  `setup-token in the data folder holds. ${AS_BEARER}`;

const ENDED: Record<Exclude<Refusal, "unknown">, string> = {
  "expired": "this key or login has expired.",
  "revoked": "this key, token or login was revoked or replaced.",
  "setup-used": "this set-up token has been used, or is another server's.",
};

export interface PolicyOptions {
  keyring: Keyring;
  authenticator: Authenticator;
  settings: SettingsStore;
  network: Network;
  deployment: Deployment;
  rates: KeyRates;
  config: Live<Config>;
}

/** The one place that says who may do what. It works from memory and reads no body. */
export class Policy {
  readonly #keyring: Keyring;
  readonly #authenticator: Authenticator;
  readonly #settings: SettingsStore;
  readonly #network: Network;
  readonly #deployment: Deployment;
  readonly #rates: KeyRates;
  readonly #config: Live<Config>;

  constructor(options: PolicyOptions) {
    this.#keyring = options.keyring;
    this.#authenticator = options.authenticator;
    this.#settings = options.settings;
    this.#network = options.network;
    this.#deployment = options.deployment;
    this.#rates = options.rates;
    this.#config = options.config;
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

  authorize(
    level: AccessLevel,
    request: Request,
    connection: Connection,
  ): Caller | Promise<Caller> {
    this.#network.checkHost(request);
    if (level === "public") return STRANGER;
    const loginOff = (level === "tasks" || level === "delegate") &&
      !this.#settings.current.requireLogin;
    const credential = level === "inference"
      ? this.#authenticator.findKey(request.headers.get("x-api-key")) ??
        this.#authenticator.identify(request)
      : this.#authenticator.identify(request, loginOff);
    const caller = credential !== undefined && (!isForAgent(level) || opensAgent(credential))
      ? this.#admitHolder(level, request, credential, loginOff)
      : this.#admitAnonymous(level, request, connection, loginOff);
    const mayDelegate = this.#mayDelegate(caller, credential);
    if (level === "delegate" && this.#operatorAloneDelegates) {
      if (!mayDelegate || !request.headers.has("authorization")) throw unauthorized(NEEDS_OPERATOR);
    }
    const { owner, name, manages, allowedTargets, budget, revoked } = caller;
    const defaultModel = caller.defaultModel ?? this.#findOnlyCombo(allowedTargets);
    const admitted = {
      owner,
      name,
      manages,
      allowedTargets,
      budget,
      defaultModel,
      revoked,
      mayDelegate,
      confirm: credential && (() => this.#confirm(level, request, credential, loginOff)),
    };
    return credential ? this.#applyRates(admitted, credential, level) : admitted;
  }

  /** Whether the request would be let into the management routes, leaving rates aside. */
  manages(request: Request, connection: Connection): boolean {
    return this.#authenticator.identify(request)?.caller.manages ??
      (this.#inFirstWindow && this.#network.whyNotLocal(request, connection) === undefined);
  }

  /** Whether `/a2a` would refuse this sender if it had no credential. */
  needsKeyFrom(request: Request, connection: Connection): boolean {
    return this.agentNeedsKey ||
      (!this.#isOpenToAll && this.#network.whyNotLocal(request, connection) !== undefined);
  }

  /** For a handler that acts in a credential's name, which may have ended as the body arrived. */
  requireAuthor(request: Request): Credential {
    const credential = this.#authenticator.identify(request);
    if (credential === undefined) throw this.#refuse(request, NEEDS_MANAGER);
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

  #confirm(level: AccessLevel, request: Request, before: Credential, loginOff: boolean): void {
    const current = this.#authenticator.findAgain(before, request);
    if (current === undefined) throw this.#refuse(request, ENDED.revoked);
    if (current !== before) this.#admitHolder(level, request, current, loginOff);
  }

  #admitAnonymous(
    level: AccessLevel,
    request: Request,
    connection: Connection,
    loginOff: boolean,
  ): Caller {
    const needed = this.#keyring.hasManager ? NEEDS_MANAGER : NEEDS_SETUP;
    if (level === "credentials") throw this.#refuse(request, needed);
    const forAgent = isForAgent(level) || level === "own";
    const keyless = forAgent ? !this.agentNeedsKey : loginOff && this.#allowsNoKey(request);
    if (!keyless && (forAgent || !this.#inFirstWindow)) {
      throw this.#refuse(request, forAgent || loginOff ? NEEDS_KEY : needed);
    }
    const whyNotLocal = this.#network.whyNotLocal(request, connection);
    if (whyNotLocal === undefined) return this.#inFirstWindow ? LOCAL_OPERATOR : STRANGER;
    const fromAnywhere = this.#isOpenToAll || (loginOff && !this.#inFirstWindow);
    if (keyless && fromAnywhere && !this.#network.isFromUnlistedSite(request)) return STRANGER;
    throw unauthorized(`without a credential only local callers are served, and ${whyNotLocal}.`);
  }

  /** Says what became of a credential that once worked, and otherwise what is `needed`. */
  #refuse(request: Request, needed: string): AgentError {
    const refusal = this.#authenticator.explainRefusal(request) ?? "unknown";
    return unauthorized(refusal === "unknown" ? needed : ENDED[refusal]);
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

  /** A key that may use nothing but combos would be refused on `auto`, so it gets its first. */
  #findOnlyCombo(allowedTargets: readonly string[] | undefined): string | undefined {
    if (allowedTargets === undefined) return undefined;
    const combos = Object.keys(this.#config.current.combos).map((name) => name.toLowerCase());
    const onlyCombos = allowedTargets.map((name) => name.toLowerCase())
      .every((name) => combos.includes(name) || name.startsWith("auto/"));
    return onlyCombos ? allowedTargets[0] : undefined;
  }

  async #applyRates(
    caller: Caller,
    { id, details }: Credential,
    level: AccessLevel,
  ): Promise<Caller> {
    // Managing is not counted, or a dashboard left open would use up its key's requests.
    const startsWork = isForAgent(level) || level === "delegate";
    if (details.kind !== "key" || (caller.manages && !startsWork)) return caller;
    const { requestsPerMinute, tokensPerMinute } = details;
    if (requestsPerMinute !== null) await this.#rates.admitRequest(id, requestsPerMinute);
    if (tokensPerMinute === null) return caller;
    return { ...caller, tokenRate: await this.#rates.tokenRate(id, tokensPerMinute) };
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
