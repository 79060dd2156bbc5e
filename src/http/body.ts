import { Buffer } from "node:buffer";
import type { AccessLevel } from "../../schemas/routes/contract.ts";
import type { Config } from "../config/mod.ts";
import { AgentError, type Clock, type Live, type Runtime, SECOND } from "../core/mod.ts";
import { BodyMemory, BodyShare, SMALL_BODY_BYTES } from "./body_memory.ts";
import { countValues, parseJson } from "./json_text.ts";

export interface JsonBody {
  /** `undefined` when the body is empty. */
  value: unknown;
  /** Gives the body's bytes back to the shared allowance, once every holder has let go. */
  release(): void;
  /** For work that outlives the request and keeps the body in memory. Returns its own release. */
  hold(): () => void;
}

type SizeLimit = "bodyBytes" | "publicBodyBytes";

/** About what the engine spends on one parsed value. */
const BYTES_PER_VALUE = 64;
const SHORTEST_CHUNK = 16 * 1024;

/** Reads JSON request bodies within the limits on size, time, depth and memory. */
export class BodyReader {
  readonly #config: Live<Config>;
  readonly #clock: Clock;
  readonly #memory: BodyMemory;
  // Drops a leading BOM.
  readonly #decoder = new TextDecoder("utf-8", { fatal: true });

  constructor(config: Live<Config>, { clock }: Runtime) {
    this.#config = config;
    this.#clock = clock;
    this.#memory = new BodyMemory(config);
  }

  /** `level` is the route's: a public one takes far less. */
  async read(request: Request, level?: AccessLevel): Promise<JsonBody> {
    const limit = level === "public" ? "publicBodyBytes" : "bodyBytes";
    const declared = Number(request.headers.get("content-length"));
    this.#checkSize(declared, limit);
    const share = new BodyShare(this.#memory);
    const release = share.hold();
    try {
      const bytes = declared > 0 && declared <= SMALL_BODY_BYTES
        ? await this.#inTime(request.bytes(), 0)
        : await this.#collect(request, declared, limit, share);
      const text = this.#decode(bytes);
      share.growTo(bytes.length + countValues(text, this.#config.current.limits) * BYTES_PER_VALUE);
      const value = text === "" ? undefined : parseJson(text);
      return { value, release, hold: share.hold.bind(share) };
    } catch (error) {
      release();
      throw error;
    }
  }

  /** Counts bytes as they come, so that a sender who promises much and stalls holds nothing. */
  async #collect(
    { body }: Request,
    declared: number,
    limit: SizeLimit,
    share: BodyShare,
  ): Promise<Uint8Array> {
    if (body === null) return new Uint8Array();
    share.growTo(0, declared);
    const startedAt = this.#clock.now();
    const reader = body.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    try {
      for (;;) {
        const { done, value } = await this.#inTime(reader.read(), this.#clock.now() - startedAt);
        if (done) return Buffer.concat(chunks, size);
        size += value.length;
        this.#checkSize(size, limit);
        share.growTo(size, declared);
        keep(chunks, value);
      }
    } catch (error) {
      reader.cancel().catch(() => {});
      throw error;
    }
  }

  /** `waitedMs` is how long earlier pieces of the body have taken. */
  #inTime<Value>(reading: Promise<Value>, waitedMs: number): Promise<Value> {
    const { bodySeconds } = this.#config.current.limits;
    return new Promise((resolve, reject) => {
      const stopTimer = this.#clock.after(bodySeconds * SECOND - waitedMs, () => {
        const message = `The body did not arrive within limits.bodySeconds (${bodySeconds})`;
        reject(new AgentError("invalid-request", message));
      });
      reading.then((value) => {
        stopTimer();
        resolve(value);
      }, (cause: unknown) => {
        stopTimer();
        reject(new AgentError("not-json", "Parse error: the body was cut short", { cause }));
      });
    });
  }

  #checkSize(bytes: number, limit: SizeLimit): void {
    const most = this.#config.current.limits[limit];
    if (bytes > most) {
      throw new AgentError("too-large", `The body is over limits.${limit} (${most})`);
    }
  }

  #decode(bytes: Uint8Array): string {
    try {
      return this.#decoder.decode(bytes);
    } catch {
      throw new AgentError("not-json", "Parse error: the body must be uncompressed UTF-8");
    }
  }
}

/** Copies and joins, since even a piece of one byte comes as a view of a 64 KiB buffer. */
function keep(chunks: Uint8Array[], piece: Uint8Array): void {
  const short = (chunks.at(-1)?.length ?? Infinity) < SHORTEST_CHUNK ? chunks.splice(-1) : [];
  chunks.push(Buffer.concat([...short, piece]));
}
