export interface PageFile {
  type: string;
  /** Imported, and only when asked for, so that it needs no checkout and no time at start-up. */
  load(): Promise<{ default: string }>;
}

const SCRIPT = "text/javascript";
const STYLES = "text/css";

export const PAGE: PageFile = {
  type: "text/html",
  load: () => import("./page/index.html", { with: { type: "text" } }),
};

export const PAGE_FILES: ReadonlyMap<string, PageFile> = new Map([
  ["docs.js", { type: SCRIPT, load: () => import("./page/docs.js", { with: { type: "text" } }) }],
  ["docs.css", { type: STYLES, load: () => import("./page/docs.css", { with: { type: "text" } }) }],
  ["swagger-ui.js", {
    type: SCRIPT,
    load: () => import("swagger-ui-dist/swagger-ui-bundle.js", { with: { type: "text" } }),
  }],
  ["swagger-ui.css", {
    type: STYLES,
    load: () => import("swagger-ui-dist/swagger-ui.css", { with: { type: "text" } }),
  }],
]);
