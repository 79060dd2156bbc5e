import type { TargetedEvent, VNode } from "preact";
import { CALM_MS, type Query, useQuery } from "../hooks/use_query.ts";
import { useSession } from "../session.ts";

export interface TargetGroup {
  label: "Automatic" | "Combos" | "Providers" | "Models";
  names: string[];
}

/** Everything that a request can name as its model, kept up to date. */
export function useTargets(): Query<TargetGroup[]> {
  const { api } = useSession();
  return useQuery(CALM_MS, [], async (): Promise<TargetGroup[]> => {
    const [{ auto, combos }, { models }] = await Promise.all([api.listCombos(), api.listModels()]);
    return [
      { label: "Automatic", names: auto.map(({ name }) => name) },
      { label: "Combos", names: combos.map(({ name }) => name) },
      { label: "Models", names: models.map(({ id }) => id) },
    ];
  });
}

export function isListed(groups: readonly TargetGroup[], target: string): boolean {
  return groups.some(({ names }) => names.includes(target));
}

interface TargetSelectProps {
  name?: string;
  groups: readonly TargetGroup[] | undefined;
  value: string;
  /** The wording of the empty choice, if there is one. */
  blank?: string;
  onPick(target: string): void;
  onFocus?(): void;
}

/** A value that is not on offer stays chosen, so that it never turns into another unseen. */
export function TargetSelect(
  { groups = [], value, blank, onPick, ...select }: TargetSelectProps,
): VNode {
  function pick({ currentTarget }: TargetedEvent<HTMLSelectElement>): void {
    const picked = currentTarget.value;
    currentTarget.value = value;
    onPick(picked);
  }
  return (
    <select {...select} value={value} onChange={pick}>
      {blank && <option value="">{blank}</option>}
      {value && !isListed(groups, value) && <option value={value}>{value}</option>}
      {groups.filter(({ names }) => names.length > 0).map(({ label, names }) => (
        <optgroup key={label} label={label}>
          {names.map((name) => <option key={name} value={name}>{name}</option>)}
        </optgroup>
      ))}
    </select>
  );
}
