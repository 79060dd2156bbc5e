import { AgentError, isObject, isToolCall, textPart } from "../../core/mod.ts";
import type { CallResult, Prompt } from "../../providers/mod.ts";
import type { Attempt, EndedAttempt } from "../attempt.ts";
import type { SchemaValidator } from "./schema_validator.ts";

const FENCED = /^```(?:json)?[ \t]*\r?\n([^]*)\n[ \t]*```$/i;
const LONGEST_FAULT = 200;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Holds answers to what one request asked for: its tools, and its response format. */
export class AnswerChecker {
  /** Whether the answer's text must be JSON. */
  readonly checksText: boolean;
  readonly #prompt: Prompt;
  readonly #owner: string;
  readonly #validator: SchemaValidator;
  readonly #schema: string | undefined;

  constructor(prompt: Prompt, owner: string, validator: SchemaValidator) {
    const format = prompt.responseFormat;
    this.checksText = format !== undefined && format.type !== "text";
    this.#prompt = prompt;
    this.#owner = owner;
    this.#validator = validator;
    if (format?.type === "json_schema") this.#schema = JSON.stringify(format.json_schema.schema);
  }

  /** Refuses a schema that cannot be used, before anything is spent on it. */
  async checkSchema(): Promise<void> {
    const fault = this.#schema && await this.#validator.findSchemaFault(this.#schema, this.#owner);
    if (!fault) return;
    const message = `Invalid params: response_format: the schema is faulty: ${shorten(fault)}`;
    throw new AgentError("invalid-params", message);
  }

  /** Whether there is anything in this result to check. */
  concerns({ failure, finish }: CallResult): boolean {
    return !failure && (this.checksText || finish === "tool-calls");
  }

  /** The attempt as it was, or as a failure that says how its answer falls short. */
  async review(attempt: Attempt, given: EndedAttempt): Promise<EndedAttempt> {
    const { finish } = given.result;
    // Any other target would be cut at the same limit, and the caller is told of the cut.
    const limited = this.#prompt.maxOutputTokens !== undefined || given.limitedBy !== "request";
    if (finish === "length" && limited) return given;
    const isText = this.checksText && !given.result.parts.some(isToolCall);
    const ended = isText ? unfence(attempt, given) : given;
    const fault = isText
      ? await this.#findTextFault(ended.result)
      : this.#findCallFault(ended.result);
    if (!fault) return ended;
    const failure = { class: "invalid-answer", message: shorten(fault) } as const;
    return { ...ended, outcome: failure.class, result: { ...ended.result, failure } };
  }

  async #findTextFault({ text: answer }: CallResult): Promise<string | undefined> {
    const value = parseJson(answer);
    if (value === undefined) return "The answer is not JSON";
    if (!this.#schema) {
      return typeof value === "object" && value ? undefined : "The answer is not a JSON object";
    }
    const fault = await this.#validator.findFault({ schema: this.#schema, answer }, this.#owner);
    return fault && `The answer breaks the schema: ${fault}`;
  }

  #findCallFault({ parts }: CallResult): string | undefined {
    const { tools = [], native } = this.#prompt;
    // Tools that only one protocol has are declared in its own terms, and may take any input.
    if (native?.untranslatable) return undefined;
    for (const { name, arguments: args } of parts.filter(isToolCall)) {
      if (!tools.some((tool) => tool.name === name)) return `It called an undeclared tool, ${name}`;
      if (!isObject(parseJson(args))) return `The arguments for ${name} are not a JSON object`;
    }
  }
}

/** Models with no JSON mode often wrap sound JSON in a code fence. Such a reply is written anew. */
function unfence({ committed, held }: Attempt, ended: EndedAttempt): EndedAttempt {
  const { result } = ended;
  const text = committed ? undefined : FENCED.exec(result.text.trim())?.[1];
  if (text === undefined) return ended;
  const others = held.splice(0).filter(({ type }) => type !== "text" && type !== "native");
  for (const event of others) held.push(event);
  held.push({ type: "text", text });
  const parts = [...result.parts.filter(({ kind }) => kind !== "text"), textPart(text)];
  return { ...ended, result: { ...result, parts, text, native: undefined } };
}

function shorten(text: string): string {
  return text.length > LONGEST_FAULT ? `${text.slice(0, LONGEST_FAULT).toWellFormed()}…` : text;
}
