// The hub is sent a job and nothing else. What a caller expects to bind that job must not be
// dropped on the way without a word.
import { DelegationMetadata } from "../../schemas/routes/conductor.ts";
import { AgentError, type Metadata } from "../core/mod.ts";
import { findIntendedKey, refuseNearMisses } from "../skills/mod.ts";

const BUDGET: ReadonlySet<string> = new Set(["budget"]);
const { shape } = DelegationMetadata.shape.conductor;
const JOB_KEYS: ReadonlySet<string> = new Set(Object.keys(shape));
const REPO_KEYS: ReadonlySet<string> = new Set(Object.keys(shape.repo.shape));

/** `prefix` leads to `object`, and ends in a dot unless that is the whole body. */
export function refuseBudget(object: unknown, prefix: string): void {
  for (const [key, value] of Object.entries(asObject(object))) {
    if (value === null || !findIntendedKey(key, value, BUDGET)) continue;
    throw new AgentError(
      "invalid-params",
      `Invalid params: ${prefix}${key} would be ignored. The Conductor fleet pays for its own ` +
        "calls, so no budget can bind its jobs. Leave it out.",
    );
  }
}

export function refuseIgnoredKeys(metadata: Metadata): void {
  const job = asObject(metadata.conductor);
  refuseBudget(metadata, "metadata.");
  refuseBudget(job, "metadata.conductor.");
  refuseNearMisses(job, JOB_KEYS, "metadata.conductor");
  refuseNearMisses(asObject(job.repo), REPO_KEYS, "metadata.conductor.repo");
}

function asObject(value: unknown): Metadata {
  return typeof value === "object" ? { ...value } : {};
}
