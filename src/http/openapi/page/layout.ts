import { html } from "hono/html";
import { CHAPTERS } from "./guide.ts";
import { type Markup, toAnchor } from "./markup.ts";
import type { Topic } from "./topics.ts";

export interface Page {
  /** With none, it is the guide. */
  topic?: Topic;
  content: Markup;
  /** The topics by group, in the sidebar's order. */
  groups: ReadonlyMap<string, readonly Topic[]>;
}

function renderSidebar({ topic: current, groups }: Page, root: string): Markup {
  const chapters = CHAPTERS.map(({ title }) =>
    html`<li><a href="${root}docs#${toAnchor(title)}">${title}</a></li>`
  );
  const renderLink = (topic: Topic): Markup =>
    html`
      <li>
        <a href="${root}docs/${encodeURIComponent(topic.id)}"
          ${topic === current && html`aria-current="page"`}>
          ${topic.title} ${topic.call && html`<code>${topic.signature}</code>`}
        </a>
      </li>
    `;
  const lists = [...groups].map(([name, topics], i) =>
    html`
      <details ${(current ? name === current.group : i === 0) && "open"}>
        <summary>${name}</summary>
        <ul>${topics.map(renderLink)}</ul>
      </details>
    `
  );
  return html`
    <nav id="sidebar" aria-label="Reference" popover>
      <details open><summary>Guide</summary><ul>${chapters}</ul></details>
      ${lists}
      <ul class="related">
        <li><a href="${root}openapi.json">OpenAPI document</a></li>
        <li><a href="${root}schemas">JSON Schemas</a></li>
        <li><a href="${root}.well-known/agent-card.json">Agent card</a></li>
        <li><a href="${root}">Dashboard</a></li>
      </ul>
    </nav>
  `;
}

/** Every link is relative, so that the reference works beneath a proxy's path. */
export function renderPage(page: Page): Markup {
  const { topic, content } = page;
  const root = topic ? "../" : "./";
  return html`
    <!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${topic && `${topic.title} · `}API reference · omniroute-a2a</title>
        <link rel="icon" href="${root}dashboard/icon.svg">
        <link rel="stylesheet" href="${root}docs/docs.css">
        <script type="module" src="${root}docs/docs.js"></script>
      </head>
      <body>
        <header>
          <a class="skip" href="#content">Skip to the content</a>
          <a class="home" href="${root}docs">omniroute-a2a <small>API</small></a>
          <button type="button" class="menu" popovertarget="sidebar">Menu</button>
          <div class="search" role="search">
            <input id="search" type="search" placeholder="Search" aria-label="Search"
              autocomplete="off">
            <div id="results" hidden><p role="status"></p><ul></ul></div>
          </div>
          <div class="key">
            <input id="key" type="password" placeholder="Your API key" aria-label="API key"
              autocomplete="off">
            <small id="standing" role="status"></small>
          </div>
        </header>
        ${renderSidebar(page, root)}
        <main id="content">${content}</main>
      </body>
    </html>
  `;
}
