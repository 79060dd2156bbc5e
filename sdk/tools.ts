import { isObject } from "./errors.ts";
import type { JsonObject, Schemas } from "./types.ts";

type Issue = {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[] | undefined;
};
type Checked<Output> = { value: Output; issues?: undefined } | { issues: readonly Issue[] };

/** What is used here of a [Standard Schema](https://standardschema.dev), as Zod's and ArkType's. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Checked<Output> | Promise<Checked<Output>>;
    readonly jsonSchema?: { readonly input: (options: { target: "draft-07" }) => JsonObject };
  };
}

/** A function of yours that the model may call. */
export interface Tool<Args = unknown> {
  /** Tells the model when to call it. */
  description?: string | undefined;
  /** Checks and types the arguments, and describes them if its library can write JSON Schema. */
  inputSchema?: StandardSchema<Args> | undefined;
  /** A JSON Schema for the arguments, in place of the one from `inputSchema`. */
  parameters?: object | undefined;
  /** Gives any JSON value. If it throws, the model is told the error's message. */
  execute(args: Args, context: { id: string; signal: AbortSignal }): unknown;
}

/** One call that the model made. `args` is a string when the model wrote no valid JSON. */
export interface ToolCall {
  id: string;
  name: string;
  args: unknown;
}

/** A call with what the model was told: the tool's result, or `{ error }`. */
export interface ToolResult extends ToolCall {
  response: unknown;
}

export function declareTool(name: string, tool: Tool): Schemas["ChatTool"] {
  const { description, inputSchema, parameters: given, execute } = tool;
  if (typeof execute !== "function") throw new TypeError(`tools.${name} has no execute function`);
  if (given && isValidator(given)) {
    throw new TypeError(`tools.${name}: give a Standard Schema as inputSchema, not as parameters`);
  }
  const schema = given ??
    (inputSchema
      ? inputSchema["~standard"]?.jsonSchema?.input({ target: "draft-07" })
      : { type: "object", properties: {} });
  if (!schema) {
    throw new TypeError(`tools.${name}: inputSchema gives no JSON Schema, so add parameters`);
  }
  return { type: "function", function: { name, description, parameters: { ...schema } } };
}

/** Zod also marks the plain JSON Schema that it writes, with a hidden key. */
function isValidator(schema: object): boolean {
  return "~standard" in (schema.constructor === Object ? { ...schema } : schema);
}

/** Never rejects: a model that is told what went wrong can repair its call. */
export async function callTool(
  tools: Record<string, Tool>,
  call: ToolCall,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { id, name, args } = call;
  try {
    const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
    if (!tool) throw new Error(`There is no tool named ${name}`);
    if (!isObject(args)) throw new Error("The arguments are not a JSON object");
    const checked = await tool.inputSchema?.["~standard"].validate(args) ?? { value: args };
    if (checked.issues) {
      throw new Error(`Invalid arguments: ${checked.issues.map(describeIssue).join("; ")}`);
    }
    const result = await tool.execute(checked.value, { id, signal });
    return { ...call, response: JSON.parse(JSON.stringify(result) ?? "null") };
  } catch (error) {
    return { ...call, response: { error: error instanceof Error ? error.message : String(error) } };
  }
}

function describeIssue({ message, path = [] }: Issue): string {
  const field = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".");
  return field ? `${field}: ${message}` : message;
}

/** The calls in the status message of a task that waits. */
export function findToolCalls(message: Schemas["V1Message"] | undefined): ToolCall[] {
  return (message?.parts ?? []).flatMap(({ data, metadata }) =>
    metadata?.adk_type === "function_call" && isObject(data)
      ? { id: String(data.id), name: String(data.name), args: data.args }
      : []
  );
}

export function encodeToolResult({ id, name, response }: ToolResult): Schemas["V1Part"] {
  return { data: { id, name, response }, metadata: { adk_type: "function_response" } };
}
