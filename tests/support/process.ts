import { fileURLToPath } from "node:url";
import { clientFor } from "./server.ts";

export const MAIN = fileURLToPath(new URL("../../main.ts", import.meta.url));

const INHERITED = ["PATH", "HOME", "DENO_DIR", "XDG_CACHE_HOME", "NPM_CONFIG_REGISTRY", "TMPDIR"];

/** `main.ts` as a command, with none of the developer's keys in its environment. */
export function command(args, { env = {}, denoFlags = [], ...options } = {}) {
  const inherited = INHERITED.filter((name) => Deno.env.has(name));
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--quiet", ...denoFlags, MAIN, ...args],
    clearEnv: true,
    env: { ...Object.fromEntries(inherited.map((name) => [name, Deno.env.get(name)])), ...env },
    stdout: "piped",
    stderr: "piped",
    ...options,
  });
}

/**
 * The server as a process of its own, switched on, on a free port. `config` is written to a file,
 * unless it is null. It has the functions of `clientFor`, and `kill(signal)`. Use it with `await using`.
 */
export async function startProcess(options = {}) {
  const { config = {}, env = {}, args = ["start", "--enable"], denoFlags } = options;
  const cwd = await Deno.makeTempDir();
  const dataDir = options.dataDir ?? `${cwd}/data`;
  const configFile = `${cwd}/omniroute.yaml`;
  if (config) await Deno.writeTextFile(configFile, JSON.stringify(config));
  const child = command([...args, "--port", "0", "--data-dir", dataDir], { cwd, env, denoFlags })
    .spawn();

  let output = "";
  let exited = false;
  const listening = Promise.withResolvers();
  const collect = async (stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      output += text;
      const url = output.match(/listening on (http:\S+)\s/)?.[1];
      if (url) listening.resolve(url);
    }
  };
  const ended = Promise.all([child.status, collect(child.stdout), collect(child.stderr)])
    .then(([status]) => {
      exited = true;
      listening.reject(new Error(`The server exited:\n${output}`));
      return status;
    });
  const signal = (name) => exited || child.kill(name);
  const kill = (name = "SIGKILL") => {
    signal(name);
    return ended;
  };
  return {
    ...clientFor(await listening.promise, env.OMNIROUTE_API_KEY),
    pid: child.pid,
    dataDir,
    configFile,
    output: () => output,
    signal,
    kill,
    [Symbol.asyncDispose]: () => kill(),
  };
}
