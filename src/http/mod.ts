export type { Api } from "./api.ts";
export { createApi, type ServedApi } from "./create_api.ts";
export { listen } from "./listen.ts";
