import type { QuotaLimit, QuotaRow } from "../../schemas/skills/quota_management.ts";
import { isoTime } from "../core/mod.ts";
import type { TokenStatus } from "../providers/mod.ts";
import { type Host, type Key, type Quota, shareLeft } from "./health/mod.ts";

const UNKNOWN = { quotaUsed: null, quotaTotal: null, percentRemaining: null, resetAt: null };

/** The row's own figures are those of the limit that is nearest to running out. */
export function describeQuota(
  host: Host,
  key: Key,
  oauth: TokenStatus | null,
  now: number,
): QuotaRow {
  const modelKeys = host.everyTarget().flatMap(({ model, modelKeys }) =>
    modelKeys.filter((modelKey) => modelKey.key === key).map((modelKey) => ({
      modelKey,
      model: model.id,
    }))
  );
  const limits = [
    ...key.quotas.map((quota) => describeLimit(quota, null, now)),
    ...modelKeys.flatMap(({ modelKey, model }) =>
      modelKey.quotas.map((quota) => describeLimit(quota, model, now))
    ),
  ].sort((a, b) => (a.percentRemaining ?? 101) - (b.percentRemaining ?? 101));
  const { quotaUsed, quotaTotal, percentRemaining, resetAt } = limits[0] ?? UNKNOWN;
  const heldUntil = Math.max(
    key.cooldown.until,
    ...modelKeys.map(({ modelKey }) => modelKey.cooldown.until),
  );
  const usable = host.targets.size === 0
    ? key.readyAt(now) <= now
    : modelKeys.some(({ modelKey }) => modelKey.readyAt(now) <= now);
  return {
    provider: host.provider.id,
    connectionId: key.connection.id,
    quotaUsed,
    quotaTotal,
    percentRemaining,
    resetAt,
    tokenStatus: oauth ?? keyStatus(key),
    usable,
    heldUntil: heldUntil > now ? isoTime(heldUntil) : null,
    limits,
  };
}

function keyStatus({ connection, cooldown }: Key): TokenStatus {
  if (cooldown.until > 0 && cooldown.cause === "bad-key") return "failed";
  return connection.apiKey === undefined ? "none" : "valid";
}

function describeLimit(quota: Quota, model: string | null, now: number): QuotaLimit {
  const { unit, source, limit } = quota;
  const remaining = quota.remaining(now);
  const share = shareLeft(quota, now);
  const resetAt = quota.resetAt(now);
  return {
    unit,
    source,
    model,
    quotaUsed: limit === null || remaining === null ? null : Math.max(limit - remaining, 0),
    quotaTotal: limit,
    remaining,
    percentRemaining: share === null ? null : Math.round(share * 10_000) / 100,
    resetAt: resetAt === null ? null : isoTime(resetAt),
  };
}
