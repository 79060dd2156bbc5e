import type { AuthStatus } from "../../schemas/credentials.ts";
import type { Clock } from "../core/mod.ts";
import { type Credential, hasExpired, keepsOperatorIn } from "./credential.ts";
import { hashSecret } from "./hashing.ts";
import type { Keyring } from "./keyring.ts";
import { presentedSecret, sessionSecret } from "./presented.ts";
import { SETUP_PREFIX } from "./setup_token.ts";

export type Refusal = NonNullable<AuthStatus["refusal"]>;

/** Ties a login to the secret of the key or token that it was made from, and tells of neither. */
export function sealSession(secret: string, parent: Credential): string {
  return hashSecret(secret + parent.secretHash);
}

/** Finds the credential in force that a request carries. */
export class Authenticator {
  readonly #keyring: Keyring;
  readonly #clock: Clock;
  readonly #cookieName: string;

  constructor(keyring: Keyring, clock: Clock, cookieName: string) {
    this.#keyring = keyring;
    this.#clock = clock;
    this.#cookieName = cookieName;
  }

  /** Its key or token, else its cookie. `loosely` also takes a bare one, or `x-api-key`. */
  identify(request: Request, loosely = false): Credential | undefined {
    return this.findKey(presentedSecret(request, loosely)) ?? this.findSession(request);
  }

  findKey(secret: string | null | undefined): Credential | undefined {
    const credential = secret ? this.#keyring.find(secret) : undefined;
    if (credential === undefined || hasExpired(credential, this.#clock.now())) return undefined;
    const { kind } = credential.details;
    const usable = kind === "setup" ? !this.#keyring.hasManager : kind !== "session";
    return usable ? credential : undefined;
  }

  findSession(request: Request): Credential | undefined {
    const secret = sessionSecret(request, this.#cookieName);
    const session = secret === undefined ? undefined : this.#keyring.find(secret);
    const now = this.#clock.now();
    if (session?.details.kind !== "session" || hasExpired(session, now)) return undefined;
    const { parent: link } = session.details;
    if (link === undefined) return session;
    const parent = this.#keyring.get(link.id);
    const holds = parent && keepsOperatorIn(parent, now) &&
      sealSession(secret ?? "", parent) === link.seal;
    return holds ? session : undefined;
  }

  /** The credential that `request` was let in with, as it is now, if its secret still holds. */
  findAgain({ id, secretHash, details }: Credential, request: Request): Credential | undefined {
    if (details.kind === "session") return this.findSession(request);
    const current = this.#keyring.get(id);
    const holds = current?.secretHash === secretHash && !hasExpired(current, this.#clock.now());
    return holds ? current : undefined;
  }

  /** Why what the request carries is not accepted, given that it is not. */
  explainRefusal(request: Request): Refusal | undefined {
    const key = presentedSecret(request, true);
    const secret = key ?? sessionSecret(request, this.#cookieName);
    if (!secret) return undefined;
    const known = this.#keyring.find(secret);
    if (known && hasExpired(known, this.#clock.now())) return "expired";
    if (key === undefined || this.#keyring.wasRevoked(key)) return "revoked";
    return key.startsWith(SETUP_PREFIX) && !this.findKey(key) ? "setup-used" : "unknown";
  }
}
