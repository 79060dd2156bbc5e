export { bareHost, isLoopbackHost, isPrivateHost, isPublicAddress } from "./address.ts";
export * from "./catalog/mod.ts";
export { createProviderClient, type ProviderClientOptions } from "./client.ts";
export { listModels } from "./model_list.ts";
export type * from "./types.ts";
