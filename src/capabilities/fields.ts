/** As much of JSON Schema as describing a field takes. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  example?: unknown;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

interface Field {
  path: string;
  schema: Schema;
  required: boolean;
}

/** Puts JSON Schemas into words. */
export class Fields {
  readonly #named: Readonly<Record<string, Schema>>;

  /** `named` holds the schemas that a `$ref` may point to. */
  constructor(named: Readonly<Record<string, Schema>> = {}) {
    this.#named = named;
  }

  resolve({ $ref, allOf = [], ...own }: Schema): Schema {
    const target = $ref && this.#named[$ref.slice($ref.lastIndexOf("/") + 1)];
    const bases = [...target ? [target] : [], ...allOf].map((base) => this.resolve(base));
    return [...bases, own].reduce((merged, part) => ({
      ...merged,
      ...part,
      properties: { ...merged.properties, ...part.properties },
    }));
  }

  /** The fields of `schema`, down to `depth` levels, each with its path after `prefix`. */
  of(schema: Schema | undefined, depth: number, prefix = ""): Field[] {
    if (!schema || depth === 0) return [];
    const resolved = this.resolve(schema);
    const { properties = {}, required = [], items, additionalProperties: values } = resolved;
    const pathTo = (name: string): string => prefix ? `${prefix}.${name}` : name;
    return [
      ...Object.entries(properties).flatMap(([name, field]) => [
        { path: pathTo(name), schema: field, required: required.includes(name) },
        ...this.of(field, depth - 1, pathTo(name)),
      ]),
      ...this.of(items, depth, `${prefix}[]`),
      ...typeof values === "object" ? this.of(values, depth, pathTo("NAME")) : [],
      ...listVariants(resolved).flatMap((variant) => this.of(variant, depth, prefix)),
    ];
  }

  lines(schema: Schema | undefined, depth: number, prefix = ""): string[] {
    return [...new Set(this.of(schema, depth, prefix).map((field) => this.line(field)))];
  }

  line({ path, schema: field, required }: Field): string {
    const schema = this.resolve(field);
    const preset = JSON.stringify(schema.default);
    const facts = [
      this.#describeType(schema),
      required && "required",
      preset && preset !== "{}" && `default \`${preset}\``,
    ];
    const about = schema.description ? `: ${schema.description.replaceAll(/\s+/g, " ")}` : "";
    return `\`${path}\` (${facts.filter(Boolean).join(", ")})${about}`;
  }

  #describeType(field: Schema): string {
    const schema = this.resolve(field);
    const values = "const" in schema ? [schema.const] : schema.enum;
    const kinds = values?.map((value) => `\`${value}\``) ?? [
      ...listVariants(schema).map((variant) => this.#describeType(variant)),
      ...[schema.type ?? []].flat().map((type) =>
        type === "array" ? `list of ${this.#describeType(schema.items ?? {})}` : type
      ),
    ];
    return [...new Set(kinds)].join(" or ") || "any";
  }
}

function listVariants({ anyOf = [], oneOf = [] }: Schema): Schema[] {
  return [...anyOf, ...oneOf];
}
