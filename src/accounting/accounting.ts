import type { Config } from "../config/mod.ts";
import { describeError, type Live, MINUTE, type Runtime, SECOND } from "../core/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";
import { KeyBudgets } from "./key_budgets.ts";
import { Ledger } from "./ledger.ts";
import { prune } from "./prune.ts";
import { Reports } from "./reports.ts";
import { type AccountServices, TaskAccount } from "./task_account.ts";
import type { Account, AccountRequest, BudgetEvent } from "./types.ts";

export interface AccountingOptions {
  runtime: Runtime;
  config: Live<Config>;
  db: Database;
  cluster: Cluster;
}

export interface Accounting {
  account(request: AccountRequest): Account;
  readonly reports: Reports;
  onBudgetEvent(listener: (event: BudgetEvent) => void): void;
  /** Call it after the last task has ended and before the store closes. */
  close(): Promise<void>;
}

export async function createAccounting(options: AccountingOptions): Promise<Accounting> {
  const { runtime, config, db, cluster } = options;
  const { clock, jobs, log } = runtime;
  const ledger = new Ledger(db, cluster);
  const keys = new KeyBudgets(runtime, ledger, cluster);
  const services: AccountServices = {
    runtime,
    config,
    ledger,
    keys,
    smallCapsUntil: new WeakMap(),
  };

  async function settleOrphans(): Promise<void> {
    const calls = await ledger.settleOrphans();
    if (calls > 0) log.warn("settled the calls of a stopped server as estimates", { calls });
  }

  function whileLeading(name: string, pauseMs: number, work: () => Promise<void>): void {
    jobs.every(name, () => pauseMs, () => cluster.leads() ? work() : Promise.resolve());
  }

  await settleOrphans();
  jobs.every("budget check", () => SECOND, () => keys.check());
  whileLeading("ledger fold", SECOND / 4, () => ledger.fold());
  whileLeading("ledger recovery", 5 * SECOND, settleOrphans);
  whileLeading("ledger pruning", MINUTE, () => {
    return prune(db, clock.now(), config.current.ledger.keepDays);
  });

  return {
    account: (request: AccountRequest): Account => new TaskAccount(services, request),
    reports: new Reports(db, ledger, clock),
    onBudgetEvent: (listener): void => keys.onEvent(listener),
    close: (): Promise<void> =>
      ledger.fold().catch((error: unknown) => {
        log.warn("the newest calls join the ledger later", { error: describeError(error) });
      }),
  };
}
