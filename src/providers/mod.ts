export { isPrivateHost } from "./address.ts";
export * from "./catalog/mod.ts";
export { createProviderClient } from "./client.ts";
export { listModels } from "./model_list.ts";
export type * from "./prompt.ts";
export type * from "./types.ts";
export { countLeftOut, createSupportCheck, isSteered } from "./unsupported.ts";
export { checkNativeBody, checkProviderOptions } from "./caller_fields.ts";
export {
  applyThinkingSwitch,
  capExcludesReasoning,
  findProtocol,
  stopsOnDisconnect,
} from "./quirks.ts";
export { listObjects, parseJson } from "./wire_values.ts";
