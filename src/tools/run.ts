import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../../", import.meta.url));

/** Runs a program with its output shown, and throws if it fails. */
export async function run(command: string, args: string[], cwd: string = ROOT): Promise<void> {
  const { code } = await new Deno.Command(command, { args, cwd }).spawn().status;
  if (code !== 0) throw new Error(`${command} ${args[0]} exited with ${code}`);
}
