import { z } from "zod";
import type { Clock } from "../../core/mod.ts";
import { type Database, sql } from "../../store/mod.ts";
import type { Health } from "./health.ts";
import type { CountedQuota } from "./quota.ts";

const Count = z.object({ name: z.string(), ends_at: z.number(), used: z.number() });

const ADD = `INSERT INTO quota_counts (name, ends_at, used) VALUES (?, ?, ?)
  ON CONFLICT (name) DO UPDATE SET
    used = excluded.used +
      CASE WHEN quota_counts.ends_at = excluded.ends_at THEN quota_counts.used ELSE 0 END,
    ends_at = excluded.ends_at
  WHERE quota_counts.ends_at <= excluded.ends_at`;

/**
 * Adds this node's use of the configured limits to the stored counts and reads the totals back,
 * so that the limits hold across restarts and nodes.
 */
export async function syncQuotas(health: Health, db: Database, clock: Clock): Promise<void> {
  const quotas = new Map<string, CountedQuota>();
  for (const { keys } of health.hosts.values()) {
    for (const key of keys) {
      for (const quota of key.quotas) quotas.set(`${key.connection.id} ${quota.unit}`, quota);
    }
  }
  if (quotas.size === 0) return;
  await Promise.all([...quotas].map(async ([name, quota]) => {
    const endsAt = quota.resetAt(clock.now());
    const { unsaved } = quota;
    if (unsaved === 0) return;
    quota.unsaved = 0;
    try {
      await db.write([sql(ADD, name, endsAt, unsaved)]);
    } catch (error) {
      if (quota.resetAt(clock.now()) === endsAt) quota.unsaved += unsaved;
      throw error;
    }
  }));
  for (const row of await db.read(Count, "SELECT name, ends_at, used FROM quota_counts")) {
    quotas.get(row.name)?.adopt(row.ends_at, row.used, clock.now());
  }
}
