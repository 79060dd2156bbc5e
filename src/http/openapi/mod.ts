export { type OpenApiDocument, openApiDocument, referenceDocument } from "./document.ts";
export { jsonSchemas } from "./json_schemas.ts";
export { PAGE, PAGE_FILES } from "./page_files.ts";
