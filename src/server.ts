import type { ConfigInput } from "../schemas/config/mod.ts";
import * as a2a from "./a2a/mod.ts";
import { type Access, createAccess } from "./access/mod.ts";
import { createAccounting } from "./accounting/mod.ts";
import { createCapabilities } from "./capabilities/mod.ts";
import { Conductor } from "./conductor/mod.ts";
import { type Config, ConfigKeeper, EntryEditor, readSetup } from "./config/mod.ts";
import {
  type Clock,
  createLog,
  DEFAULT_DATA_DIR,
  DEFAULT_HOST,
  DEFAULT_PORT,
  type Environment,
  Jobs,
  Live,
  MemoryPool,
  type Runtime,
  SECOND,
  Secrets,
  systemClock,
} from "./core/mod.ts";
import { mountDashboard } from "./dashboard/mod.ts";
import { Fronts } from "./fronts/mod.ts";
import * as http from "./http/mod.ts";
import { startAlerts } from "./monitoring/mod.ts";
import { Catalog, createProviderClient } from "./providers/mod.ts";
import { createRouting, type Hooks } from "./routing/mod.ts";
import * as skills from "./skills/mod.ts";
import { openStore } from "./store/mod.ts";
import { StoredTasks, Tasks } from "./tasks/mod.ts";

/** What `createServer` takes. Every field has a default. */
export interface ServerOptions {
  /** @default "127.0.0.1" */
  host?: string | undefined;
  /** 0 picks a free port. @default 20128 */
  port?: number | undefined;
  /** Holds the SQLite file. @default ".data" */
  dataDir?: string | undefined;
  /** Switches A2A on or off, and stores that. @default as last stored, and at first off */
  enable?: boolean | undefined;
  /** The config itself, in place of a file. */
  config?: ConfigInput | undefined;
  /** @default `OMNIROUTE_CONFIG`, else `omniroute.yaml` if it exists */
  configFile?: string | undefined;
  /**
   * Keys and settings; `readEnvironment()` gives the process's. A function is called again at each
   * reload. @default {}
   */
  env?: Environment | (() => Environment) | undefined;
  /** Skills beside the built-in ones. One with a built-in's id replaces it. */
  skills?: readonly skills.Skill[] | undefined;
  /** Redaction and guardrails, run before and after every call to a model. */
  hooks?: Hooks | undefined;
  /** Runs when a request names no skill. @default "smart-routing" */
  defaultSkill?: string | undefined;
  /** @default the system's */
  clock?: Clock | undefined;
  /** Looks up the host of a webhook. @default the system's resolver */
  resolveHost?: a2a.ResolveHost | undefined;
  /** Takes each log line. @default console.error */
  writeLog?: ((line: string) => void) | undefined;
}

/** A running server. `await using` closes it. */
export interface Server extends AsyncDisposable {
  /** Where this process listens. */
  url: string;
  config: Live<Config>;
  access: Access;
  catalog: Catalog;
  /** Reads the config again. A faulty one throws, and the old one stays. */
  reload(): Promise<Config>;
  /** Takes no more work, lets running tasks finish for the grace period, then closes. */
  shutDown(): Promise<void>;
  /** Closes at once. Running tasks are stored as failed. */
  close(): Promise<void>;
}

/**
 * Opens the store, wires the parts together and starts listening.
 *
 * @example
 * ```ts
 * import { createServer } from "@omniroute-a2a/server";
 *
 * const local = { baseUrl: "http://127.0.0.1:8080/v1", models: { qwen: {} } };
 * const server = await createServer({ port: 0, enable: true, config: { providers: { local } } });
 * console.log(`Listening on ${server.url}`);
 * await server.shutDown();
 * ```
 *
 * @throws {SetupError} for a faulty config or option, a port or data folder that is in use, or a
 *   store that cannot be opened. Nothing is left running.
 */
