// Fetches the peers, which are no dependencies of the project, before the network is cut off.
import { fromRoot, outputOf } from "./processes.ts";

const PORTKEY_HOME = fromRoot(".tools/portkey");
const PORTKEY_PACKAGE = {
  private: true,
  dependencies: { "@portkey-ai/gateway": "1.15.2" },
  // The versions in its own lockfile. Its streams fail on later ones.
  overrides: { hono: "4.9.7", "@hono/node-server": "1.13.5", "@hono/node-ws": "1.2.0" },
};

export const PORTKEY_MAIN =
  `${PORTKEY_HOME}/node_modules/@portkey-ai/gateway/build/start-server.js`;
export const OFFICIAL_ARGS = [
  "--no-config",
  "--no-lock",
  `--import-map=${fromRoot("tests/bench/servers/official_imports.json")}`,
  fromRoot("tests/bench/servers/official.ts"),
];
/** Runs the command that follows it in a network namespace with nothing but loopback. */
export const LOOPBACK_ONLY = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

const succeeds = (command, cwd) => outputOf(command, cwd) !== undefined;

/** Where Node is missing, Deno answers to its name, with a version of another form. */
export const nodeVersion = () => outputOf(["node", "--version"])?.match(/^v\S+/)?.[0];

function whyNoPortkey() {
  if (!nodeVersion()) return "Node is not installed";
  if (!succeeds([...LOOPBACK_ONLY, "true"])) {
    return "it listens on every address, and `unshare` and `ip` could not make a network namespace";
  }
  Deno.mkdirSync(PORTKEY_HOME, { recursive: true });
  Deno.writeTextFileSync(`${PORTKEY_HOME}/package.json`, JSON.stringify(PORTKEY_PACKAGE));
  const install = ["npm", "install", "--ignore-scripts", "--prefer-offline", "--no-audit"];
  if (!succeeds(install, PORTKEY_HOME)) return "`npm install` failed in .tools/portkey";
}

/** For each peer that cannot be run, the reason. */
export function installPeers() {
  const cache = (...args) => succeeds([Deno.execPath(), "cache", ...args]);
  if (!cache(fromRoot("main.ts"))) throw new Error("`deno cache main.ts` failed");
  return {
    official: cache(...OFFICIAL_ARGS) ? undefined : "its packages could not be fetched",
    portkey: whyNoPortkey(),
  };
}
