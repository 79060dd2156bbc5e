import { TASKS } from "./001_tasks.ts";
import { ACCESS } from "./002_access.ts";
import { LEDGER } from "./003_ledger.ts";
import { DECISIONS } from "./004_decisions.ts";
import { WEBHOOKS } from "./005_webhooks.ts";
import { CONDUCTOR } from "./006_conductor.ts";
import { NODES } from "./007_nodes.ts";
import { LONG_INPUTS } from "./008_long_inputs.ts";
import { CONFIG_ENTRIES } from "./009_config_entries.ts";
import { KEY_LIMITS } from "./010_key_limits.ts";
import { CATALOG_FEED } from "./011_catalog_feed.ts";
import { DAILY_SPEND } from "./012_daily_spend.ts";
import { TASK_ROUNDS } from "./013_task_rounds.ts";
import { ALERTS } from "./014_alerts.ts";
import { RESPONSES } from "./015_responses.ts";
import { DECISIONS_BY_OWNER } from "./016_decisions_by_owner.ts";
import { RESPONSES_BY_OWNER } from "./017_responses_by_owner.ts";

/** Each entry raises the store's format by one. A released entry is never changed. */
export const MIGRATIONS: readonly (readonly string[])[] = [
  TASKS,
  ACCESS,
  LEDGER,
  DECISIONS,
  WEBHOOKS,
  CONDUCTOR,
  NODES,
  LONG_INPUTS,
  CONFIG_ENTRIES,
  KEY_LIMITS,
  CATALOG_FEED,
  DAILY_SPEND,
  TASK_ROUNDS,
  ALERTS,
  RESPONSES,
  DECISIONS_BY_OWNER,
  RESPONSES_BY_OWNER,
];
