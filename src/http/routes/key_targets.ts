import type { ApiKey, ApiKeyPatch } from "../../../schemas/credentials.ts";
import { AgentError } from "../../core/mod.ts";
import type { Routing } from "../../routing/mod.ts";

const ADVICE = "GET /api/models and GET /api/combos list what there is.";

/**
 * Refuses names with which a key could never work. What it had `before` may stay, so that a removed
 * provider does not block other changes.
 */
export function checkKeyTargets(routing: Routing, patch: ApiKeyPatch, before?: ApiKey): void {
  const unknown = patch.allowedTargets
    ?.find((name) => !before?.allowedTargets?.includes(name) && !routing.isKnownTarget(name));
  if (unknown !== undefined) {
    throw invalid("allowedTargets", unknown, `is not a provider, model or combo. ${ADVICE}`);
  }
  const { defaultModel, allowedTargets } = { ...before, ...patch };
  if (!defaultModel || (!patch.defaultModel && !patch.allowedTargets)) return;
  if (!routing.isRoutable(defaultModel)) {
    if (defaultModel === before?.defaultModel) return;
    throw invalid("defaultModel", defaultModel, `is not a model or combo. ${ADVICE}`);
  }
  if (allowedTargets && !routing.isAllowed(defaultModel, allowedTargets)) {
    throw invalid("defaultModel", defaultModel, "is not among the key's allowedTargets.");
  }
}

function invalid(field: string, name: string, reason: string): AgentError {
  return new AgentError("invalid-params", `${field}: ${JSON.stringify(name)} ${reason}`);
}
