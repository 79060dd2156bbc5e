// Schemas as trees of fields, which the pages show and the search reads.
import { type Published, resolve, type Schema } from "../published.ts";

export interface Field {
  /** Empty for one variant of a union, which has only its `type`. */
  name: string;
  /** The names that lead to it, with dots. */
  path: string;
  type: string;
  required: boolean;
  description: string;
  /** Its values, default and bounds, in Markdown. */
  facts: string[];
  children: Field[];
}

const LARGEST_TOLD = 1e12;

function listFacts(schema: Schema): string[] {
  const code = (value: unknown): string => `\`${JSON.stringify(value)}\``;
  const values = (schema.enum ?? ("const" in schema ? [schema.const] : []))
    .filter((value) => value !== null);
  const bounds = {
    "At least": schema.minimum,
    "Above": schema.exclusiveMinimum,
    "At most": schema.maximum,
  };
  return [
    values.length > 0 && `${values[1] ? "One of" : "Always"} ${values.map(code).join(", ")}.`,
    schema.default !== undefined && `The default is ${code(schema.default)}.`,
    ...Object.entries(bounds).map(([words, bound]) =>
      bound !== undefined && Math.abs(bound) < LARGEST_TOLD && `${words} ${bound}.`
    ),
    schema.maxLength !== undefined && `Up to ${schema.maxLength} characters.`,
  ].filter((fact) => fact !== false);
}

/** One variant of a union: its only field, or else its fields under its tag or its schema's name. */
function labelVariant(variant: Field, { $ref }: Schema): Field {
  const { children, type } = variant;
  const tag = children.find(({ facts }) => facts[0]?.startsWith("Always"));
  if (!tag && children.length === 1 && children[0]) return { ...children[0], required: false };
  const label = tag && `${tag.name}: ${tag.facts[0]?.replace(/^Always `(.*)`\.$/, "$1")}`;
  return { ...variant, type: label ?? $ref?.split(/[./]/).at(-1) ?? type };
}

/** `within` holds the references that lead here, since an embedder's schema may hold itself. */
export function readField(
  document: Published,
  given: Schema,
  path: string,
  within: readonly string[] = [],
): Field {
  const schema = resolve(document, given);
  const field: Field = {
    name: "",
    path,
    type: [schema.type ?? "any"].flat().join(" or "),
    required: false,
    description: schema.description ?? "",
    facts: listFacts(schema),
    children: [],
  };
  if (given.$ref && within.includes(given.$ref)) return field;
  const read = (child: Schema, at = path): Field =>
    readField(document, child, at, given.$ref ? [...within, given.$ref] : within);

  const options = schema.anyOf ?? schema.oneOf;
  if (options) {
    const variants = options.map((option) => ({ option, variant: read(option) }));
    const type = [...new Set(variants.map(({ variant }) => variant.type))].join(" or ");
    const rich = variants.filter(({ variant }) => variant.children.length > 0);
    const plain = variants.filter((one) => !rich.includes(one)).map(({ variant }) => variant);
    return {
      ...field,
      type,
      description: field.description || (variants[0]?.variant.description ?? ""),
      facts: [...field.facts, ...plain.flatMap(({ facts }) => facts)],
      children: rich.flatMap(({ variant, option }) =>
        rich.length === 1 ? variant.children : labelVariant(variant, option)
      ),
    };
  }

  const { items, additionalProperties: rest, properties } = schema;
  const element = items ?? (!properties && typeof rest === "object" && rest);
  if (element && Object.keys(element).length > 0) {
    const { type, facts, children } = read(element);
    const [whole, kind] = items ? ["array", "array of"] : ["object", "map of"];
    const named = field.type.replace(whole, `${kind} ${type.includes(" ") ? `(${type})` : type}`);
    return { ...field, type: named, facts: [...field.facts, ...facts], children };
  }
  const children = Object.entries(properties ?? {}).map(([name, child]) => ({
    ...read(child, `${path}.${name}`),
    name,
    required: schema.required?.includes(name) ?? false,
  }));
  return { ...field, children };
}

export function flattenFields(fields: readonly Field[]): Field[] {
  return fields.flatMap((field) => [field, ...flattenFields(field.children)]);
}
