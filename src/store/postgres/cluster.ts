import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import { describeError, type Runtime, SECOND } from "../../core/mod.ts";
import type { Cluster } from "../cluster.ts";
import { type Database, sql } from "../database.ts";
import {
  closePool,
  openPool,
  pipeline,
  type Pool,
  type PoolSettings,
  sessionName,
  toQuery,
} from "./pool.ts";

const BEAT_MS = SECOND;
/**
 * How many of its own beats in a row a node lets pass before it takes a silent one for dead.
 * Counting beats needs no clock, and no beat is counted while the database is away.
 */
const SILENT_BEATS = { disconnected: 4, connected: 12 };
/** A leader that has not got through for this long steps back, before the others replace it. */
const LEAD_MS = 8 * SECOND;
/** Sent by a node whose broadcasts may have been lost. */
const RESYNC = "resync";

const HEARTBEAT = `INSERT INTO nodes (id, beats) VALUES (?, 0)
  ON CONFLICT (id) DO UPDATE SET beats = nodes.beats + 1`;
// The lock lasts as long as the session. Neither a beat nor a broadcast needs to wait for the disk.
const TRY_TO_LEAD = sql(`SELECT pg_try_advisory_lock(hashtext(current_schema()), 2) AS leads,
  set_config('synchronous_commit', 'off', false)`);
const OTHERS = `SELECT id, beats,
  ? || id IN (SELECT application_name FROM pg_stat_activity) AS connected FROM nodes WHERE id <> ?`;
// Ending a frozen node's sessions frees its locks, and with them the lead.
const EVICT = `WITH gone AS (DELETE FROM nodes WHERE id = ? AND beats = ? RETURNING id)
  SELECT (SELECT COUNT(pg_terminate_backend(pid)) FROM pg_stat_activity
    WHERE application_name = ? AND usename = session_user) FROM gone`;

const Id = z.object({ id: z.string() });
const Peer = Id.extend({ beats: z.number(), connected: z.number() });
const Beat = z.tuple([z.array(Peer), z.tuple([z.object({ leads: z.number() })])], z.unknown());
const Schema = z.tuple([z.object({ id: z.number() })]);

type Peer = z.infer<typeof Peer>;

/** A node is alive while it has a row in `nodes`. One session beats, listens and holds the lead. */
export class PostgresCluster implements Cluster {
  readonly nodeId: string;
  readonly #runtime: Runtime;
  readonly #db: Database;
  readonly #session: Pool;
  readonly #receivers = new Map<string, ((payload: string) => void)[]>();
  #silences = new Map<string, Peer & { silentFor: number }>();
  #topic = "";
  #leadsUntil = 0;
  #interrupted = false;

  constructor(settings: PoolSettings, db: Database, runtime: Runtime) {
    this.nodeId = settings.nodeId;
    this.#db = db;
    this.#runtime = runtime;
    this.#session = openPool(settings, {
      max: 1,
      max_lifetime: null,
      onnotify: (_topic, message) => this.#receive(message),
      onclose: () => this.#interrupt(),
    });
  }

  /** Resolves once the other nodes can see this one. */
  async join(): Promise<void> {
    // Deployments in different schemas of one database do not hear each other.
    const [{ id }] = Schema.parse(await this.#session`SELECT 'nodes'::regclass::oid AS id`);
    this.#topic = `omniroute_${id}`;
    await this.#beat();
    this.#runtime.jobs.every(
      "heartbeat",
      () => BEAT_MS,
      () =>
        this.#beat().catch((error: unknown) => {
          this.#interrupt();
          this.#runtime.log.debug("heartbeat failed", { error: describeError(error) });
        }),
    );
  }

  async leave(): Promise<void> {
    const farewell = toQuery(this.#session, sql("DELETE FROM nodes WHERE id = ?", this.nodeId));
    // If this is lost, the others notice the silence.
    await Promise.race([farewell.catch(() => {}), delay(BEAT_MS, undefined, { ref: false })]);
    await closePool(this.#session);
  }

  broadcast(channel: string, payload: string): void {
    const message = `${this.nodeId}\n${channel}\n${payload}`;
    toQuery(this.#session, sql("SELECT pg_notify(?, ?)", this.#topic, message))
      .catch(() => this.#interrupted = true);
  }

  listen(channel: string, receive: (payload: string) => void): void {
    this.#receivers.getOrInsert(channel, []).push(receive);
  }

  onReconnect(resync: () => void): void {
    this.listen(RESYNC, () => resync());
  }

  leads(): boolean {
    return performance.now() < this.#leadsUntil;
  }

  async deadAmong(nodeIds: readonly string[]): Promise<string[]> {
    const others = nodeIds.filter((id) => id !== this.nodeId);
    if (others.length === 0) return [];
    const alive = await this.#db.read(Id, "SELECT id FROM nodes");
    return others.filter((id) => !alive.some((node) => node.id === id));
  }

  async #beat(): Promise<void> {
    const startedAt = performance.now();
    const [peers, [{ leads }]] = Beat.parse(
      await pipeline(this.#session, [
        sql(OTHERS, sessionName(""), this.nodeId),
        TRY_TO_LEAD,
        sql(HEARTBEAT, this.nodeId),
        sql(`LISTEN ${this.#topic}`),
      ]),
    );
    this.#leadsUntil = leads ? startedAt + LEAD_MS : 0;
    if (this.#interrupted) {
      this.#interrupted = false;
      this.broadcast(RESYNC, "");
      this.#deliver(RESYNC, "");
    }
    await this.#evictSilent(peers);
  }

  async #evictSilent(peers: Peer[]): Promise<void> {
    this.#silences = new Map(peers.map((peer) => {
      const before = this.#silences.get(peer.id);
      const unchanged = before?.beats === peer.beats;
      return [peer.id, { ...peer, silentFor: unchanged ? before.silentFor + 1 : 0 }];
    }));
    for (const { id, beats, connected, silentFor } of this.#silences.values()) {
      if (silentFor < SILENT_BEATS[connected ? "connected" : "disconnected"]) continue;
      const { count } = await toQuery(this.#session, sql(EVICT, id, beats, sessionName(id)));
      if (count > 0) this.#runtime.log.warn("another node has stopped answering", { nodeId: id });
    }
  }

  #interrupt(): void {
    this.#interrupted = true;
    this.#leadsUntil = 0;
    this.#silences = new Map();
  }

  #receive(message: string): void {
    const [sender, channel = "", ...lines] = message.split("\n");
    if (sender !== this.nodeId) this.#deliver(channel, lines.join("\n"));
  }

  #deliver(channel: string, payload: string): void {
    for (const receive of this.#receivers.get(channel) ?? []) {
      try {
        receive(payload);
      } catch (error) {
        this.#runtime.log.warn("a broadcast was not handled", {
          channel,
          error: describeError(error),
        });
      }
    }
  }
}
