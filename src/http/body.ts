import { Buffer, isUtf8 } from "node:buffer";
import type { Config } from "../config/mod.ts";
import {
  AgentError,
  BYTES_PER_VALUE,
  type Clock,
  type JsonLiterals,
  LARGE_WORK_BYTES,
  type Live,
  type MemoryLease,
  PACE_STEP_BYTES,
  type Runtime,
  SECOND,
  type Span,
  yieldAfterWork,
} from "../core/mod.ts";
import { countValues, parseJson } from "./json_text.ts";

type SizeLimit = "bodyBytes" | "publicBodyBytes";

const SHORTEST_CHUNK = 16 * 1024;
/** Up to this size a body is read in one call, which is quicker, and is counted before it comes. */
const LONGEST_WHOLE_READ = 256 * 1024;
/** In a shorter body, keeping the long strings saves less than it costs. */
const SHORTEST_TURN = 8 * 1024;

/** Reads JSON request bodies within the limits on size, time, depth and memory. */
export class BodyReader {
  readonly #config: Live<Config>;
  readonly #clock: Clock;
  // Drops a leading BOM.
  readonly #decoder = new TextDecoder();

  constructor(config: Live<Config>, { clock }: Runtime) {
    this.#config = config;
    this.#clock = clock;
  }

  /** The parsed body, or `undefined` when it is empty. `memory` grows to what it takes. */
  async read(
    request: Request,
    memory: MemoryLease,
    limit: SizeLimit,
    literals: JsonLiterals,
  ): Promise<unknown> {
    const declared = Number(request.headers.get("content-length"));
    this.#checkSize(declared, limit);
    const isSmall = declared > 0 && declared <= LONGEST_WHOLE_READ;
    if (isSmall) memory.grow(declared);
    const bytes = isSmall
      ? await this.#inTime(request.bytes(), 0)
      : await this.#collect(request, declared, limit, memory);
    const turn = bytes.length < LARGE_WORK_BYTES && memory.giveWay();
    if (turn) await turn;
    // A large body is parsed with pauses, and not held twice.
    if (bytes.length >= SHORTEST_TURN && bytes.length < LARGE_WORK_BYTES && isUtf8(bytes)) {
      return this.#parseTurn(
        Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
        memory,
        literals,
      );
    }
    const text = this.#decode(bytes);
    if (!isSmall) await yieldAfterWork(text.length);
    memory.grow(countValues(text, this.#config.current.limits) * BYTES_PER_VALUE);
    const value = text === "" ? undefined : parseJson(text);
    if (!isSmall) await yieldAfterWork(text.length);
    return value;
  }

  #parseTurn(bytes: Buffer, memory: MemoryLease, literals: JsonLiterals): unknown {
    const spans: Span[] = [];
    // JSON's own signs are ASCII, and in Latin-1 a character's place is its byte's.
    const values = countValues(bytes.toString("latin1"), this.#config.current.limits, spans);
    memory.grow(values * BYTES_PER_VALUE);
    try {
      return literals.parse(bytes, spans);
    } catch {
      // For the error that says where.
      return parseJson(this.#decode(bytes));
    }
  }

  /** Counts bytes as they come, so that a sender who promises much and stalls holds nothing. */
  async #collect(
    { body }: Request,
    declared: number,
    limit: SizeLimit,
    memory: MemoryLease,
  ): Promise<Uint8Array> {
    if (body === null) return new Uint8Array();
    memory.grow(0, declared);
    const startedAt = this.#clock.now();
    const reader = body.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    let paceAt = LARGE_WORK_BYTES;
    try {
      for (;;) {
        const { done, value } = await this.#inTime(reader.read(), this.#clock.now() - startedAt);
        if (done) break;
        this.#checkSize(size + value.length, limit);
        memory.grow(value.length, declared - size);
        size += value.length;
        keep(chunks, value);
        if (size < paceAt) continue;
        // Gathering bytes is about a quarter of the work of parsing them.
        paceAt = size + LARGE_WORK_BYTES;
        await memory.pace(PACE_STEP_BYTES);
      }
    } catch (error) {
      reader.cancel().catch(() => {});
      throw error;
    }
    if (size >= LARGE_WORK_BYTES) await memory.pace(size);
    return Buffer.concat(chunks.splice(0), size);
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
    // A decoder that checks for itself takes ten times as long.
    if (isUtf8(bytes)) return this.#decoder.decode(bytes);
    throw new AgentError("not-json", "Parse error: the body must be uncompressed UTF-8");
  }
}

/** Copies and joins, since even a piece of one byte comes as a view of a 64 KiB buffer. */
function keep(chunks: Uint8Array[], piece: Uint8Array): void {
  const short = (chunks.at(-1)?.length ?? Infinity) < SHORTEST_CHUNK ? chunks.splice(-1) : [];
  chunks.push(Buffer.concat([...short, piece]));
}
