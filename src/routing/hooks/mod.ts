export { checkHooks, HookedCall } from "./hooked_call.ts";
export { replaceText } from "./replace_text.ts";
export type * from "./types.ts";
