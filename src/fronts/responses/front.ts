import {
  InputItem,
  ResponsesContent,
  ResponsesRequest,
  ResponsesTool,
} from "../../../schemas/fronts/responses.ts";
import { isObject, type Metadata } from "../../core/mod.ts";
import { assembleResponse } from "../assemble.ts";
import {
  createBodyReader,
  EFFORTS,
  FORMATS,
  listTypes,
  pickHeaders,
  requireObject,
  Untranslatable,
} from "../body.ts";
import { encodeOpenAiError, FrontError } from "../errors.ts";
import type { DecodeContext, Front, Turn } from "../front.ts";
import { asObject } from "../json.ts";
import { decodePrompt } from "./decode.ts";
import { prepareBody } from "./native.ts";
import { encodeResponse, type ReplyOptions } from "./reply.ts";
import type { ResponseStore } from "./store.ts";
import { ResponsesStream } from "./stream.ts";
import { ToolSet } from "./tools.ts";

const ITEM_TYPES = listTypes(InputItem);
const CONTENT_TYPES = listTypes(ResponsesContent);
const TOOL_TYPES = listTypes(ResponsesTool);
const CHOICES = ["auto", "none", "required", "function", "custom", "allowed_tools"];
/** Those that are translated, and those that are only hints. */
const REASONING_FIELDS = ["effort", "summary", "generate_summary", "context"];
const TEXT_FIELDS = ["format", "verbosity"];

const readBody = createBodyReader({
  schema: ResponsesRequest,
  hints: [
    "user",
    "safety_identifier",
    "service_tier",
    "stream_options",
    "prompt_cache_retention",
    "client_metadata",
    // It counts only calls to hosted tools.
    "max_tool_calls",
    // These let the provider shorten a prompt. Here it is sent whole, or reported as too long.
    "truncation",
    "context_management",
  ],
  defaults: { background: false, top_logprobs: 0 },
  replaceUnknown(body: Metadata, found: Untranslatable): Metadata {
    const inTools = (tools: unknown, path: string): unknown =>
      found.replace(tools, path, TOOL_TYPES, (description, { name, type }) => ({
        type: "function",
        name: name ?? type,
        description,
      }));
    const inContent = (content: unknown, path: string): unknown =>
      found.replace(content, path, CONTENT_TYPES, (text) => ({ type: "input_text", text }));
    const inItem = (item: Metadata, path: string): Metadata =>
      item.type === "reasoning" ? item : {
        ...item,
        content: inContent(item.content, `${path}.content`),
        output: inContent(item.output, `${path}.output`),
        tools: inTools(item.tools, `${path}.tools`),
      };
    const asMessage = (content: string): Metadata => ({ role: "user", content });
    const { reasoning, text } = body;
    return {
      ...body,
      input: found.replace(body.input, "input", ITEM_TYPES, asMessage, inItem),
      tools: inTools(body.tools, "tools"),
      tool_choice: found.screen(body.tool_choice, "tool_choice", CHOICES),
      reasoning: isObject(reasoning)
        ? { ...reasoning, effort: found.screen(reasoning.effort, "reasoning.effort", EFFORTS) }
        : reasoning,
      text: isObject(text) ? { format: found.screen(text.format, "text.format", FORMATS) } : text,
    };
  },
});

export function createResponsesFront(store: ResponseStore): Front {
  async function decode(given: unknown, context: DecodeContext): Promise<Turn> {
    const { requestId, createdAt, headers, signer, reader } = context;
    const { previous_response_id: previousId, store: stores, ...body } = requireObject(given);
    const omittedTools = omitCachedSearch(body);
    if (Array.isArray(body.input)) body.input = await store.resolveReferences(body.input, reader);
    const found = new Untranslatable();
    const request = readBody(body, found, { previous_response_id: previousId, store: stores });
    const input = listItems<unknown>(Array.isArray(body.input) ? body.input : request.input);
    let items: readonly InputItem[] = listItems(request.input);
    if (request.previous_response_id) {
      const earlier = await store.readConversation(request.previous_response_id, reader);
      items = [...listItems(readBody({ input: earlier }, found).input), ...items];
      body.input = [...earlier, ...input];
    }
    if (items.length === 0 && !request.instructions) {
      throw new FrontError(400, "input: expected a prompt, or a list of items", { param: "input" });
    }
    found.addFields(body.reasoning, "reasoning", REASONING_FIELDS);
    found.addFields(body.text, "text", TEXT_FIELDS);
    if (request.include?.includes("message.output_text.logprobs")) found.add("include (logprobs)");

    const tools = new ToolSet();
    const prompt = decodePrompt(request, items, tools);
    const reply: ReplyOptions = {
      idSuffix: requestId.replaceAll("-", ""),
      createdAt,
      request,
      tools,
      showsReasoning: prompt.includeReasoning ?? false,
      signer,
      save: request.store === false
        ? undefined
        : (response) => store.save(reader.owner, response, input, request.previous_response_id),
    };
    return {
      streams: request.stream ?? false,
      omittedTools,
      request: {
        ...prompt,
        messages: found.countIn(prompt.messages),
        model: request.model ?? undefined,
        conversationId: request.prompt_cache_key ?? undefined,
        native: {
          protocol: "openai-responses",
          body,
          bodyFor: (providerId) => prepareBody(body, providerId, signer),
          headers: pickHeaders(headers, "openai-beta"),
          assemble: request.stream ? undefined : assembleResponse,
          untranslatable: found.field,
        },
      },
      encodeReply: (answer, cost) => encodeResponse(answer, cost, reply),
      openStream: () => new ResponsesStream(reply),
    };
  }

  return { via: "responses", protocol: "openai-responses", encodeError: encodeOpenAiError, decode };
}

function listItems<Item>(
  input: string | readonly Item[] | null | undefined,
): readonly (Item | { role: "user"; content: string })[] {
  return typeof input === "string" ? [{ role: "user", content: input }] : input ?? [];
}

/**
 * Hosted tools are refused, since no budget can bound them. But Codex offers a search of OpenAI's
 * cache beside its own tools unless told not to, and works without it.
 */
function omitCachedSearch(body: Metadata): string[] {
  const { tools, tool_choice: choice = "auto" } = body;
  if (!Array.isArray(tools) || choice !== "auto") return [];
  const kept = tools.filter((tool: unknown) => {
    const { type, external_web_access } = asObject(tool);
    return type !== "web_search" || external_web_access !== false;
  });
  if (kept.length === 0 || kept.length === tools.length) return [];
  body.tools = kept;
  return ["web_search"];
}
