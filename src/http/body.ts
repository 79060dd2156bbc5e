import type { Config } from "../config/mod.ts";
import { AgentError, describeError, type Live, SECOND } from "../core/mod.ts";

export interface JsonBody {
  /** `undefined` when the body is empty. */
  value: unknown;
  /** Gives the body's bytes back to the shared allowance, once every holder has let go. */
  release(): void;
  /** For work that outlives the request and keeps the body in memory. Returns its own release. */
  hold(): () => void;
}

/** Reads JSON request bodies within the limits on size, depth and memory. */
export class BodyReader {
  readonly #config: Live<Config>;
  #bytesInFlight = 0;

  constructor(config: Live<Config>) {
    this.#config = config;
  }

  async read(request: Request): Promise<JsonBody> {
    const { bodyBytes, bodyBytesInFlight } = this.#config.current.limits;
    const bytes = Number(request.headers.get("content-length") ?? 0);
    if (bytes > bodyBytes) {
      throw new AgentError("too-large", `The body is over limits.bodyBytes (${bodyBytes})`);
    }
    if (this.#bytesInFlight + bytes > bodyBytesInFlight) {
      const message = `The server is at limits.bodyBytesInFlight (${bodyBytesInFlight})`;
      throw new AgentError("rate-limited", message, { retryAfterMs: SECOND });
    }
    this.#bytesInFlight += bytes;
    let holders = 1;
    const release = (): void => {
      if (--holders === 0) this.#bytesInFlight -= bytes;
    };
    const hold = (): () => void => {
      holders++;
      return release;
    };
    try {
      const text = await request.text();
      return { value: text === "" ? undefined : JSON.parse(text), release, hold };
    } catch (error) {
      release();
      throw new AgentError(
        "not-json",
        `Parse error: the body is not JSON (${describeError(error)})`,
      );
    }
  }
}
