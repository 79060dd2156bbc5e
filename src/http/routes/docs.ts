import { etag } from "hono/etag";
import {
  docsFileRoute,
  docsRoute,
  listSchemasRoute,
  openApiRoute,
  schemaRoute,
} from "../../../schemas/routes/docs.ts";
import { AgentError, once } from "../../core/mod.ts";
import type { SkillRegistry } from "../../skills/mod.ts";
import type { Api } from "../api.ts";
import {
  jsonSchemas,
  type OpenApiDocument,
  openApiDocument,
  PAGE,
  PAGE_FILES,
  referenceDocument,
} from "../openapi/mod.ts";

/** The OpenAPI document, built at the first call from the routes and skills that there then are. */
export function describeApi(api: Api, skills: SkillRegistry): () => OpenApiDocument {
  return once(() => openApiDocument(api.contracts, skills.all));
}

const PAGE_HEADERS = {
  "Cache-Control": "no-cache",
  "X-Content-Type-Options": "nosniff",
  "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; " +
    "style-src 'self' 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'",
};

async function serve({ type, load }: typeof PAGE): Promise<Response> {
  const headers = { ...PAGE_HEADERS, "Content-Type": `${type}; charset=utf-8` };
  return new Response((await load()).default, { headers });
}

export interface DocsParts {
  skills: SkillRegistry;
  document(): OpenApiDocument;
}

export function mountDocs(api: Api, { skills, document }: DocsParts): void {
  const reference = once(() => referenceDocument(api.contracts, skills.all));
  const schemas = once(() => jsonSchemas(skills.all));

  api.custom(openApiRoute, {
    handle: (c) =>
      c.json({ ...document(), servers: [{ url: api.gatekeeper.baseUrl(c.req.raw, c.env) }] }),
  });

  api.custom(docsRoute, {
    // The page's links are relative, so that it works beneath a proxy's path.
    handle: (c) => new URL(c.req.url).pathname.endsWith("/") ? c.redirect("../docs") : serve(PAGE),
  });

  api.custom(docsFileRoute, {
    middleware: [etag()],
    handle(c): Response | Promise<Response> {
      const name = c.req.param("file") ?? "";
      if (name === "reference.json") return Response.json(reference(), { headers: PAGE_HEADERS });
      const file = PAGE_FILES.get(name);
      if (file) return serve(file);
      throw new AgentError("not-found", `The API reference has no file ${name}`);
    },
  });

  api.route(listSchemasRoute, (c) => {
    const folder = `${api.gatekeeper.baseUrl(c.req.raw, c.env)}/schemas`;
    const files = [...schemas().keys()];
    const entries = files.map((file) => ({ file, url: `${folder}/${encodeURIComponent(file)}` }));
    return c.json({ schemas: entries }, 200);
  });

  api.route(schemaRoute, (c) => {
    const { file } = c.req.valid("param");
    const schema = schemas().get(file);
    if (schema) return c.json<Record<string, unknown>, 200>(schema, 200);
    throw new AgentError("not-found", `No schema ${file}. They are listed at /schemas.`);
  });
}
