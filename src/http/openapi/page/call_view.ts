// A call's samples, the form that sends it, and an example of its reply.
import { html } from "hono/html";
import { EVENT_STREAM, type Recording } from "../published.ts";
import { type Call, findPlaceholder } from "./calls.ts";
import { type Markup, renderCode } from "./markup.ts";
import { formatValue, LANGUAGES } from "./samples.ts";

function renderSamples(call: Call): Markup {
  const languages = Object.entries(LANGUAGES);
  const tabs = languages.map(([name], i) =>
    html`<button type="button" data-choose="${name}" aria-pressed="${
      String(i === 0)
    }">${name}</button>`
  );
  const samples = languages.map(([name, write], i) =>
    html`<div data-language="${name}" ${i > 0 && "hidden"}>${renderCode(write(call))}</div>`
  );
  return html`
    <div class="panel samples">
      <div class="bar">${tabs}<button type="button" class="copy">Copy</button></div>
      ${samples}
    </div>
  `;
}

function renderForm(call: Call): Markup {
  const inputs = call.parameters.map(({ name, value, required, ...parameter }) =>
    html`
      <label>
        <span><code>${name}</code> <small>${parameter.in}</small></span>
        <input name="${name}" data-in="${parameter.in}" value="${String(value ?? "")}"
          ${required && "required"} autocapitalize="off" spellcheck="false">
      </label>
    `
  );
  const body = call.body === undefined ? "" : formatValue(call.body);
  // deno-fmt-ignore
  const editor = html`<label>Body<textarea name="body" rows="${body.split("\n").length + 1}" autocapitalize="off" spellcheck="false">${body}</textarea></label>`;
  return html`
    <form data-verb="${call.verb}" data-path="${call.path}" data-makes="${findPlaceholder(call)}"
      autocomplete="off">
      ${inputs} ${body && editor}
      <div class="actions">
        <button class="primary">Send</button>
        <button type="button" class="stop" hidden>Stop</button>
        <output class="status"></output>
      </div>
      <pre class="live" tabindex="0" hidden></pre>
    </form>
  `;
}

function formatReply({ type, values }: Recording): string {
  if (type === EVENT_STREAM) {
    return values.map((event) => `data: ${formatValue(event)}`).join("\n\n");
  }
  return typeof values[0] === "string" ? values[0] : formatValue(values[0]);
}

export function renderCall(call: Call, { formOpen = false } = {}): Markup {
  const { reply } = call;
  const note = reply?.type === EVENT_STREAM && ", the first and last events, each one line as sent";
  const example = reply && html`
    <details class="panel example" open>
      <summary>Example reply <small>${reply.status}${note}</small></summary>
      ${renderCode(formatReply(reply))}
    </details>
  `;
  return html`
    <div class="call">
      ${renderSamples(call)}
      <details class="panel try" ${formOpen && "open"}>
        <summary>Try it <small>on this server</small></summary>
        ${renderForm(call)}
      </details>
      ${example}
    </div>
  `;
}
