export { type OpenApiDocument, openApiDocument, referenceDocument } from "./document.ts";
export { jsonSchemas } from "./json_schemas.ts";
