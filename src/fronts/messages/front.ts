import { InputBlock, MessagesRequest, ResultBlock } from "../../../schemas/fronts/messages.ts";
import type { Metadata } from "../../core/mod.ts";
import { assembleMessage } from "../assemble.ts";
import {
  createBodyReader,
  listTypes,
  pickHeaders,
  requireObject,
  Untranslatable,
} from "../body.ts";
import { encodeAnthropicError } from "../errors.ts";
import type { DecodeContext, Front, Turn } from "../front.ts";
import { decodePrompt } from "./decode.ts";
import { prepareBody } from "./native.ts";
import { encodeMessage, type ReplyOptions } from "./reply.ts";
import { MessagesStream } from "./stream.ts";

const BLOCK_TYPES = listTypes(InputBlock);
const RESULT_TYPES = listTypes(ResultBlock);
const CUSTOM = new Set(["custom"]);

const readBody = createBodyReader({
  schema: MessagesRequest,
  // `context_management` only lets the provider shorten a prompt that is sent whole.
  hints: ["metadata", "cache_control", "context_management", "service_tier", "diagnostics"],
  defaults: { speed: "standard" },
  replaceUnknown(body: Metadata, found: Untranslatable): Metadata {
    const asText = (text: string): Metadata => ({ type: "text", text });
    const inBlock = (block: Metadata, path: string): Metadata =>
      block.type === "tool_result"
        ? {
          ...block,
          content: found.replace(block.content, `${path}.content`, RESULT_TYPES, asText),
        }
        : block;
    const inMessage = (message: Metadata, path: string): Metadata => ({
      ...message,
      content: found.replace(message.content, `${path}.content`, BLOCK_TYPES, asText, inBlock),
    });
    return {
      ...body,
      messages: found.enter(body.messages, "messages", inMessage),
      tools: found.replace(body.tools, "tools", CUSTOM, (description, { name, type }) => ({
        name: name ?? type,
        description,
        input_schema: {},
      })),
    };
  },
});

export const messagesFront: Front = {
  via: "messages",
  protocol: "anthropic",
  encodeError: encodeAnthropicError,

  decode(given: unknown, { requestId, headers, signer }: DecodeContext): Turn {
    const body = requireObject(given);
    const found = new Untranslatable();
    const request = readBody(body, found);
    const prompt = decodePrompt(request, found);
    const reply: ReplyOptions = {
      id: `msg_${requestId}`,
      showsReasoning: prompt.includeReasoning ?? false,
      signer,
    };
    return {
      streams: request.stream ?? false,
      request: {
        ...prompt,
        model: request.model ?? undefined,
        native: {
          protocol: "anthropic",
          body,
          bodyFor: (providerId) => prepareBody(body, providerId, signer),
          headers: pickHeaders(headers, "anthropic-beta", "anthropic-version"),
          assemble: request.stream ? undefined : assembleMessage,
          untranslatable: found.field,
        },
      },
      encodeReply: (answer, cost) => encodeMessage(answer, cost, reply),
      openStream: () => new MessagesStream(reply),
    };
  },
};
