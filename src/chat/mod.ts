export {
  decodeChatMessages,
  decodeChatPart,
  decodeChatToolChoice,
  decodeChatTools,
} from "./decode.ts";
export { encodeChatToolCall, encodeChatToolCalls } from "./encode.ts";
export { carriesSignatures } from "./signatures.ts";
