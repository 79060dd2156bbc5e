export { FrontError } from "./errors.ts";
export type { Front } from "./front.ts";
export { type FrontRequest, Fronts } from "./fronts.ts";
export { REPLY_HEADERS } from "./headers.ts";
export { findModel, listModels } from "./models.ts";
