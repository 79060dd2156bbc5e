import { ROOT } from "../sdk/run.ts";

/** The code blocks of a page that are marked as this language. */
export function readCodeBlocks(page, language) {
  const text = Deno.readTextFileSync(ROOT + page).replaceAll("\r\n", "\n");
  return [...text.matchAll(/^```(\w*)\n([^]*?)^```$/gm)]
    .flatMap(([, marked, code]) => marked === language ? code : []);
}

/** The address that a child process says it listens on. The rest of its output is let go. */
export async function waitForUrl(child) {
  let output = "";
  const reader = child.stdout.pipeThrough(new TextDecoderStream());
  for await (const text of reader.values({ preventCancel: true })) {
    const url = /listening on (http:\S+)\s/i.exec(output += text)?.[1];
    if (!url) continue;
    setTimeout(() => reader.pipeTo(new WritableStream()).catch(() => {}));
    return url;
  }
  throw new Error(`The server exited:\n${output}`);
}
