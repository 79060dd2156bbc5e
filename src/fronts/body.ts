// Reads a request twice over: typed, for any provider, and as written, for one of its own protocol.
import { z } from "zod";
import { ReasoningEffort } from "../../schemas/turn.ts";
import { describeIssues, isObject, type Message, type Metadata, once } from "../core/mod.ts";
import { checkNativeBody } from "../providers/mod.ts";
import { FrontError } from "./errors.ts";
import { asObject } from "./json.ts";

const LONGEST_NAME = 64;

export const EFFORTS: readonly string[] = ReasoningEffort.options;
export const FORMATS: readonly string[] = ["text", "json_object", "json_schema"];

type ChangeItem = (item: Metadata, path: string) => Metadata;

/** What a request holds that only its own protocol can honour. */
export class Untranslatable {
  /** The name of the first. */
  field: string | undefined;
  readonly #values: unknown[] = [];

  add(field: string, value?: unknown): void {
    this.field ??= field;
    if (value !== undefined) this.#values.push(value);
  }

  /** Copies `list`, with what `change` makes of each object in it. */
  enter(list: unknown, path: string, change: ChangeItem): unknown {
    if (!Array.isArray(list)) return list;
    return list.map((item: unknown, at) => isObject(item) ? change(item, `${path}.${at}`) : item);
  }

  /**
   * Copies `list`, with a stand-in for each object whose `type` is not in `known`. A stand-in has a
   * shape that we know and the same size, so that the window and the budget count it.
   */
  replace(
    list: unknown,
    path: string,
    known: ReadonlySet<unknown>,
    standIn: (json: string, item: Metadata) => Metadata,
    changeKnown?: ChangeItem,
  ): unknown {
    return this.enter(list, path, (item, place) => {
      if (typeof item.type !== "string" || known.has(item.type)) {
        return changeKnown?.(item, place) ?? item;
      }
      this.add(`${place} (${item.type.slice(0, LONGEST_NAME)})`);
      return standIn(JSON.stringify(item), item);
    });
  }

  /** Leaves out an option whose value, or whose `type`, is not in `known`. */
  screen(value: unknown, path: string, known: readonly unknown[]): unknown {
    const name = isObject(value) ? value.type : value;
    if (typeof name !== "string" || known.includes(name)) return value;
    this.add(`${path} (${name.slice(0, LONGEST_NAME)})`, value);
  }

  /** Notes the fields of an object of options that are not in `known`. */
  addFields(options: unknown, path: string, known: readonly string[]): void {
    for (const [field, value] of Object.entries(asObject(options))) {
      if (value === null || known.includes(field)) continue;
      this.add(`${path}.${field.slice(0, LONGEST_NAME)}`, value);
    }
  }

  /** Adds the unknown fields to `messages`, since a provider may bill them as prompt. */
  countIn(messages: Message[]): Message[] {
    if (this.#values.length === 0) return messages;
    return [...messages, { role: "system", parts: [{ kind: "data", data: this.#values }] }];
  }
}

/** The `type` of each member of a union. */
export function listTypes(
  union: { options: readonly { shape: { type: z.ZodType } }[] },
): Set<unknown> {
  return new Set(union.options.flatMap(({ shape }) => [...shape.type._zod.values ?? []]));
}

interface BodyRules<Shape extends z.ZodRawShape> {
  schema: z.ZodObject<Shape>;
  /** Fields that cannot change the answer, and so may be left out. */
  hints: readonly string[];
  /** Fields that may be left out while they have these values. */
  defaults: Metadata;
  /** The body with a stand-in for each block, item, tool or option of a kind that we do not know. */
  replaceUnknown(body: Metadata, found: Untranslatable): Metadata;
}

/** `local` has the fields that this server acts on itself, and that no provider is sent. */
type BodyReader<Request> = (body: Metadata, found: Untranslatable, local?: Metadata) => Request;

export function createBodyReader<Shape extends z.ZodRawShape>(
  { schema, hints, defaults, replaceUnknown }: BodyRules<Shape>,
): BodyReader<z.output<z.ZodObject<Shape>>> {
  const compiled = once(() => z.compile(schema));
  const understood = new Set([...Object.keys(schema.shape), ...hints]);
  return (body, found, local) => {
    checkNativeBody(body);
    for (const [field, value] of Object.entries(body)) {
      if (understood.has(field) || value === null) continue;
      if (JSON.stringify(value) !== JSON.stringify(defaults[field])) {
        found.add(field.slice(0, LONGEST_NAME), value);
      }
    }
    const whole = local ? { ...body, ...local } : body;
    const first = compiled().safeParse(whole);
    const parsed = first.success ? first : compiled().safeParse(replaceUnknown(whole, found));
    if (parsed.success) return parsed.data;
    const param = parsed.error.issues[0]?.path.join(".");
    throw new FrontError(400, describeIssues(parsed.error), { param });
  };
}

export function requireObject(body: unknown): Metadata {
  if (isObject(body)) return body;
  throw new FrontError(400, "The body must be a JSON object");
}

/** Those of `names` that the request has. */
export function pickHeaders(headers: Headers, ...names: string[]): Record<string, string> {
  const picked: Record<string, string> = {};
  for (const name of names) {
    const value = headers.get(name);
    if (value) picked[name] = value;
  }
  return picked;
}
