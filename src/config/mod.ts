export type { Config } from "./config.ts";
export { discoverModels } from "./discover.ts";
export { loadConfig } from "./load.ts";
export { resolveConfig } from "./resolve.ts";
export { checkCredentialUrl, parseHttpUrl } from "./urls.ts";
export { EntryEditor, findNamed, noSuchEntry } from "./entries/editor.ts";
export { editDistance, sameName } from "./fault.ts";
export { ConfigKeeper, type Reloaded } from "./keeper.ts";
export { readSetup } from "./setup.ts";
