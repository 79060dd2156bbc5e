import {
  getUsageRoute,
  listAttemptsRoute,
  listBudgetsRoute,
} from "../../../schemas/routes/usage.ts";
import type { Access } from "../../access/mod.ts";
import type { Accounting } from "../../accounting/mod.ts";
import type { Api } from "../api.ts";

export function mountUsageRoutes(api: Api, { reports }: Accounting, { issuer }: Access): void {
  api.route(getUsageRoute, async (c) => {
    return c.json(await reports.usage(c.var.caller, c.req.valid("query").range), 200);
  });

  api.route(listBudgetsRoute, async (c) => {
    const budgets = issuer.listKeys(false).flatMap(({ id: keyId, budget }) =>
      budget ? reports.budget(keyId, budget).then((status) => ({ keyId, ...status })) : []
    );
    return c.json({ budgets: await Promise.all(budgets) }, 200);
  });

  api.route(listAttemptsRoute, async (c) => {
    return c.json(await reports.attempts(c.var.caller, c.req.valid("query")), 200);
  });
}
