import sseParser from "eventsource-parser" with { type: "text" };
import openapiFetch from "openapi-fetch" with { type: "text" };
import preact from "preact" with { type: "text" };
import hooks from "preact/hooks" with { type: "text" };
import jsxRuntime from "preact/jsx-runtime" with { type: "text" };

/** A module that the SSE parser imports but does not export. */
async function ssePart(name: string): Promise<string> {
  const url = new URL(name, import.meta.resolve("eventsource-parser"));
  return (await import(url.href, { with: { type: "text" } })).default;
}

/** The code that the bundle leaves to the npm packages, by the name under which it is imported. */
export const LIBRARIES: ReadonlyMap<string, string> = new Map([
  ["preact", preact],
  ["preact/hooks", hooks],
  ["preact/jsx-runtime", jsxRuntime],
  ["openapi-fetch", openapiFetch],
  ["eventsource-parser", sseParser],
  ["./parse.js", await ssePart("parse.js")],
  ["./errors.js", await ssePart("errors.js")],
]);

export function fileNameOf(library: string): string {
  return library.startsWith("./") ? library.slice(2) : `${library.replaceAll("/", "-")}.js`;
}

/** Points a script's imports at the served files. An import map would need an inline script. */
export function link(script: string): string {
  return script.replaceAll(
    /\bfrom ?["']([\w/-]+)["']/g,
    (clause, name: string) => LIBRARIES.has(name) ? `from"./${fileNameOf(name)}"` : clause,
  );
}
