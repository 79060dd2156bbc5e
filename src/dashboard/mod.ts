import { etag } from "hono/etag";
import { getDashboardFileRoute, getDashboardRoute } from "../../schemas/routes/dashboard.ts";
import { AgentError } from "../core/mod.ts";
import type { Api } from "../http/mod.ts";
import type { DashboardFile } from "./files.ts";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy allowed, the browser itself refuses to turn a string into markup.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

/** Serves the dashboard at `/`. None of it is loaded until it is first asked for. */
export function mountDashboard(api: Api): void {
  let files: Promise<ReadonlyMap<string, DashboardFile>> | undefined;

  async function serve(name: string): Promise<Response> {
    files ??= import("./files.ts").then(({ loadFiles }) => loadFiles());
    const file = (await files).get(name);
    if (!file) throw new AgentError("not-found", "The dashboard has no such file");
    const headers = {
      "Content-Type": `${file.mediaType}; charset=utf-8`,
      "Content-Security-Policy": CONTENT_SECURITY_POLICY,
      "X-Content-Type-Options": "nosniff",
      "Referrer-Policy": "same-origin",
      "Cache-Control": "no-cache",
    };
    return new Response(file.text, { headers });
  }

  api.custom(getDashboardRoute, {
    middleware: [etag()],
    handle: ({ req }) => serve(req.query("file") ?? "index.html"),
  });
  api.custom(getDashboardFileRoute, {
    middleware: [etag()],
    handle: ({ req }) => serve(req.param("file") ?? ""),
  });
}
