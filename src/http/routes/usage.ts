import { getUsageRoute, listAttemptsRoute } from "../../../schemas/routes/usage.ts";
import type { Accounting } from "../../accounting/mod.ts";
import type { Api } from "../api.ts";

export function mountUsageRoutes(api: Api, { reports }: Accounting): void {
  api.route(getUsageRoute, async (c) => {
    return c.json(await reports.usage(c.var.caller, c.req.valid("query").range), 200);
  });

  api.route(listAttemptsRoute, async (c) => {
    return c.json(await reports.attempts(c.var.caller, c.req.valid("query")), 200);
  });
}
