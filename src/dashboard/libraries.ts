// deno-lint-ignore no-import-prefix -- the SDK's version, which is not the server's
import sseParser from "npm:eventsource-parser@^3.1.2" with { type: "text" };
import marked from "marked" with { type: "text" };
import openapiFetch from "openapi-fetch" with { type: "text" };
import preact from "preact" with { type: "text" };
import hooks from "preact/hooks" with { type: "text" };
import jsxRuntime from "preact/jsx-runtime" with { type: "text" };

/** The code that the bundle leaves to the npm packages, by the name under which it is imported. */
export const LIBRARIES: ReadonlyMap<string, string> = new Map([
  ["preact", preact],
  ["preact/hooks", hooks],
  ["preact/jsx-runtime", jsxRuntime],
  ["marked", marked],
  ["openapi-fetch", openapiFetch],
  ["eventsource-parser", sseParser],
]);

export function toFileName(library: string): string {
  return `${library.replaceAll("/", "-")}.js`;
}

/** Points a script's imports at the served files. An import map would need an inline script. */
export function link(script: string): string {
  return script.replaceAll(
    /\bfrom ?["']([\w/-]+)["']/g,
    (clause, name: string) => LIBRARIES.has(name) ? `from"./${toFileName(name)}"` : clause,
  );
}
