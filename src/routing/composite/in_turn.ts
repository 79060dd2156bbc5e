import { estimateCost, TYPICAL_OUTPUT_TOKENS } from "../../accounting/mod.ts";
import { type Entry, Pool, rank } from "../choosing/mod.ts";
import type { Target } from "../health/mod.ts";
import type { AnswerSink, Outcome, RouteContext, RouteRequest } from "../types.ts";
import type { Stages } from "./stages.ts";

const FINAL_ENDINGS = ["answered", "cancelled", "filtered", "blocked"];

/** Only a call that is streamed has a deadline for its first token, and so can be left if it hangs. */
const UNREAD: AnswerSink = { emit: () => {}, restart: () => true };

/**
 * Tries the entries of a combo that holds a fusion or a pipeline. Those are more than one call, so
 * each entry is routed as a request of its own, in the order of the combo's strategy.
 */
export async function tryInTurn(
  pool: Pool,
  request: RouteRequest,
  context: RouteContext,
  stages: Stages,
): Promise<Outcome | undefined> {
  const given = context.sink;
  let shown = false;
  const sink: AnswerSink | undefined = given && {
    emit(events, source): void {
      shown = true;
      given.emit(events, source);
    },
    restart: given.restart && ((): boolean => !(shown = !given.restart?.())),
  };
  let remaining = pool.entries;
  let outcome: Outcome | undefined;
  for (;;) {
    const entry = pickEntry(pool, remaining, stages, context.account.caller.owner);
    if (!entry) return outcome;
    remaining = remaining.filter((other) => other !== entry);
    const inner = "pool" in entry
      ? entry.pool
      : new Pool({ name: pool.name, kind: "combo", entries: [{ ...entry }] });
    const unread = remaining.length > 0 ? UNREAD : undefined;
    outcome = await stages.route(inner, request, { ...context, sink: sink ?? unread });
    if (shown || FINAL_ENDINGS.includes(outcome.ending.kind)) return outcome;
  }
}

function pickEntry(
  pool: Pool,
  entries: readonly Entry[],
  stages: Stages,
  owner: string,
): Entry | undefined {
  const now = stages.clock.now();
  const pickAmong = (isReady: (target: Target) => boolean): ReturnType<typeof rank> =>
    rank(pool, entries, {
      isReady: (target) => stages.allows(target) && isReady(target),
      isAffordable: () => true,
      willContinue: false,
      now,
      owner,
      use: undefined,
      conversationTokens: 0,
      conversationKey: 0,
      home: undefined,
      random: Math.random,
      estimateUsd: ({ model }) =>
        estimateCost(model, TYPICAL_OUTPUT_TOKENS, TYPICAL_OUTPUT_TOKENS) ?? Infinity,
    });
  const pick =
    (pickAmong((target) => target.readyAt(now, owner) <= now && !stages.avoids(target)) ??
      pickAmong(() => true))
      ?.pick;
  const entry = pick?.nested?.entry ?? pick;
  if (entry) pool.pickedEntry(entry);
  return entry;
}
