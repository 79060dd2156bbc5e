import { ChatContentPart, type ChatMessage } from "../../../schemas/chat.ts";
import { ChatCompletionRequest } from "../../../schemas/fronts/chat_completions.ts";
import {
  carriesSignatures,
  decodeChatMessages,
  decodeChatToolChoice,
  decodeChatTools,
} from "../../chat/mod.ts";
import type { Message, Metadata, Part } from "../../core/mod.ts";
import { assembleCompletion } from "../assemble.ts";
import {
  createBodyReader,
  EFFORTS,
  FORMATS,
  listTypes,
  pickHeaders,
  requireObject,
  Untranslatable,
} from "../body.ts";
import { encodeOpenAiError } from "../errors.ts";
import type { DecodeContext, Front, Turn } from "../front.ts";
import { asObject, listObjects } from "../json.ts";
import { decodeCallId } from "../signatures.ts";
import { prepareBody } from "./native.ts";
import { encodeCompletion, type ReplyOptions } from "./reply.ts";
import { ChatStream } from "./stream.ts";

const PART_TYPES = listTypes(ChatContentPart);
const FUNCTION = new Set(["function"]);
const CHOICES = ["auto", "none", "required", "function"];

const readBody = createBodyReader({
  schema: ChatCompletionRequest,
  hints: [
    "user",
    "safety_identifier",
    "metadata",
    "store",
    "service_tier",
    "verbosity",
    "prompt_cache_retention",
    "usage",
  ],
  defaults: {
    n: 1,
    frequency_penalty: 0,
    presence_penalty: 0,
    logit_bias: {},
    logprobs: false,
    modalities: ["text"],
  },
  replaceUnknown(body: Metadata, found: Untranslatable): Metadata {
    const replaceInMessage = (message: Metadata, path: string): Metadata => {
      if (message.role === "function") {
        found.add(`${path} (function)`);
        return { role: "user", content: JSON.stringify(message) };
      }
      const { content, tool_calls: calls } = message;
      return {
        ...message,
        content: found.replace(content, `${path}.content`, PART_TYPES, (text) => ({
          type: "text",
          text,
        })),
        tool_calls: found.replace(calls, `${path}.tool_calls`, FUNCTION, (json, call) => ({
          id: call.id,
          function: { name: findName(call), arguments: json },
        })),
      };
    };
    return {
      ...body,
      messages: found.enter(body.messages, "messages", replaceInMessage),
      tools: found.replace(body.tools, "tools", FUNCTION, (description, tool) => ({
        type: "function",
        function: { name: findName(tool), description },
      })),
      tool_choice: found.screen(body.tool_choice, "tool_choice", CHOICES),
      response_format: found.screen(body.response_format, "response_format", FORMATS),
      reasoning_effort: found.screen(body.reasoning_effort, "reasoning_effort", EFFORTS),
    };
  },
});

export const chatFront: Front = {
  via: "chat",
  protocol: "openai",
  encodeError: encodeOpenAiError,

  decode(given: unknown, { requestId, createdAt, headers, signer }: DecodeContext): Turn {
    const body = requireObject(given);
    const found = new Untranslatable();
    const request = readBody(body, found);
    const { stop, tools, reasoning_effort: effort } = request;
    // Calls made in OmniRoute's dialect hold signatures that only the translation can unpack.
    const isFromA2a = found.field === undefined && carriesSignatures(request.messages);
    const reply: ReplyOptions = {
      id: `chatcmpl-${requestId}`,
      created: createdAt,
      showsReasoning: request.include_reasoning ?? (effort ?? "none") !== "none",
      signer,
    };
    return {
      streams: request.stream ?? false,
      request: {
        model: request.model ?? undefined,
        conversationId: request.prompt_cache_key ?? undefined,
        messages: found.countIn(
          takeSignaturesFromIds(decodeChatMessages(keepReasoning(request.messages, body))),
        ),
        tools: tools ? decodeChatTools(tools) : undefined,
        toolChoice: decodeChatToolChoice(request.tool_choice),
        parallelToolCalls: request.parallel_tool_calls ?? undefined,
        reasoningEffort: effort ?? undefined,
        includeReasoning: reply.showsReasoning,
        maxOutputTokens: request.max_completion_tokens ?? request.max_tokens ?? undefined,
        temperature: request.temperature ?? undefined,
        topP: request.top_p ?? undefined,
        seed: request.seed ?? undefined,
        stop: typeof stop === "string" ? [stop] : stop ?? undefined,
        responseFormat: request.response_format ?? undefined,
        native: isFromA2a ? undefined : {
          protocol: "openai",
          body,
          bodyFor: (providerId) => prepareBody(body, providerId, signer),
          headers: pickHeaders(headers, "openai-beta"),
          assemble: request.stream ? undefined : assembleCompletion,
          untranslatable: found.field,
        },
      },
      encodeReply: (answer, cost) => encodeCompletion(answer, cost, reply),
      openStream: () => new ChatStream(reply, request.stream_options?.include_usage ?? false),
    };
  },
};

/** A tool or call of any type keeps its details under that type's name. */
function findName(tool: Metadata): unknown {
  return asObject(tool[String(tool.type)]).name ?? tool.type;
}

/** Servers have other names for `reasoning_content`. They bill that text too, so it is counted. */
function keepReasoning(messages: ChatMessage[], body: Metadata): ChatMessage[] {
  listObjects(body.messages).forEach(({ reasoning, reasoning_details: details }, at) => {
    const message = messages[at];
    if (!message || !(reasoning || details)) return;
    const texts = [reasoning, ...listObjects(details).map(({ text, summary }) => text ?? summary)];
    message.reasoning_content ??= [...new Set(texts)].join("");
  });
  return messages;
}

/** The reasoning in a call's id is signed, and so replaces the copy in `reasoning_content`. */
function takeSignaturesFromIds(messages: Message[]): Message[] {
  for (const message of messages) {
    const thoughts: Part[] = [];
    for (const part of message.parts) {
      if (part.kind !== "tool-call" && part.kind !== "tool-result") continue;
      const { id, signature, reasoning = [] } = decodeCallId(part.id);
      part.id = id;
      if (part.kind === "tool-result") continue;
      if (signature) part.signature = signature;
      for (const thought of reasoning) thoughts.push({ kind: "reasoning", ...thought });
    }
    if (thoughts.length === 0) continue;
    message.parts = thoughts.concat(message.parts.filter(({ kind }) => kind !== "reasoning"));
  }
  return messages;
}
