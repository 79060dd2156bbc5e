import { html, raw } from "hono/html";
import { Marked } from "marked";

/** Whatever is put into an `html` template is escaped, unless it is markup itself. */
export type Markup = ReturnType<typeof html>;

// An embedder's descriptions are text, so tags in them are shown and not run.
const marked = new Marked({ renderer: { html: ({ text }) => String(html`${text}`) } });

export function renderMarkdown(text: string): Markup {
  return raw(marked.parse(text, { async: false }));
}

export function toAnchor(title: string): string {
  return title.toLowerCase().replaceAll(/[^a-z]+/g, "-");
}

const TOKENS = /("(?:\\.|[^"\\\n])*"|(?<![\w.:/-])(?:-?\d[\d.]*|true|false|null)(?![\w-]))/;

/** A block of code, with its keys, strings and other literals coloured. */
export function renderCode(code: string): Markup {
  const pieces = code.split(TOKENS);
  const coloured = pieces.map((piece, i) => {
    if (i % 2 === 0) return piece;
    const kind = pieces[i + 1]?.startsWith(":") ? "key" : piece[0] === '"' ? "string" : "literal";
    // deno-fmt-ignore
    return html`<span class="${kind}">${piece}</span>`;
  });
  // deno-fmt-ignore
  return html`<pre tabindex="0"><code>${coloured}</code></pre>`;
}
