import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../format.ts";
import { Markdown } from "./markdown.tsx";

/** Laying out megabytes of text would freeze the tab. */
const SHOWN_AT_FIRST = 50_000;

/** A prompt as it was sent or, with `markdown`, an answer as it is meant to be read. */
export function Message({ text, markdown }: { text: string; markdown?: boolean }): VNode {
  const [whole, setWhole] = useState(false);
  const [raw, setRaw] = useState(false);
  const shown = whole ? text : text.slice(0, SHOWN_AT_FIRST);
  // Structured output is data, in which `*` and `_` mean nothing.
  const formattable = markdown && !/^\s*(\{\s*"|\[\s*[{"])/.test(shown);
  return (
    <div class="tight">
      <div class="message" tabIndex={0}>
        {formattable && !raw ? <Markdown text={shown} /> : shown}
      </div>
      <div class="row">
        {shown.length < text.length && (
          <button
            type="button"
            class="small"
            onClick={() => setWhole(true)}
          >
            Show all {count(text.length)} characters
          </button>
        )}
        {formattable && (
          <button type="button" class="small" onClick={() => setRaw(!raw)}>
            {raw ? "Show formatted" : "Show source"}
          </button>
        )}
      </div>
    </div>
  );
}
