import { existsSync } from "node:fs";
import { resetPassword } from "../../access/mod.ts";
import { readEnvironment } from "../../core/mod.ts";
import { dataDirFrom, demoDirIn } from "../environment.ts";
import { Exit } from "../exit.ts";
import type { Flags } from "../flags.ts";
import { askInSecret, readPipe } from "../input.ts";
import { write } from "../terminal.ts";

export async function reset(flags: Flags<"password reset">): Promise<void> {
  const dataDir = chooseFolder(flags);
  await resetPassword(dataDir, await newPassword());
  await write(`The server that uses ${dataDir} takes the new password from the next login on.\n`);
}

/** The demo has a store of its own, and a reset that is meant for one must not reach the other. */
function chooseFolder(flags: Flags<"password reset">): string {
  const env = readEnvironment();
  const real = dataDirFrom(flags, env);
  const demo = demoDirIn(real);
  if (flags.demo && flags.real) throw new Exit("usage", "Give --demo or --real, not both.");
  if (flags.demo) return demo;
  const demoState = inspectFolder(demo);
  if (flags.real || demoState === "unused") return real;
  // A server on PostgreSQL leaves no sign in the folder, so it may be running.
  const realState = env.DATABASE_URL ? "running" : inspectFolder(real);
  if (realState !== demoState) return realState === "running" ? real : demo;
  throw new Exit(
    "usage",
    `Both the demo and a real server use ${real}. Say whose password it is: --demo or --real.`,
  );
}

function inspectFolder(dataDir: string): "unused" | "stopped" | "running" {
  const path = `${dataDir}/lock`;
  if (!existsSync(path)) return "unused";
  using lock = Deno.openSync(path, { write: true });
  return lock.tryLockSync() ? "stopped" : "running";
}

/** Never an argument, which other users of the machine and the shell's history would see. */
async function newPassword(): Promise<string> {
  if (!Deno.stdin.isTerminal()) {
    const piped = (await readPipe({ needed: true })).trim();
    if (piped.includes("\n")) throw new Exit("usage", "Pipe in the password as one line.");
    return piped;
  }
  const [password = "", again] = await askInSecret("New password: ", "Once more: ");
  if (password !== again) throw new Exit("failed", "The two differ. Nothing was changed.");
  return password;
}
