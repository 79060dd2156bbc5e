import { lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChild, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useStacking } from "../hooks/use_stacking.ts";

/** Under a card's title, which is an `h2`. */
const TOP_HEADING = 3;
/** Such as a URL. It may break anywhere, which would make shorter words unreadable. */
const LONG_WORD = /\S{30}/;
const MOST_CELLS = 50_000;
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

/**
 * marked only splits the text into tokens, and the elements are made here. So HTML stays text, and
 * an image is a link that nothing fetches.
 */
export function Markdown({ text }: { text: string }): VNode {
  const content = useMemo(() => renderText(text) ?? <p>{text}</p>, [text]);
  return <div class="markdown">{content}</div>;
}

/** Gives nothing for a text that would freeze the tab or overflow its stack. */
function renderText(text: string): ComponentChild[] | undefined {
  if (boundCells(text) > MOST_CELLS) return undefined;
  try {
    return renderTokens(lexer(text), []);
  } catch {
    return undefined;
  }
}

/** Short rows are padded to a table's width, so a few kilobytes can make millions of cells. */
function boundCells(text: string): number {
  let [cells, width] = [0, 0];
  for (const line of text.split(/\r\n?|\n/)) {
    width = /^ *$/.test(line) ? 0 : Math.max(width, line.split("|").length - 1);
    cells += width;
  }
  return cells;
}

/** Only an extension adds other tokens, and none is in use. */
function isBuiltIn(token: Token): token is MarkedToken {
  return token.type !== "";
}

/** `outline` holds the depths of the headings that the text is under so far. */
function renderTokens(tokens: readonly Token[], outline: number[]): ComponentChild[] {
  return tokens.filter(isBuiltIn).map((token) => renderToken(token, outline));
}

function renderToken(token: MarkedToken, outline: number[]): ComponentChild {
  const inner = "tokens" in token && token.tokens && renderTokens(token.tokens, outline);
  switch (token.type) {
    case "heading":
      while ((outline.at(-1) ?? 0) >= token.depth) outline.pop();
      return h(`h${Math.min(6, TOP_HEADING + outline.push(token.depth) - 1)}`, null, inner);
    case "paragraph":
      return <p>{inner}</p>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, inner);
    case "br":
    case "hr":
      return h(token.type, null);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "list": {
      const items = renderTokens(token.items, outline);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "list_item":
      return <li>{inner}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return <Table table={token} />;
    case "link":
    case "image": {
      if (!SAFE_LINK.test(token.href)) return token.raw;
      const label = token.type === "image" ? `Image: ${token.text || token.href}` : inner;
      return <a href={token.href} title={token.href} target="_blank" rel="noreferrer">{label}</a>;
    }
    case "html":
      return token.block ? <p>{token.text}</p> : token.text;
    case "text":
    case "escape":
      return inner || token.text;
    case "space":
    case "def":
      return null;
  }
}

function Table({ table }: { table: Tokens.Table }): VNode {
  const ref = useStacking();
  const renderRow = (cells: Tokens.TableCell[]): VNode =>
    h(
      "tr",
      null,
      cells.map(({ header, align, text, tokens }, column) =>
        h(header && text ? "th" : "td", {
          "class": LONG_WORD.test(text) ? "long" : undefined,
          "style": { textAlign: align },
          "data-title": table.header[column]?.text,
        }, renderTokens(tokens, []))
      ),
    );
  return (
    <div ref={ref}>
      <table>
        <thead>{renderRow(table.header)}</thead>
        <tbody>{table.rows.map(renderRow)}</tbody>
      </table>
    </div>
  );
}
