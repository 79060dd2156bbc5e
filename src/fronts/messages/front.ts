import { InputBlock, MessagesRequest, ResultBlock } from "../../../schemas/fronts/messages.ts";
import { isObject, type Metadata } from "../../core/mod.ts";
import { assembleMessage } from "../assemble.ts";
import {
  createBodyReader,
  EFFORTS,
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
const CHOICES = ["auto", "any", "none", "tool"];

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
    const { output_config: output } = body;
    return {
      ...body,
      tool_choice: found.screen(body.tool_choice, "tool_choice", CHOICES),
      output_config: !isObject(output) ? output : {
        effort: found.screen(output.effort, "output_config.effort", EFFORTS),
        format: found.screen(output.format, "output_config.format", ["json_schema"]),
      },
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
    found.addFields(body.output_config, "output_config", ["effort", "format"]);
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
