export { Api } from "./api.ts";
export { BodyReader } from "./body.ts";
export { EventStreams } from "./event_streams.ts";
export { listen } from "./listen.ts";
export { mountRpc } from "./routes/rpc.ts";
export { mountTaskRoutes } from "./routes/tasks.ts";
