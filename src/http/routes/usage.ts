import { listBudgetsRoute, listKeySpendRoute } from "../../../schemas/routes/usage/budgets.ts";
import { exportUsageRoute } from "../../../schemas/routes/usage/export.ts";
import { listAttemptsRoute } from "../../../schemas/routes/usage/ledger.ts";
import { getUsageRoute } from "../../../schemas/routes/usage/report.ts";
import type { Access } from "../../access/mod.ts";
import type { Accounting } from "../../accounting/mod.ts";
import type { Api } from "../api.ts";

export function mountUsageRoutes(api: Api, { reports }: Accounting, { issuer }: Access): void {
  api.route(getUsageRoute, async (c) => {
    return c.json(await reports.usage(c.var.caller, c.req.valid("query"), issuer.listNames()), 200);
  });

  api.route(exportUsageRoute, async (c) => {
    const file = await reports.export(c.var.caller, c.req.valid("query"), issuer.listNames());
    return c.body(file.body, 200, {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${file.filename}"`,
    });
  });

  api.route(listKeySpendRoute, async (c) => {
    const keys = [...issuer.listKeys(false), ...issuer.listKeys(true)];
    return c.json(await reports.keySpend(keys), 200);
  });

  api.route(listBudgetsRoute, async (c) => {
    const budgets = issuer.listKeys(false).flatMap(({ id: keyId, budget }) =>
      budget ? reports.budget(keyId, budget).then((status) => ({ keyId, ...status })) : []
    );
    return c.json({ budgets: await Promise.all(budgets) }, 200);
  });

  api.route(listAttemptsRoute, async (c) => {
    return c.json(
      await reports.attempts(c.var.caller, c.req.valid("query"), issuer.listNames()),
      200,
    );
  });
}
