// Keeps a conversation where its prompt cache is, and decides when a cache is worth writing.
import { z } from "zod";
import { type Message, MINUTE } from "../../core/mod.ts";
import type { Cluster } from "../../store/mod.ts";
import type { RouteRequest } from "../types.ts";
import { hashText } from "./hash.ts";

const CHANNEL = "routing-home";
/** How long providers keep a cache that nobody reads. */
const CACHE_MS = 5 * MINUTE;
/** Providers cache no shorter prompt. */
const CACHEABLE_TOKENS = 1_024;
const SAMPLED_CHARS = 400;
const HOMES_PER_CALLER = 5_000;
/** A caller's habit is judged by about this many of its latest conversations. */
const HABIT_WINDOW = 64;

/** Where a conversation's latest turn went. */
const Home = z.object({
  target: z.string(),
  connection: z.string(),
  messages: z.number(),
  tokens: z.number(),
  at: z.number(),
  /** Whether it has ever grown. A template with examples looks like a conversation, but does not. */
  grown: z.boolean(),
});
type Home = z.output<typeof Home>;

const Notice = z.tuple([z.string(), z.number(), Home]);

interface CallerMemory {
  /** Least recently used first. */
  homes: Map<number, Home>;
  /** The latest system prompt, by its hash. */
  system: { hash: number; at: number };
  /** Of conversations that opened with a prompt long enough to cache, and those that went on. */
  opened: number;
  followed: number;
}

/** What is known of one request's conversation. */
export interface Affinity {
  /** The same for every turn, on every node. */
  readonly key: number;
  /** Where the previous turn went, when this one continues it. */
  readonly home: Pick<Home, "target" | "connection"> | undefined;
  /** How much of the prompt is probably cached there. */
  readonly cachedTokens: number;
  /** Whether this is not the first turn, or another is likely to follow. */
  readonly willContinue: boolean;
  /** Whether the caller has just sent the same system prompt in another conversation. */
  readonly sharesSystem: boolean;
  settle(target: string, connection: string): void;
}

/** The homes of recent conversations. Nodes tell each other of a move, and never have to ask. */
export class Affinities {
  readonly #cluster: Cluster;
  readonly #callers = new Map<string, CallerMemory>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    cluster.listen(CHANNEL, (payload) => {
      const [owner, key, home] = Notice.parse(JSON.parse(payload));
      remember(this.#findMemory(owner), key, home);
    });
  }

  /** `scope` keeps apart what one conversation sends to different pools. */
  find(request: RouteRequest, owner: string, scope: string, tokens: number, now: number): Affinity {
    const { history = [], messages, conversationId, tools, toolChoice } = request;
    const all = history.length > 0 ? [...history, ...messages] : messages;
    const memory = this.#findMemory(owner);
    const seed = hashText(scope, hashText(owner));
    const system = sample(all.find(({ role }) => role === "system"), seed);
    const key = conversationId === undefined
      ? sample(all.find(({ role }) => role === "user"), system)
      : hashText(conversationId, seed);

    const known = memory.homes.get(key);
    const grown = known !== undefined && (known.grown || all.length > known.messages);
    const answeredBefore = all.some(({ role }) => role === "assistant");
    const home = grown && answeredBefore ? known : undefined;
    const cacheable = tokens >= CACHEABLE_TOKENS;
    const loops = Boolean(tools?.length) && toolChoice !== "none" && typeof toolChoice !== "object";
    const habit = memory.followed >= 3 && memory.followed * 2 >= memory.opened;
    const willContinue = answeredBefore
      ? known === undefined || grown
      : loops || request.expectsFollowUp === true || cacheable && habit;
    const sharesSystem = cacheable && system !== seed && memory.system.hash === system &&
      now - memory.system.at < CACHE_MS;
    if (cacheable) {
      memory.system = { hash: system, at: now };
      if (!answeredBefore) countOpening(memory);
      else if (home && !home.grown && home.tokens >= CACHEABLE_TOKENS) memory.followed++;
    }

    let told = home?.grown ? home : undefined;
    return {
      key,
      home,
      cachedTokens: home && now - home.at < CACHE_MS && cacheable
        ? Math.min(home.tokens, tokens)
        : 0,
      willContinue,
      sharesSystem,
      settle: (target, connection): void => {
        const next = { target, connection, messages: all.length, tokens, at: now, grown };
        remember(memory, key, next);
        if (told?.target === target && told.connection === connection) return;
        told = next;
        if (willContinue || cacheable) {
          this.#cluster.broadcast(CHANNEL, JSON.stringify([owner, key, next]));
        }
      },
    };
  }

  /** Forgets the callers that have gone quiet. */
  prune(cutoff: number): void {
    for (const [owner, { homes }] of this.#callers) {
      for (const [key, { at }] of homes) {
        if (at > cutoff) break;
        homes.delete(key);
      }
      if (homes.size === 0) this.#callers.delete(owner);
    }
  }

  #findMemory(owner: string): CallerMemory {
    return this.#callers.getOrInsertComputed(owner, () => (
      { homes: new Map(), system: { hash: 0, at: 0 }, opened: 0, followed: 0 }
    ));
  }
}

function remember({ homes }: CallerMemory, key: number, home: Home): void {
  homes.delete(key);
  homes.set(key, home);
  if (homes.size <= HOMES_PER_CALLER) return;
  // In bulk, since finding a map's first entry slows down with each deletion before it.
  for (const oldest of homes.keys().take(HOMES_PER_CALLER / 10).toArray()) homes.delete(oldest);
}

function countOpening(memory: CallerMemory): void {
  if (++memory.opened < HABIT_WINDOW * 2) return;
  memory.opened /= 2;
  memory.followed /= 2;
}

/** Hashes the length and both ends of each text, so that a long prompt costs no more than a short. */
function sample(message: Message | undefined, seed: number): number {
  let hash = seed;
  for (const part of message?.parts.slice(0, 8) ?? []) {
    if (part.kind !== "text") continue;
    const { text } = part;
    hash = hashText(text.slice(0, SAMPLED_CHARS), hash + text.length);
    if (text.length > SAMPLED_CHARS) hash = hashText(text.slice(-SAMPLED_CHARS), hash);
  }
  return hash;
}
