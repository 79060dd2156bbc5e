import { z } from "zod";
import { describeError, type Runtime } from "../core/mod.ts";
import type { Cluster } from "../store/mod.ts";
import { KeyBudget, type KeyBudgetServices } from "./key_budget.ts";
import type { Ledger } from "./ledger.ts";
import type { BudgetEvent } from "./types.ts";

const CHANNEL = "budgets";
const Notice = z.object({
  node: z.string(),
  owner: z.string(),
  since: z.number().optional(),
  freed: z.boolean(),
});

/** The budgets of all keys, and what the nodes tell each other about them. */
export class KeyBudgets {
  readonly #byOwner = new Map<string, KeyBudget>();
  readonly #listeners: ((event: BudgetEvent) => void)[] = [];
  readonly #services: KeyBudgetServices;

  constructor({ clock, log }: Runtime, ledger: Ledger, cluster: Cluster) {
    this.#services = {
      clock,
      ledger,
      announce: (owner, since, freed): void => {
        cluster.broadcast(CHANNEL, JSON.stringify({ node: cluster.nodeId, owner, since, freed }));
      },
      emit: (event): void => {
        try {
          for (const listener of this.#listeners) listener(event);
        } catch (error) {
          log.warn("a budget event was not handled", { error: describeError(error) });
        }
      },
    };
    cluster.listen(CHANNEL, (payload) => {
      const { node, owner, since, freed } = Notice.parse(JSON.parse(payload));
      this.get(owner).hear(node, since, freed);
    });
  }

  get(owner: string): KeyBudget {
    return this.#byOwner.getOrInsertComputed(owner, () => new KeyBudget(owner, this.#services));
  }

  fallBehind(owner: string): void {
    this.#byOwner.get(owner)?.fallBehind();
  }

  onEvent(listener: (event: BudgetEvent) => void): void {
    this.#listeners.push(listener);
  }

  async check(): Promise<void> {
    for (const key of this.#byOwner.values()) await key.check();
  }
}
