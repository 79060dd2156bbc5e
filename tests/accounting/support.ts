import { z } from "zod";
import { ConfigFile } from "../../schemas/config/mod.ts";
import { createAccounting, measurePrompt } from "../../src/accounting/mod.ts";
import { Live, newId, textPart } from "../../src/core/mod.ts";
import { soleNode } from "../../src/store/cluster.ts";
import { openStore } from "../../src/store/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testRuntime } from "../support/runtime.ts";

/** The signal of a call that nobody calls off. */
export const WANTED = new AbortController().signal;

export const MANAGER = { owner: "operator", manages: true };

/** Accounting on a real store, with no server around it. Use it with `await using`. */
export async function openBooks({ config = {}, clock = new ManualClock(), ...where } = {}) {
  const runtime = testRuntime(clock);
  const dataDir = where.dataDir ?? await Deno.makeTempDir();
  const { db, cluster, close } = await openStore({ ...where, dataDir, runtime });
  const live = new Live(ConfigFile.parse(config));
  const accounting = await createAccounting({ runtime, config: live, db, cluster });
  const account = (caller, budgetUsd) => accounting.account({ taskId: newId(), caller, budgetUsd });
  const reserve = (caller, callPlan = plan(), signal = WANTED) =>
    account(caller).reserve(callPlan, signal);
  return {
    ...accounting,
    account,
    reserve,
    /** An account on a node that dies once it has reserved. The others take it for dead already. */
    async doomedAccount(caller) {
      const gone = { ...soleNode(), leads: () => false, deadAmong: () => Promise.resolve([]) };
      const own = testRuntime(clock);
      await own.jobs.stop();
      const doomed = await createAccounting({ runtime: own, config: live, db, cluster: gone });
      return doomed.account({ taskId: newId(), caller });
    },
    clock,
    cluster,
    dataDir,
    db,
    rows: (sql) => db.read(z.looseObject({}), sql),
    /** One whole call, in a task of its own. */
    call: async (caller, callPlan = plan(), outcome = answer()) =>
      (await reserve(caller, callPlan)).settle(outcome),
    /** Moves time on by `ms`, and waits for the background jobs that fall due. */
    async pass(ms) {
      clock.advance(ms);
      await runtime.jobs.idle();
    },
    async [Symbol.asyncDispose]() {
      await runtime.jobs.stop();
      await accounting.close();
      await close();
    },
  };
}

export function keyed(owner, usd, period = "day") {
  return { owner, manages: false, budget: usd === undefined ? undefined : { usd, period } };
}

/** By default $1 and $10 per million tokens, on a prompt bounded at 50 tokens. */
export function plan({ text = "123456789", cap, providerId = "p", call, ...model } = {}) {
  return {
    providerId,
    model: {
      id: "m",
      contextWindow: 100_000,
      maxOutputTokens: 1_000,
      price: { input: 1, output: 10 },
      reasoning: false,
      uses: ["general"],
      ...model,
    },
    prompt: measurePrompt({ messages: [{ role: "user", parts: [textPart(text)] }] }),
    maxOutputTokens: cap,
    stops: true,
    ...call,
  };
}

/** By default $0.00101 on the default plan. */
export function answer(usage = { input: 10, output: 100 }, rest = {}) {
  return { text: "an answer", parts: [], billable: true, ended: true, usage, quota: [], ...rest };
}

export function failure(kind, rest = {}) {
  const failed = {
    failure: { class: kind, message: kind },
    text: "",
    billable: false,
    ended: false,
  };
  return answer({}, { ...failed, ...rest });
}
