import { withManagement } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { ClientFlags, Flags } from "../flags.ts";
import { table, time } from "../format.ts";
import { show } from "../terminal.ts";

const NO_RECEIVER = "No receiver is configured. Add alerts: [{url: …}] to the config.";

export async function list(flags: Flags<"alerts list">): Promise<void> {
  const query = { limit: flags.limit ?? 20 };
  const reply = await withManagement(flags, ({ api }) => api.listAlerts({ query }));
  await show(flags, reply, () => [
    table(
      ["Time", "Kind", "Delivery", "Text"],
      reply.alerts.map(({ timestamp, kind, deliveries, text }) => {
        return [time(timestamp), kind, deliveries.map(({ state }) => state).join() || null, text];
      }),
    ) || "There are no alerts.",
    reply.receivers.length === 0 ? NO_RECEIVER : "",
  ]);
}

export async function test(flags: ClientFlags): Promise<void> {
  const reply = await withManagement(flags, ({ api }) => api.testAlerts());
  const rows = reply.deliveries.map(({ receiver, state, error }) => [receiver, error ?? state]);
  await show(flags, reply, () => [table(["Receiver", "Result"], rows) || NO_RECEIVER]);
  const allTookIt = rows.length > 0 && reply.deliveries.every(({ error }) => error === null);
  if (!allTookIt) throw new Exit("failed");
}
