export type { Api } from "./api.ts";
export type { ApiContext, Middleware } from "./context.ts";
export { createApi, mountRoutes } from "./create_api.ts";
export { errorResponse } from "./errors.ts";
export { type EventStreams, type FrameSource } from "./event_streams.ts";
export { replyJson } from "./json_reply.ts";
export { listen } from "./listen.ts";
export { describeApi } from "./routes/docs.ts";
