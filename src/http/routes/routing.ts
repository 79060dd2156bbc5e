import * as routes from "../../../schemas/routes/routing.ts";
import type { HealthCheck } from "../../../schemas/skills/health_report.ts";
import { AgentError, type Caller, visibleOwner } from "../../core/mod.ts";
import type { Routing } from "../../routing/mod.ts";
import type { Api } from "../api.ts";

const MAX_PAGE = 200;

/** `extraChecks` are those given to the `health-report` skill. */
export function mountRoutingRoutes(
  api: Api,
  routing: Routing,
  extraChecks: () => HealthCheck[] = () => [],
): void {
  const providerNamed = (id: string, caller: Caller): routes.ProviderStatus => {
    const provider = routing.status(caller).provider(id);
    if (provider) return provider;
    throw new AgentError("not-found", `No provider ${JSON.stringify(id)} is configured`);
  };

  api.route(routes.listDecisions, async (c) => {
    const { taskId, offset, limit: asked } = c.req.valid("query");
    const limit = Math.min(asked, MAX_PAGE);
    const owner = visibleOwner(c.var.caller);
    const page = await routing.decisions.list({ owner, taskId, limit, offset });
    return c.json({ ...page, limit, offset }, 200);
  });

  api.route(routes.resetProvider, (c) => {
    const { id } = providerNamed(c.req.valid("param").id, c.var.caller);
    routing.reset(id);
    return c.json({ provider: providerNamed(id, c.var.caller) }, 200);
  });

  api.route(routes.listModels, (c) => {
    const { provider } = c.req.valid("query");
    const id = provider && providerNamed(provider, c.var.caller).id;
    const models = routing.status(c.var.caller).models();
    return c.json({ models: models.filter((model) => !id || model.provider === id) }, 200);
  });

  api.route(routes.getHealth, (c) => {
    return c.json(routing.status(c.var.caller).health(extraChecks()), 200);
  });

  api.route(routes.listQuotas, (c) => {
    return c.json({ quotas: routing.status(c.var.caller).quotas() }, 200);
  });
}