export async function createServer(options: ServerOptions = {}): Promise<Server> {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, dataDir = DEFAULT_DATA_DIR } = options;
  const { clock = systemClock(), writeLog: write = console.error } = options;
  await using parts = new AsyncDisposableStack();

  const secrets = new Secrets();
  const setup = readSetup(options, secrets);
  const { env } = setup;
  const config = new Live(setup.config);
  const log = createLog({ clock, secrets, write, level: () => config.current.log.level });
  const memory = new MemoryPool(() => config.current.limits.bodyBytesInFlight, clock);
  const runtime: Runtime = { clock, log, secrets, memory, jobs: new Jobs(clock, log) };

  const store = await openStore({ dataDir, databaseUrl: env.DATABASE_URL, env, runtime });
  parts.defer(() => store.close());
  parts.defer(() => runtime.jobs.stop());
  const services = { runtime, config, db: store.db, cluster: store.cluster };
  const catalog = await Catalog.open({ ...services, env });
  parts.defer(() => catalog.close());
  catalog.schedule(() => config.current.catalog);
  const keeper = await ConfigKeeper.open({
    ...services,
    catalog,
    dataDir,
    setup,
    sources: options,
  });

  const access = await createAccess({ ...services, env, host, dataDir });
  if (options.enable !== undefined) await access.settings.update({ a2aEnabled: options.enable });

  const maxReplyBytes = (): number => config.current.limits.providerReplyBytes;
  const client = createProviderClient({ runtime, maxReplyBytes, env });
  parts.defer(() => client.close());
  const accounting = await createAccounting(services);
  parts.defer(() => accounting.close());
  const routing = await createRouting({ ...services, client, hooks: options.hooks });
  parts.defer(() => routing.close());

  const alerts = await startAlerts({ ...services, access, accounting, routing });
  parts.defer(() => alerts.close());

  const stored = new StoredTasks(services);
  const conductor = new Conductor({ ...services, env, stored });
  parts.defer(() => conductor.close());

  const api = http.createApi({ runtime, config, access });
  const registry = new skills.SkillRegistry(options.defaultSkill ?? "smart-routing");
  const document = http.describeApi(api, registry);
  const capabilities = createCapabilities(document);
  const hubChecks = (): ReturnType<Conductor["checks"]> => conductor.checks();
  registry.register([
    ...skills.builtInSkills({ routing, catalog, accounting, capabilities, hubChecks }),
    ...options.skills ?? [],
  ]);
  const tasks = await Tasks.open({
    ...services,
    stored,
    routing,
    accounting,
    skills: registry,
    delegate: conductor,
  });

  access.onRevoke((owner) => void tasks.cancelAllOf(owner));

  const webhooks = new a2a.Webhooks({ ...services, tasks, resolveHost: options.resolveHost });
  parts.defer(() => webhooks.close());
  const cards = new a2a.AgentCards({
    skills: () => [...registry.all, ...conductor.skills],
    needsKey: () => access.agentNeedsKey,
  });
  const dialects = a2a.createDialects({ tasks, webhooks, cards });

  let stopping: Promise<void> | undefined;
  const draining = (): boolean => Boolean(stopping);
  http.mountRoutes(api, {
    ...services,
    access,
    accounting,
    routing,
    catalog,
    capabilities,
    skills: registry,
    document,
    tasks,
    conductor,
    dialects,
    fronts: new Fronts({ ...services, router: routing, accounting }),
    cards,
    alerts,
    entries: new EntryEditor(keeper, log),
    reload: () => keeper.reload(),
    draining,
  });
  mountDashboard(api);

  const listener = http.listen(api, host, port);
  parts.defer(() => listener.close());
  keeper.listensAt(listener.url);
  const running = parts.move();
  const stop = (graceMs: number): Promise<void> => {
    // Draining again shortens the grace period of a stop that is under way.
    const drained = Promise.all([tasks.drain(graceMs), api.inFlight.drain(graceMs)]);
    return stopping ??= drained.then(() => running.disposeAsync());
  };
  return {
    url: listener.url,
    config,
    access,
    catalog,
    reload: async () => (await keeper.reload()).config,
    shutDown: () => stop(config.current.tasks.shutdownGraceSeconds * SECOND),
    close: () => stop(0),
    [Symbol.asyncDispose]: () => stop(0),
  };
}
