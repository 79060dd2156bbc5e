import { resetPassword } from "../../access/mod.ts";
import { readEnvironment } from "../../core/mod.ts";
import { dataDirFrom } from "../environment.ts";
import { Exit } from "../exit.ts";
import type { Flags } from "../flags.ts";
import { askInSecret, readPipe } from "../input.ts";
import { write } from "../terminal.ts";

export async function reset(flags: Flags<"password reset">): Promise<void> {
  const dataDir = dataDirFrom(flags, readEnvironment());
  await resetPassword(dataDir, await newPassword());
  await write(`The server that uses ${dataDir} takes the new password from the next login on.\n`);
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
