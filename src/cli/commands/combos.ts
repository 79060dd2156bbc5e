import type { Schemas } from "../../../sdk/mod.ts";
import { withManagement } from "../connection.ts";
import type { ClientFlags, Flags } from "../flags.ts";
import { table } from "../format.ts";
import { show } from "../terminal.ts";
import { unlessMissing } from "./providers.ts";

function tabulate(combos: Schemas["ListedCombo"][]): string {
  return table(
    ["Combo", "Strategy", "Source", "Targets"],
    combos.map(({ name, strategy, source, targets }) => {
      return [name, strategy, source, targets.map(({ target }) => target).join(", ")];
    }),
  );
}

export async function list(flags: ClientFlags): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.listCombos());
  await show(flags, reply, () => [
    tabulate(reply.combos) || "There are no combos.",
    ...reply.faults.map(({ name, problem }) => `${name}: ${problem}`),
  ]);
}

export async function set(
  flags: Flags<"combos set">,
  name: string,
  ...targets: string[]
): Promise<void> {
  const fields = { ...flags.entry, ...flags.strategy && { strategy: flags.strategy } };
  const reply = await withManagement(flags, async ({ api }) => {
    const before = await api.getCombo({ path: { name } }).catch(unlessMissing);
    const kept = { targets: [], ...before?.entry };
    const body = Object.assign(kept, fields, targets.length > 0 && { targets });
    return await api.putCombo({ path: { name }, body });
  });
  await show(flags, reply, () => [tabulate(reply.combo ? [reply.combo] : [])]);
}

export async function remove(flags: ClientFlags, name: string): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.deleteCombo({ path: { name } }));
  await show(flags, reply, () => [`Deleted the combo ${reply.deleted}.`]);
}
