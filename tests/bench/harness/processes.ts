import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

const MICROS_PER_TICK = 10_000;
const START_TIMEOUT_MS = 60_000;
const INHERITED = /^(PATH|HOME|DENO_DIR|XDG_CACHE_HOME|NPM_CONFIG_REGISTRY|TMPDIR)$/;

export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** What a command prints, or `undefined` if it is missing or fails. */
export function outputOf([program, ...args], cwd) {
  const { status, stdout } = spawnSync(program, args, { cwd, encoding: "utf8", timeout: 300_000 });
  return status === 0 ? stdout.trim() : undefined;
}

/** A core for the server and another for the load, where processes can be pinned. */
export function chooseCores() {
  const allowed = outputOf(["taskset", "-cp", `${Deno.pid}`])?.split(":").at(-1).match(/\d+/g);
  return allowed?.length > 1 ? { server: allowed.at(-1), load: allowed[0] } : undefined;
}

export const pinnedTo = (core, command) => core ? ["taskset", "-c", core, ...command] : command;

/** Empty where there is no /proc, which makes the figures below NaN. */
function procFile(pid, name) {
  return Deno.build.os === "linux" ? Deno.readTextFileSync(`/proc/${pid}/${name}`) : "";
}

export function cpuMicros(pid) {
  const [user, system] = procFile(pid, "stat").split(") ").at(-1).split(" ").slice(11);
  return (Number(user) + Number(system)) * MICROS_PER_TICK;
}

const statusMb = (pid, field) =>
  procFile(pid, "status").match(new RegExp(`${field}:\\s*(\\d+)`))?.[1] * 1024 / 1e6;

export const residentMb = (pid) => statusMb(pid, "VmRSS");

/** The most that the process has ever held. */
export const peakResidentMb = (pid) => statusMb(pid, "VmHWM");

/**
 * Runs a server in production mode, with none of the developer's keys, until it is disposed of.
 * It is ready once it prints a loopback URL.
 */
export async function serve(command, { core, env, cwd }) {
  const [program, ...args] = pinnedTo(core, command);
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => INHERITED.test(name));
  const child = new Deno.Command(program, {
    args,
    cwd,
    clearEnv: true,
    env: {
      ...Object.fromEntries(inherited),
      NODE_ENV: "production",
      DENO_NO_UPDATE_CHECK: "1",
      ...env,
    },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const port = Promise.withResolvers();
  let running = true;
  const ended = child.status.then(({ code }) => {
    running = false;
    port.reject(new Error(`${command.join(" ")} did not start (exit code ${code})`));
  });
  const stop = () => {
    if (running) child.kill("SIGKILL");
    return ended;
  };
  createInterface(Readable.fromWeb(child.stdout)).on("line", (line) => {
    const found = line.match(/http:\/\/(?:127\.0\.0\.1|localhost):(\d+)/);
    if (found) port.resolve(found[1]);
  });
  createInterface(Readable.fromWeb(child.stderr)).on("line", (line) => {
    if (!line.includes('"level":"info"')) console.error(line);
  });
  const overdue = setTimeout(stop, START_TIMEOUT_MS);
  const url = `http://127.0.0.1:${await port.promise.finally(() => clearTimeout(overdue))}`;
  return { url, pid: child.pid, [Symbol.asyncDispose]: stop };
}
