import { Buffer } from "node:buffer";
import { sign } from "node:crypto";
import { z } from "zod";
import { describeError, HOUR, MINUTE, type Runtime, SECOND } from "../core/mod.ts";
import type { Transport } from "./transport.ts";
import type {
  ClientCredentials,
  Failure,
  OAuthClient,
  ServiceAccount,
  TokenStatus,
} from "./types.ts";

const REQUEST_TIMEOUT_MS = 15 * SECOND;
const LIFETIME_IF_UNSTATED_MS = 10 * MINUTE;
const LONGEST_RENEWAL_LEAD_MS = 5 * MINUTE;
const RENEWAL_RETRY_MS = 5 * SECOND;
const GOOGLE_SCOPE = "https://www.googleapis.com/auth/cloud-platform";
const JWT_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";

interface Token {
  value: string;
  renewAt: number;
  expiresAt: number;
}

type TokenReply = { access_token: string; expires_in?: number } | {
  refusal: string;
  status: number;
};

/** RFC 7523's grant, with the claims that Google's own libraries sign. */
async function requestServiceToken(
  { tokenUrl, email, privateKey, privateKeyId }: ServiceAccount,
  transport: Transport,
  signal: AbortSignal,
  now: number,
): Promise<TokenReply> {
  const iat = Math.floor(now / SECOND);
  const signed = [
    { alg: "RS256", typ: "JWT", kid: privateKeyId },
    { iss: email, scope: GOOGLE_SCOPE, aud: tokenUrl, iat, exp: iat + HOUR / SECOND },
  ].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  const signature = sign("sha256", Buffer.from(signed), privateKey).toString("base64url");
  const response = await transport.fetch(new URL(tokenUrl), {
    method: "POST",
    headers: { "content-type": "application/x-www-form-urlencoded" },
    body: new URLSearchParams({ grant_type: JWT_GRANT, assertion: `${signed}.${signature}` }),
    signal,
  });
  const reply = await response.json().catch(() => undefined);
  const token = z.object({ access_token: z.string().min(1), expires_in: z.number().optional() })
    .safeParse(reply);
  if (response.ok && token.success) return token.data;
  const reason = [reply?.error, reply?.error_description].filter((text) =>
    typeof text === "string"
  );
  const refusal = `HTTP ${response.status}, ${reason.join(": ").slice(0, 200) || "with no token"}`;
  return { refusal, status: response.status };
}

async function requestClientToken(
  client: ClientCredentials,
  transport: Transport,
  signal: AbortSignal,
): Promise<TokenReply> {
  const oauth = await import("oauth4webapi");
  const server = { issuer: client.tokenUrl, token_endpoint: client.tokenUrl };
  const identity = { client_id: client.clientId };
  const { scope, audience, clientAuth, clientSecret } = client;
  const response = await oauth.clientCredentialsGrantRequest(
    server,
    identity,
    (clientAuth === "basic" ? oauth.ClientSecretBasic : oauth.ClientSecretPost)(clientSecret),
    { ...(scope && { scope }), ...(audience && { audience }) },
    {
      // The config has already refused plain HTTP to a public host.
      [oauth.allowInsecureRequests]: true,
      [oauth.customFetch]: (url, request) => transport.fetch(new URL(url), { ...request, signal }),
    },
  );
  try {
    return await oauth.processClientCredentialsResponse(server, identity, response);
  } catch (error) {
    const reason = error instanceof oauth.ResponseBodyError ? error.error : describeError(error);
    return { refusal: `HTTP ${response.status}, ${reason}`, status: response.status };
  }
}

/** The access token of one OAuth client. Callers share one request for it. */
export class TokenSource {
  readonly #client: OAuthClient;
  readonly #runtime: Runtime;
  readonly #transport: Transport;
  #token: Token | undefined;
  /** Still scrubbed, since calls made with it may be under way. */
  #previous: string | undefined;
  #pending: Promise<string | Failure> | undefined;
  #failed = false;

  constructor(client: OAuthClient, runtime: Runtime, transport: Transport) {
    this.#transport = transport;
    this.#client = client;
    this.#runtime = runtime;
  }

  get status(): TokenStatus {
    const now = this.#runtime.clock.now();
    if (this.#token && now < this.#token.expiresAt) {
      return now < this.#token.renewAt && !this.#failed ? "valid" : "expiring";
    }
    return this.#failed ? "failed" : this.#token ? "expired" : "none";
  }

  /** A token that is good now. One close to expiry is still used while the next is fetched. */
  get(): Promise<string | Failure> {
    const token = this.#token;
    const now = this.#runtime.clock.now();
    if (token && now < token.renewAt) return Promise.resolve(token.value);
    this.#pending ??= this.#renew().finally(() => this.#pending = undefined);
    return token && now < token.expiresAt ? Promise.resolve(token.value) : this.#pending;
  }

  /** Drops a token that the provider refused. */
  reject(value: string): void {
    if (this.#token?.value === value) this.#token = { value, renewAt: 0, expiresAt: 0 };
  }

  async #renew(): Promise<string | Failure> {
    const { clock } = this.#runtime;
    const askedAt = clock.now();
    const deadline = new AbortController();
    const stopTimer = clock.after(REQUEST_TIMEOUT_MS, () => deadline.abort(new Error("Timed out")));
    try {
      const client = this.#client;
      const reply = "privateKey" in client
        ? await requestServiceToken(client, this.#transport, deadline.signal, askedAt)
        : await requestClientToken(client, this.#transport, deadline.signal);
      if ("access_token" in reply) return this.#keep(reply.access_token, askedAt, reply.expires_in);
      const refused = [400, 401, 403].includes(reply.status);
      return this.#fail(refused ? "bad-key" : "broken", reply.refusal);
    } catch (error) {
      return this.#fail("broken", describeError(error));
    } finally {
      stopTimer();
    }
  }

  #keep(value: string, issuedAt: number, seconds: number | undefined): string {
    const { secrets } = this.#runtime;
    if (value !== this.#token?.value) {
      if (this.#previous) secrets.remove(this.#previous);
      this.#previous = this.#token?.value;
      secrets.add(value);
    }
    const lifetime = seconds === undefined ? LIFETIME_IF_UNSTATED_MS : seconds * SECOND;
    const expiresAt = issuedAt + lifetime;
    const renewAt = expiresAt - Math.min(lifetime / 4, LONGEST_RENEWAL_LEAD_MS);
    this.#token = { value, renewAt, expiresAt };
    this.#failed = false;
    return value;
  }

  #fail(kind: Failure["class"], reason: string): Failure {
    this.#failed = true;
    if (this.#token) {
      const retryAt = this.#runtime.clock.now() + RENEWAL_RETRY_MS;
      this.#token.renewAt = Math.min(retryAt, this.#token.expiresAt);
    }
    return { class: kind, message: `Could not get an OAuth token: ${reason}` };
  }
}
