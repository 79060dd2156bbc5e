import type { Provider } from "../../providers/mod.ts";
import type { HealthChange, Routing } from "../../routing/mod.ts";
import type { Alerts, AlertServices } from "./alerts.ts";
import { enterState, leaveState, listSubjects } from "./rows.ts";

const HAPPENED: Record<HealthChange["kind"], string> = {
  "down": "is down",
  "locked-out": "is locked out",
  "out-of-credit": "is out of credit",
  "back": "is back",
};

/** A provider or one of its keys, that an alert has called unwell. */
interface Trouble {
  connectionId: string | undefined;
  /** Where it was when this node's router reported it. Absent for one from before the start. */
  baseUrl?: string | undefined;
}

/** Tells when a provider or one of its keys stops working, and when it works again. */
export async function watchProviders(
  alerts: Alerts,
  routing: Routing,
  { runtime: { clock }, config, db }: AlertServices,
): Promise<void> {
  const findProvider = (id: string): Provider | undefined =>
    config.current.providers.find((provider) => provider.id === id);
  const troubles = new Map<string, Map<string, Trouble>>();
  for (const subject of await listSubjects(db)) {
    const [kind, provider = "", connectionId] = subject.split(" ");
    if (kind === "provider") {
      troubles.getOrInsert(provider, new Map()).set(subject, { connectionId });
    }
  }

  function report({ provider, kind, reason, connectionId }: HealthChange): void {
    const subject = ["provider", provider, connectionId].filter(Boolean).join(" ");
    const { baseUrl, connections = [] } = findProvider(provider) ?? {};
    const known = troubles.getOrInsert(provider, new Map());
    if (kind === "back") known.delete(subject);
    else known.set(subject, { connectionId, baseUrl });
    const who = connectionId && connections.length > 1
      ? `The key ${connectionId} of the provider`
      : "The provider";
    alerts.raise(kind === "back" ? leaveState(subject) : enterState(subject, kind, clock.now()), {
      kind: `provider-${kind}`,
      text: `${who} "${provider}" ${HAPPENED[kind]}: ${reason}.`,
      provider,
      connectionId,
    });
  }

  routing.onHealthChange(report);
  // The router forgets a trouble at a restart, and when the key or the address is replaced.
  routing.onAttempt(({ provider: id, outcome }) => {
    if (outcome !== "success") return;
    for (const trouble of troubles.get(id)?.values() ?? []) {
      if (!isOver(trouble, findProvider(id))) continue;
      report({
        provider: id,
        kind: "back",
        reason: "it answered",
        connectionId: trouble.connectionId,
      });
    }
  });
}

/** Whether an answer from `provider` ends a trouble whose end the router will not report. */
function isOver({ connectionId, baseUrl }: Trouble, provider: Provider | undefined): boolean {
  if (!provider) return false;
  const { connections } = provider;
  if (connectionId && !connections.some(({ id }) => id === connectionId)) return true;
  return baseUrl !== provider.baseUrl && (!connectionId || connections.length === 1);
}
