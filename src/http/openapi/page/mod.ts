// The API reference: plain pages made from the OpenAPI document, and the scripts that they load.
import { html } from "hono/html";
import minisearch from "minisearch" with { type: "text" };
// deno-lint-ignore no-import-prefix -- the SDK's version, which unlike the server's is one file
import sseParser from "npm:eventsource-parser@^3.1.2" with { type: "text" };
import { once } from "../../../core/mod.ts";
import type { OpenApiDocument } from "../document.ts";
import { withReplies } from "../published.ts";
import styles from "./assets/docs.css" with { type: "text" };
import main from "./assets/docs.js" with { type: "text" };
import search from "./assets/search.js" with { type: "text" };
import tryIt from "./assets/try_it.js" with { type: "text" };
import { renderGuide } from "./guide.ts";
import { type Page, renderPage } from "./layout.ts";
import { BASE_URL } from "./samples.ts";
import { listSearchEntries } from "./search_entries.ts";
import { renderTopic } from "./topic_view.ts";
import { listTopics, SKILLS_GROUP } from "./topics.ts";

export interface ReferenceFile {
  type: string;
  text: string;
}

export interface Reference {
  /** `baseUrl` is the address that the samples call. */
  readGuide(baseUrl: string): ReferenceFile;
  /** A topic's page, or a file that the pages load. */
  read(name: string, baseUrl: string): ReferenceFile | undefined;
}

const SCRIPT = "text/javascript";

/** Points a script's imports of npm packages at their served files. */
function link(script: string): string {
  return script.replaceAll(/import\("([\w-]+)"\)/g, 'import("./$1.js")');
}

const ASSETS: ReadonlyMap<string, ReferenceFile> = new Map([
  ["docs.css", { type: "text/css", text: styles }],
  ["docs.js", { type: SCRIPT, text: main }],
  ["search.js", { type: SCRIPT, text: link(search) }],
  ["try_it.js", { type: SCRIPT, text: link(tryIt) }],
  ["minisearch.js", { type: SCRIPT, text: minisearch }],
  ["eventsource-parser.js", { type: SCRIPT, text: sseParser }],
]);

function toJsonFile(value: unknown): ReferenceFile {
  return { type: "application/json", text: JSON.stringify(value) };
}

/** Renders the page once. Each reader gets it with their own address in its samples. */
function preparePage(describe: () => Page): (baseUrl: string) => ReferenceFile {
  const render = once(() => String(renderPage(describe())).trimStart());
  return (baseUrl) => {
    // The samples hold it between quotes.
    const address = String(
      html`${baseUrl.replaceAll(/['"\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)}`,
    );
    return { type: "text/html", text: render().replaceAll(BASE_URL, () => address) };
  };
}

export function createReference(source: OpenApiDocument): Reference {
  const document = withReplies(source);
  const order = [...document.tags, SKILLS_GROUP].map(({ name }) => name);
  const topics = listTopics(document)
    .sort((a, b) => order.indexOf(a.group) - order.indexOf(b.group));
  const groups = Map.groupBy(topics, ({ group }) => group);
  const calls = topics.flatMap(({ call }) => call ?? []);
  const files = new Map<string, (baseUrl: string) => ReferenceFile>([
    ["reference.json", once(() => toJsonFile(document))],
    ["search.json", once(() => toJsonFile(listSearchEntries(topics)))],
  ]);
  for (const topic of topics) {
    files.set(topic.id, preparePage(() => ({ groups, topic, content: renderTopic(topic) })));
  }
  return {
    readGuide: preparePage(() => ({ groups, content: renderGuide(calls) })),
    read: (name, baseUrl) => ASSETS.get(name) ?? files.get(name)?.(baseUrl),
  };
}
