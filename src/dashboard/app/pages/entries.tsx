import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { Notice } from "../components/layout.tsx";
import { Badge } from "../components/values.tsx";

type Source = Schemas["ListedProvider"]["source"];

/** Stands in place of Edit and Delete for a provider or combo that is defined elsewhere. */
export function ReadOnlySource({ source }: { source: Source }): VNode {
  return <Badge tone="plain">read-only, from the {source === "file" ? "config" : source}</Badge>;
}

interface FaultsProps {
  faults: readonly Schemas["EntryFault"][];
  /** The buttons with which one is mended. */
  children(name: string): VNode;
}

/** Stored providers or combos that are not wholly in use. */
export function Faults({ faults, children }: FaultsProps): VNode {
  return (
    <>
      {faults.map(({ name, problem }) => (
        <Notice key={name} tone="warn">
          <div class="heading">
            <span>
              <strong>{name}:</strong> {problem}
            </span>
            <div class="row">{children(name)}</div>
          </div>
        </Notice>
      ))}
    </>
  );
}
