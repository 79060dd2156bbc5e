import { html } from "hono/html";
import { GUIDE_CALLS } from "../../../../schemas/examples/guide_calls.ts";
import { RECORDINGS } from "../published.ts";
import { renderCall } from "./call_view.ts";
import { applyGuideCall, type Call } from "./calls.ts";
import source from "./guide.md" with { type: "text" };
import { type Markup, renderMarkdown, toAnchor } from "./markup.ts";

/** In guide.md, this ends a passage and names the call that stands beside it. */
const CALL_MARK = /<!-- call: (\S+) -->/;

const [opening = "", ...chapters] = source.split(/^## /m);

export const CHAPTERS: readonly { title: string; text: string }[] = chapters.map((chapter) => {
  const end = chapter.indexOf("\n");
  return { title: chapter.slice(0, end).trim(), text: chapter.slice(end) };
});

function findCall(name: string, calls: readonly Call[]): Call {
  const wanted = GUIDE_CALLS[name];
  const call = calls.find(({ operation }) => operation.operationId === wanted?.operationId);
  if (!wanted || !call) throw new Error(`The guide names an unknown call, ${name}`);
  return { ...applyGuideCall(call, wanted), reply: RECORDINGS[`guide.${name}`] };
}

export function renderGuide(calls: readonly Call[]): Markup {
  const renderPassages = (text: string): Markup[] => {
    const pieces = text.split(CALL_MARK);
    return pieces.flatMap((passage, i) => {
      if (i % 2 === 1 || passage.trim() === "") return [];
      const name = pieces[i + 1];
      const call = name && renderCall(findCall(name, calls));
      return html`<div class="passage"><div>${renderMarkdown(passage)}</div>${call}</div>`;
    });
  };
  const sections = CHAPTERS.map(({ title, text }) =>
    html`<section id="${toAnchor(title)}"><h2>${title}</h2>${renderPassages(text)}</section>`
  );
  return html`<article class="guide"><div class="lead">${
    renderMarkdown(opening)
  }</div>${sections}</article>`;
}
