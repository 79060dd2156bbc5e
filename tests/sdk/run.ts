import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** Runs a program to its end and gives its output. Throws, with that output, if it fails. */
export async function run(program, args, options = {}) {
  const env = { NO_COLOR: "1", ...options.env };
  const result = await new Deno.Command(program, { args, cwd: ROOT, ...options, env }).output();
  const [stdout, stderr] = [result.stdout, result.stderr].map((b) => new TextDecoder().decode(b));
  if (result.success) return stdout;
  throw new Error(`${program} ${args.join(" ")}\n${stdout}${stderr}`);
}

export const deno = (args, options) => run(Deno.execPath(), args, options);

export function isInstalled(program) {
  try {
    return new Deno.Command(program, { args: ["--version"] }).outputSync().success;
  } catch {
    return false;
  }
}

/** A temporary folder outside the checkout. Use it with `await using`. */
export async function scratchFolder() {
  const path = await Deno.makeTempDir();
  return { path, [Symbol.asyncDispose]: () => Deno.remove(path, { recursive: true }) };
}
