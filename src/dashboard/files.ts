import addSlash from "./add_slash.js" with { type: "text" };
import app from "./generated/app.js" with { type: "text" };
import icon from "./icon.svg" with { type: "text" };
import page from "./index.html" with { type: "text" };
import { LIBRARIES, link, toFileName } from "./libraries.ts";
import base from "./styles/base.css" with { type: "text" };
import controls from "./styles/controls.css" with { type: "text" };
import data from "./styles/data.css" with { type: "text" };
import layout from "./styles/layout.css" with { type: "text" };
import markdown from "./styles/markdown.css" with { type: "text" };

export interface DashboardFile {
  mediaType: string;
  text: string;
}

/** Everything that the dashboard serves, by file name. */
export function loadFiles(): ReadonlyMap<string, DashboardFile> {
  const files = new Map<string, DashboardFile>();
  const add = (name: string, mediaType: string, text: string): void => {
    files.set(name, { mediaType, text });
  };
  add("index.html", "text/html", page);
  add("icon.svg", "image/svg+xml", icon);
  add("add-slash.js", "text/javascript", addSlash);
  add("app.css", "text/css", [base, layout, controls, data, markdown].join("\n"));
  add("app.js", "text/javascript", link(app));
  for (const [name, code] of LIBRARIES) add(toFileName(name), "text/javascript", link(code));
  return files;
}
