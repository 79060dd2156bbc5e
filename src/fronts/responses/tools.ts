// Other protocols have only plain functions, so custom tools, namespaces and a client's tool search
// are offered as functions, and their calls are turned back.
import type { InputItem, OutputItem, ResponsesTool } from "../../../schemas/fronts/responses.ts";
import type { Tool, ToolCallPart } from "../../core/mod.ts";
import { parseObject } from "../json.ts";
import { decodeCallId, encodeCallId } from "../signatures.ts";

type PlainTool = Exclude<ResponsesTool, { type: "namespace" }>;
type Namespace = Extract<ResponsesTool, { type: "namespace" }>;
type CallType = "function_call" | "custom_tool_call" | "tool_search_call";
export type CallItem = Extract<OutputItem, { type: CallType }>;

const SEARCH = "tool_search";
const FREE_TEXT = {
  type: "object",
  properties: { input: { type: "string", description: "The tool's whole input, as plain text." } },
  required: ["input"],
  additionalProperties: false,
};

export class ToolSet {
  readonly tools: Tool[] = [];
  /** By the name that the model is given. */
  readonly #origins = new Map<
    string,
    { type: PlainTool["type"]; name: string; namespace?: string }
  >();
  readonly #givenNames = new Map<string, string>();

  add(tools: readonly ResponsesTool[]): void {
    // Those outside a namespace go first, so that they keep their names.
    for (const tool of tools) if (tool.type !== "namespace") this.#add(tool);
    for (const tool of tools) {
      if (tool.type === "namespace") tool.tools.forEach((member) => this.#add(member, tool));
    }
  }

  decodeCall(item: Extract<InputItem, { type: CallType }>): ToolCallPart {
    const { id, signature } = decodeCallId(item.call_id);
    const call = { kind: "tool-call" as const, id, signature };
    if (item.type === "tool_search_call") {
      return { ...call, name: SEARCH, arguments: JSON.stringify(item.arguments ?? {}) };
    }
    return {
      ...call,
      name: this.#givenNames.get(qualify(item.name, item.namespace)) ?? item.name,
      arguments: item.type === "function_call"
        ? item.arguments
        : JSON.stringify({ input: item.input }),
    };
  }

  /** `suffix` makes the item's id unique. */
  encodeCall(call: ToolCallPart, suffix: string): CallItem {
    const { type, name = call.name, namespace } = this.#origins.get(call.name) ?? {};
    const item = { call_id: encodeCallId(call), status: "completed" as const };
    if (type === SEARCH) {
      const query = parseObject(call.arguments) ?? {};
      return {
        type: "tool_search_call",
        id: `tsc_${suffix}`,
        ...item,
        execution: "client",
        arguments: query,
      };
    }
    if (type === "custom") {
      const given = parseObject(call.arguments)?.input;
      const input = typeof given === "string" ? given : call.arguments;
      return { type: "custom_tool_call", id: `ctc_${suffix}`, ...item, name, namespace, input };
    }
    return {
      type: "function_call",
      id: `fc_${suffix}`,
      ...item,
      name,
      namespace,
      arguments: call.arguments,
    };
  }

  #add(tool: PlainTool, namespace?: Namespace): void {
    const name = tool.type === SEARCH ? SEARCH : tool.name;
    const qualified = qualify(name, namespace?.name);
    if (this.#givenNames.has(qualified)) return;
    const given = this.#origins.has(name) ? `${name}_${this.#origins.size}` : name;
    this.#givenNames.set(qualified, given);
    this.#origins.set(given, { type: tool.type, name, namespace: namespace?.name });
    const notes = [tool.description, namespace && `It is one of the ${namespace.name} tools.`];
    if (tool.type === "custom" && tool.format?.definition) {
      notes.push(
        `\`input\` must fit this ${tool.format.syntax} grammar:\n${tool.format.definition}`,
      );
    }
    this.tools.push({
      name: given,
      description: notes.filter(Boolean).join("\n\n") || undefined,
      parameters: tool.type === "custom" ? FREE_TEXT : tool.parameters ?? undefined,
      strict: tool.type === "function" ? tool.strict ?? undefined : undefined,
    });
  }
}

function qualify(name: string, namespace: string | null | undefined): string {
  return `${namespace ?? ""}\n${name}`;
}
