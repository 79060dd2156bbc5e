import { SESSION_COOKIE } from "../../schemas/routes/access.ts";
import type { AccessLevel } from "../../schemas/routes/contract.ts";
import type { Config } from "../config/mod.ts";
import {
  type Caller,
  describeError,
  type Environment,
  type Live,
  type Runtime,
  SECOND,
  SetupError,
} from "../core/mod.ts";
import type { Cluster, Database } from "../store/mod.ts";
import { Authenticator } from "./authenticator.ts";
import { type Deployment, readDeployment } from "./environment.ts";
import { Issuer } from "./issuer.ts";
import { KeyRates } from "./key_rates.ts";
import { CREDENTIALS_CHANNEL, Keyring } from "./keyring.ts";
import { Logins } from "./logins.ts";
import { type Connection, Network } from "./network.ts";
import { Policy } from "./policy.ts";
import { SETTINGS_CHANNEL, SettingsStore } from "./settings.ts";
import { readSetupToken, SetupToken } from "./setup_token.ts";

/** Also bounds how long a change stays unseen when the node that made it dies before telling. */
export const UPKEEP_MS = 17 * SECOND;

export interface AccessOptions {
  runtime: Runtime;
  config: Live<Config>;
  env: Environment;
  db: Database;
  cluster: Cluster;
  /** The address the server listens on. */
  host: string;
  dataDir: string;
}

export interface Access {
  authorize(level: AccessLevel, request: Request, connection: Connection): Caller | Promise<Caller>;
  baseUrl(request: Request, connection: Connection): string;
  readonly agentNeedsKey: boolean;
  /** In force while no management credential exists. */
  readonly setupToken: string | undefined;
  /** Hears the id of each key or token that is revoked, by this node or another. */
  onRevoke(listener: (owner: string) => void): void;
  /** Cookies know no ports, so each server has a name of its own for the login cookie. */
  readonly cookieName: string;
  readonly authenticator: Authenticator;
  readonly settings: SettingsStore;
  readonly policy: Policy;
  readonly network: Network;
  readonly issuer: Issuer;
  readonly logins: Logins;
}

export async function createAccess(options: AccessOptions): Promise<Access> {
  const { runtime, config, env, db, cluster, host, dataDir } = options;
  const deployment = readDeployment(env, host);
  runtime.secrets.add(deployment.operatorKey);

  const keyring = new Keyring(db, cluster, runtime.clock, deployment.operatorKey);
  const settings = new SettingsStore(db, cluster);
  const setup = new SetupToken(keyring, dataDir, runtime, await readSetupToken(dataDir));
  const logins = new Logins({ keyring, setup, runtime, config, dataDir });
  const network = new Network(config, deployment.baseUrl);
  const cookieName = `${SESSION_COOKIE}_${await settings.readServerId()}`;
  const authenticator = new Authenticator(keyring, runtime.clock, cookieName);
  const rates = new KeyRates({ db, cluster, clock: runtime.clock });
  const policy = new Policy({
    keyring,
    authenticator,
    settings,
    network,
    deployment,
    rates,
    config,
  });

  const reloadCredentials = (id?: string): Promise<void> =>
    keyring.reload(id).then(() => setup.reconcile());
  const reloadAll = (): Promise<unknown> => Promise.all([settings.reload(), reloadCredentials()]);
  const warn = (error: unknown): void =>
    runtime.log.warn("cannot refresh credentials and settings", { error: describeError(error) });
  cluster.listen(CREDENTIALS_CHANNEL, (id) => void reloadCredentials(id).catch(warn));
  cluster.listen(SETTINGS_CHANNEL, () => void settings.reload().catch(warn));
  cluster.onReconnect(() => void reloadAll().catch(warn));

  await Promise.all([settings.reload(), keyring.reload()]);
  refuseIssuedKey(deployment, keyring);
  await logins.takeUpReset();
  if (deployment.initialPassword) await logins.setInitialPassword(deployment.initialPassword);
  if (!keyring.hasHadCredential) refuseExposure(deployment);
  await setup.reconcile();

  runtime.jobs.every("access upkeep", () => UPKEEP_MS, async () => {
    await reloadAll();
    await logins.takeUpReset();
    await logins.dropExpiredSessions();
    await rates.upkeep();
  });

  return {
    authorize: (level, request, connection) => policy.authorize(level, request, connection),
    baseUrl: (request, connection) => network.baseUrl(request, connection),
    get agentNeedsKey(): boolean {
      return policy.agentNeedsKey;
    },
    get setupToken(): string | undefined {
      return setup.current;
    },
    onRevoke: (listener) => keyring.onRevoke(listener),
    cookieName,
    authenticator,
    settings,
    policy,
    network,
    issuer: new Issuer(keyring, setup, runtime),
    logins,
  };
}

function refuseIssuedKey({ operatorKey }: Deployment, keyring: Keyring): void {
  if (operatorKey === undefined || !keyring.hasIssued(operatorKey)) return;
  throw new SetupError(
    "OMNIROUTE_API_KEY holds a key or token that this server issued. Starting would make it the " +
      "operator's key, with no limits, even if it was revoked. Unset the variable or give it a " +
      "new random value; a client's key goes in OMNIROUTE_CLIENT_KEY.",
  );
}

function refuseExposure({ exposure, requireApiKey }: Deployment): void {
  if (exposure === undefined || requireApiKey === false) return;
  throw new SetupError(
    `${exposure} lets other machines reach a server that has no key. Set OMNIROUTE_API_KEY to a ` +
      "long random value, or set REQUIRE_API_KEY=false to let anyone use /a2a at your expense.",
  );
}
