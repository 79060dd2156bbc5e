import { listAlerts, testAlerts } from "../../../schemas/routes/alerts.ts";
import type { Alerts } from "../../monitoring/mod.ts";
import type { Api } from "../api.ts";

export function mountAlerts(api: Api, alerts: Alerts): void {
  api.route(listAlerts, async (c) => {
    const receivers = alerts.receivers.map(({ origin }) => origin);
    return c.json({ receivers, alerts: await alerts.list(c.req.valid("query").limit) }, 200);
  });

  api.route(testAlerts, async (c) => c.json({ deliveries: await alerts.sendTest() }, 200));
}
