import { html } from "hono/html";
import { renderCall } from "./call_view.ts";
import type { Field } from "./fields.ts";
import { type Markup, renderMarkdown, toAnchor } from "./markup.ts";
import type { Section, Topic } from "./topics.ts";

/** What a reader came for, so shown without a click: routing's input, and its report. */
const UNFOLDED =
  /^(params|body)\.metadata$|^(result|reply)(\.task)?(\.metadata(\.(cost_envelope|policy_verdict))?)?$/;

/** `anchors` holds the paths that have their anchor, since variants can share a path. */
function renderField(field: Field, anchors: Set<string>): Markup {
  const { name, path, type, required, description, facts, children } = field;
  const isFirst = name !== "" && !anchors.has(path);
  if (isFirst) anchors.add(path);
  const isInput = /^(params|body|input|path|query|header)\./.test(path);
  // In a request, null only means that the field is unset.
  const shownType = isInput && !/\bnull\b/i.test(description) ? type.replace(" or null", "") : type;
  const count = `${children.length} ${children[0]?.name ? "field" : "variant"}`;
  const nested = children.length > 0 && html`
    <details ${UNFOLDED.test(path) && "open"}>
      <summary>${count}${children.length > 1 && "s"}</summary>
      ${renderFields(children, anchors)}
    </details>
  `;
  return html`
    <li ${isFirst && html`id="${path}"`}>
      <p class="name">
        ${name ? html`<code>${name}</code> <small>${shownType}</small>` : html`<em>${type}</em>`}
        ${required && isInput && html`<small class="required">required</small>`}
        ${name && !required && !isInput && html`<small>optional</small>`}
      </p>
      ${renderMarkdown([description, ...facts].join(" "))} ${nested}
    </li>
  `;
}

function renderFields(fields: readonly Field[], anchors: Set<string>): Markup {
  return html`<ul class="fields">${fields.map((field) => renderField(field, anchors))}</ul>`;
}

function renderSection({ title, text, fields }: Section): Markup {
  return html`
    <h2 id="${toAnchor(title)}">${title}</h2>
    ${renderMarkdown(text)} ${fields.length > 0 && renderFields(fields, new Set())}
  `;
}

export function renderTopic(topic: Topic): Markup {
  const { group, title, signature, description, sections, call } = topic;
  return html`
    <article class="topic">
      <div class="lead">
        <p class="group">${group}</p>
        <h1>${title}</h1>
        <p class="signature">
          <code>${signature}</code> ${call?.rpc &&
            html`<small>JSON-RPC, at POST ${call.path}</small>`}
        </p>
        ${renderMarkdown(description)}
      </div>
      ${call && renderCall(call, { formOpen: true })}
      <div class="sections">${sections.map(renderSection)}</div>
    </article>
  `;
}
