import { command } from "../support/process.ts";

/** Starts a command in an empty folder. `done` gives `{ code, out, err }` when it has ended. */
export function launch(args, { input, ...options } = {}) {
  const stdin = input === undefined ? "null" : "piped";
  const child = command(args, { cwd: Deno.makeTempDirSync(), stdin, ...options }).spawn();
  const seen = { out: "", err: "" };
  const collect = async (name, stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) seen[name] += text;
  };
  const done = Promise.all([
    child.status,
    collect("out", child.stdout),
    collect("err", child.stderr),
    input !== undefined && new Blob([input]).stream().pipeTo(child.stdin),
  ]).then(([{ code }]) => ({ code, ...seen }));
  return { child, seen, done };
}

export function run(args, options) {
  return launch(args, options).done;
}

/** Runs commands against `server`. A command is its words, or a list of them. */
export function cliFor(server, env = {}) {
  return (args, options = {}) =>
    run(Array.isArray(args) ? args : args.split(" "), {
      ...options,
      env: { OMNIROUTE_BASE_URL: server.url, DATA_DIR: server.dataDir, ...env, ...options.env },
    });
}
