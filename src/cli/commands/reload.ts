import { withManagement } from "../connection.ts";
import type { ClientFlags } from "../flags.ts";
import { counted } from "../format.ts";
import { show } from "../terminal.ts";

export async function reload(flags: ClientFlags): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.reloadConfig());
  const { providers, combos, needsRestart } = reply;
  await show(flags, reply, () => [
    `Reloaded: ${counted(providers.length, "provider")} and ${counted(combos.length, "combo")}.`,
    needsRestart.length > 0 ? `These take effect after a restart: ${needsRestart.join(", ")}.` : "",
  ]);
}
