import { describeError } from "../core/mod.ts";
import { Exit } from "./exit.ts";

/** Control characters, but for tabs and line ends, and those that reorder the text around them. */
const COMMANDING = /[^\P{Cc}\t\n\r]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Spells those out, as JSON does. A carriage return could overwrite a line on a screen. */
function defused(text: string, onScreen: boolean): string {
  return (onScreen ? text.replaceAll("\r", "") : text).replaceAll(
    COMMANDING,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Writes to standard output. When its reader has gone, as `head` does, the command is done. */
export async function write(text: string): Promise<void> {
  let bytes = new TextEncoder().encode(defused(text, Deno.stdout.isTerminal()));
  try {
    while (bytes.length > 0) bytes = bytes.subarray(await Deno.stdout.write(bytes));
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) throw new Exit("done");
    throw new Exit("failed", `Cannot write the output: ${describeError(error)}`);
  }
}

/** Prints `value` as JSON if the flags ask for that, else the blocks that `forPeople` gives. */
export function show(
  { json }: { json?: boolean | undefined },
  value: unknown,
  forPeople: () => string[],
): Promise<void> {
  const text = json ? JSON.stringify(value, null, 2) : forPeople().filter(Boolean).join("\n\n");
  return write(`${text}\n`);
}

/** A line on standard error, apart from what a script reads. */
export function note(text: string): void {
  console.error(defused(text, true));
}
