import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import { fstatSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { Exit } from "./exit.ts";
import { note } from "./terminal.ts";

const MOST_MIB = 64;
const SILENT_PARENT_MS = 500;
const WAITING_NOTE_MS = 3_000;

/** All that is piped in. Unless it is `needed`, a parent that sends nothing is not waited for. */
export async function readPipe({ needed }: { needed: boolean }): Promise<string> {
  if (Deno.stdin.isTerminal()) return "";
  // Node gives a child a socket, and leaves it open even when it has nothing to send.
  if (!needed && fstatSync(0).isSocket() && !await startsSoon()) return "";
  const timer = setTimeout(note, WAITING_NOTE_MS, "Waiting for standard input to end…");
  const bytes = await buffer(bounded(process.stdin)).finally(() => clearTimeout(timer));
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new Exit("usage", "Standard input is not UTF-8 text.");
}

async function* bounded(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MOST_MIB * 2 ** 20) throw new Exit("usage", `The input is over ${MOST_MIB} MiB.`);
    yield chunk;
  }
}

function startsSoon(): Promise<boolean> {
  const signal = AbortSignal.timeout(SILENT_PARENT_MS);
  return once(process.stdin, "readable", { signal }).then(() => true, () => false);
}

/** Asks each question at the terminal, without showing what is typed. */
export async function askInSecret(...questions: string[]): Promise<string[]> {
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  const lines = reader[Symbol.asyncIterator]();
  const answers: string[] = [];
  try {
    for (const question of questions) {
      process.stderr.write(question);
      const line = await lines.next();
      note("");
      if (line.done) throw new Exit("interrupted");
      answers.push(line.value);
    }
    return answers;
  } finally {
    reader.close();
  }
}
