import type { AgentCards, Dialects } from "../a2a/mod.ts";
import type { Access } from "../access/mod.ts";
import type { Accounting } from "../accounting/mod.ts";
import type { Capabilities } from "../capabilities/mod.ts";
import type { Conductor } from "../conductor/mod.ts";
import type { Config } from "../config/mod.ts";
import type { Live, Runtime } from "../core/mod.ts";
import { type Alerts, createMetrics } from "../monitoring/mod.ts";
import type { Catalog } from "../providers/mod.ts";
import type { Fronts } from "../fronts/mod.ts";
import type { Routing } from "../routing/mod.ts";
import type { Tasks } from "../tasks/mod.ts";
import { Api } from "./api.ts";
import { mountCors } from "./cors.ts";
import { EventStreams } from "./event_streams.ts";
import { mountAccessRoutes } from "./routes/access.ts";
import { mountAlerts } from "./routes/alerts.ts";
import { mountCard } from "./routes/card.ts";
import { mountCatalog } from "./routes/catalog.ts";
import { mountConductor } from "./routes/conductor.ts";
import { type DocsParts, mountDocs } from "./routes/docs.ts";
import { type EntryParts, mountEntries } from "./routes/entries.ts";
import { mountFronts } from "./routes/fronts.ts";
import { mountHttpJson } from "./routes/http_json.ts";
import { mountOperations, type Operations } from "./routes/operations.ts";
import { mountRoutingRoutes } from "./routes/routing.ts";
import { mountRpc } from "./routes/rpc.ts";
import { mountSettingsRoutes } from "./routes/settings.ts";
import { mountSkillFiles } from "./routes/skill_files.ts";
import { mountStatus } from "./routes/status.ts";
import { mountTaskRoutes } from "./routes/tasks.ts";
import { mountUsageRoutes } from "./routes/usage.ts";

interface ApiParts extends Omit<Operations, "metrics">, EntryParts, DocsParts {
  runtime: Runtime;
  config: Live<Config>;
  access: Access;
  accounting: Accounting;
  alerts: Alerts;
  routing: Routing;
  catalog: Catalog;
  capabilities: Capabilities;
  tasks: Tasks;
  conductor: Conductor;
  dialects: Dialects;
  fronts: Fronts;
  cards: AgentCards;
}

/** An API with no routes yet. */
export function createApi(
  { runtime, config, access }: Pick<ApiParts, "runtime" | "config" | "access">,
): Api {
  const enabled = (): boolean => access.settings.current.a2aEnabled;
  return new Api({ runtime, config, gatekeeper: access, enabled });
}

/** Every route but the dashboard's, in the order of the OpenAPI document. */
export function mountRoutes(api: Api, parts: ApiParts): { streams: EventStreams } {
  const { config, access, routing, tasks, conductor, dialects, cards } = parts;
  const enabled = (): boolean => access.settings.current.a2aEnabled;
  const streams = new EventStreams(api, config);
  const metrics = createMetrics({ ...parts, openStreams: () => streams.open });
  api.onRefusal(metrics.countError);
  mountCors(api, config);
  mountRpc(api, { dialects, streams });
  mountHttpJson(api, { dialects, streams });
  mountCard(api, cards);
  mountStatus(api, { tasks, streams, cards, enabled });
  mountFronts(api, { fronts: parts.fronts, routing, streams });
  mountTaskRoutes(api, tasks);
  mountConductor(api, conductor, tasks);
  mountEntries(api, parts);
  mountRoutingRoutes(api, routing, () => conductor.checks());
  mountCatalog(api, parts.catalog, config);
  mountUsageRoutes(api, parts.accounting, access);
  mountAccessRoutes(api, access, routing);
  mountSettingsRoutes(api, access);
  mountOperations(api, { ...parts, metrics });
  mountAlerts(api, parts.alerts);
  mountSkillFiles(api, parts.capabilities);
  mountDocs(api, parts);
  return { streams };
}
