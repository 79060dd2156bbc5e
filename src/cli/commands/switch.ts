import { withManagement } from "../connection.ts";
import type { ClientFlags } from "../flags.ts";
import { show } from "../terminal.ts";

export function enable(flags: ClientFlags): Promise<void> {
  return switchTo(true, flags);
}

export function disable(flags: ClientFlags): Promise<void> {
  return switchTo(false, flags);
}

async function switchTo(a2aEnabled: boolean, flags: ClientFlags): Promise<void> {
  const body = { a2aEnabled };
  const settings = await withManagement(flags, ({ api }) => api.updateSettings({ body }));
  await show(flags, settings, () => [`A2A is ${settings.a2aEnabled ? "on" : "off"}.`]);
}
