export type { Config } from "./config.ts";
export { discoverModels } from "./discover.ts";
export { loadConfig } from "./load.ts";
export { resolveConfig } from "./resolve.ts";
export { checkCredentialUrl, parseHttpUrl } from "./urls.ts";
