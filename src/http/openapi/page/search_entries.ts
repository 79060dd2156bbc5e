import { flattenFields } from "./fields.ts";
import { CHAPTERS } from "./guide.ts";
import { toAnchor } from "./markup.ts";
import type { Topic } from "./topics.ts";

/** One thing that the search can find. */
export interface SearchEntry {
  /** Its address, from the server's root. */
  id: string;
  kind: "guide" | "topic" | "field";
  title: string;
  place: string;
  text: string;
}

function toPlainText(markdown: string): string {
  return markdown.replaceAll(/<!--.*?-->|\]\([^)]*\)|-{3,}|[`*[]/g, "").replaceAll(/[\s|]+/g, " ");
}

/** A field that many operations share is listed once, under the first of them. */
export function listSearchEntries(topics: readonly Topic[]): SearchEntry[] {
  const entries = new Map<string, SearchEntry>();
  const seen = new Set<string>();
  const add = (entry: SearchEntry): void => {
    if (!entries.has(entry.id)) entries.set(entry.id, { ...entry, text: toPlainText(entry.text) });
  };
  for (const { title, text } of CHAPTERS) {
    add({ id: `docs#${toAnchor(title)}`, kind: "guide", title, place: "Guide", text });
  }
  for (const { id, group, title, signature, description, sections } of topics) {
    const page = `docs/${encodeURIComponent(id)}`;
    // Its last paragraph is one that many topics share.
    const text = description.slice(0, description.lastIndexOf("\n\n"));
    add({ id: page, kind: "topic", title, place: `${group}: ${signature}`, text });
    for (const field of flattenFields(sections.flatMap(({ fields }) => fields))) {
      const text = [field.description, ...field.facts].join(" ");
      if (field.name === "" || seen.has(field.name + text)) continue;
      seen.add(field.name + text);
      const place = `${field.path} of ${signature}`;
      add({ id: `${page}#${field.path}`, kind: "field", title: field.name, place, text });
    }
  }
  return [...entries.values()];
}
