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
import type { Api, ApiContext } from "../api.ts";
import {
  jsonSchemas,
  type OpenApiDocument,
  openApiDocument,
  referenceDocument,
} from "../openapi/mod.ts";
import type { ReferenceFile } from "../openapi/page/mod.ts";

/** The OpenAPI document, built at the first call from the routes and skills that there then are. */
export function describeApi(api: Api, skills: SkillRegistry): () => OpenApiDocument {
  return once(() => openApiDocument(api.contracts, skills.all));
}

const PAGE_HEADERS = {
  "Cache-Control": "no-cache",
  "X-Content-Type-Options": "nosniff",
  "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; " +
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; " +
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
};

function serve({ type, text }: ReferenceFile): Response {
  const headers = { ...PAGE_HEADERS, "Content-Type": `${type}; charset=utf-8` };
  return new Response(text, { headers });
}

export interface DocsParts {
  skills: SkillRegistry;
  document(): OpenApiDocument;
}

export function mountDocs(api: Api, { skills, document }: DocsParts): void {
  // Both are imported when first asked for, so that they cost nothing at start-up.
  const published = once(async () =>
    (await import("../openapi/published.ts")).withReplies(document())
  );
  const reference = once(async () => {
    const { createReference } = await import("../openapi/page/mod.ts");
    return createReference(referenceDocument(api.contracts, skills.all));
  });
  const schemas = once(() => jsonSchemas(skills.all));
  const findBaseUrl = (c: ApiContext): string => api.gatekeeper.baseUrl(c.req.raw, c.env);
  // The pages' links are relative, so a final slash would lead them astray.
  const dropSlash = (c: ApiContext): Response | undefined => {
    const name = /([^/]+)\/$/.exec(new URL(c.req.url).pathname)?.[1];
    return name ? c.redirect(`../${name}`) : undefined;
  };

  api.custom(openApiRoute, {
    handle: async (c) =>
      Response.json({ ...await published(), servers: [{ url: findBaseUrl(c) }] }),
  });

  api.custom(docsRoute, {
    middleware: [etag()],
    handle: async (c) => dropSlash(c) ?? serve((await reference()).readGuide(findBaseUrl(c))),
  });

  api.custom(docsFileRoute, {
    middleware: [etag()],
    async handle(c): Promise<Response> {
      const name = c.req.param("file") ?? "";
      const file = (await reference()).read(name, findBaseUrl(c));
      if (file) return dropSlash(c) ?? serve(file);
      throw new AgentError(
        "not-found",
        `The API reference has no page ${name}. It starts at /docs.`,
      );
    },
  });

  api.route(listSchemasRoute, (c) => {
    const folder = `${findBaseUrl(c)}/schemas`;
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
