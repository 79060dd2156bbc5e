// Reads an OpenAPI document as an outside tool would, and holds real replies against it.
import { assert, assertExists } from "@std/assert";
import { Ajv2020 } from "ajv/dist/2020.js";
import { z } from "zod";
import { framesOf } from "../support/server.ts";

const accepts = (schema) => (value) => schema.safeParse(value).success;

export function createAjv(options) {
  const formats = {
    "date-time": accepts(z.iso.datetime({ offset: true })),
    uuid: accepts(z.uuid()),
    uri: accepts(z.url()),
  };
  return new Ajv2020({ formats, allowUnionTypes: true, ...options });
}

/** Forbids what a schema does not name, so that a field missing from the document is noticed. */
function closeObjects(_key, value) {
  const isOpen = value?.type === "object" && value.properties && !("additionalProperties" in value);
  return isOpen ? { ...value, additionalProperties: false } : value;
}

/** Every operation of `document`, with its `verb`, `path` and `name`. */
export function operationsOf(document) {
  return Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => {
      const verb = method.toUpperCase();
      return { ...operation, verb, path, name: `${verb} ${path}` };
    })
  );
}

export function resolve(document, schema) {
  return schema?.$ref ? document.components.schemas[schema.$ref.split("/").at(-1)] : schema;
}

/** The requests that the document gives as examples of `operation`. */
export function examplesOf(document, { name, verb, path, parameters = [], requestBody }) {
  const given = (place) =>
    parameters.filter((parameter) => parameter.in === place)
      .map(({ name, example, schema }) => [name, example ?? resolve(document, schema).example])
      .filter(([, example]) => example !== undefined);
  const filled = given("path").reduce((url, [key, value]) => url.replace(`{${key}}`, value), path);
  assert(!filled.includes("{"), `${name}: a path parameter has no example`);
  const query = String(new URLSearchParams(given("query")));
  const target = filled.replace(/#.*/, "") + (query && `?${query}`);
  if (!requestBody) return [{ verb, target }];
  const { schema, example, examples } = requestBody.content["application/json"];
  const bodies = examples
    ? Object.values(examples).map(({ value }) => value)
    : [example ?? resolve(document, schema).example];
  assertExists(bodies[0], `${name}: the body has no example`);
  return bodies.map((body) => ({ verb, target, body }));
}

export function checkerFor(document) {
  const ajv = createAjv({ strict: false, inlineRefs: false, code: { optimize: false } });
  const rebase = (value) =>
    JSON.parse(
      JSON.stringify(value, closeObjects).replaceAll('"#/components/', '"api#/components/'),
    );
  ajv.addSchema({ components: rebase(document.components) }, "api");
  const compiled = new Map();

  function check(schema, value, what) {
    const key = JSON.stringify(schema);
    if (!compiled.has(key)) compiled.set(key, ajv.compile(rebase(schema)));
    const validate = compiled.get(key);
    if (validate(value)) return;
    const faults = validate.errors.slice(0, 8)
      .map(({ instancePath, message, params }) =>
        `${instancePath} ${message} ${JSON.stringify(params)}`
      );
    assert(false, `${what}:\n${faults.join("\n")}\n${JSON.stringify(value).slice(0, 2000)}`);
  }

  /** Checks status, media type, promised headers and body. Gives the body, or a stream's frames. */
  async function checkReply({ name, responses }, response) {
    const what = `${name} ${response.status}`;
    const declared = responses[response.status];
    if (!declared) assert(false, `${what} is not in the document: ${await response.text()}`);
    for (const header of Object.keys(declared.headers ?? {})) {
      assert(response.headers.has(header), `${what} lacks the header ${header}`);
    }
    const type = response.headers.get("content-type")?.split(";")[0];
    if (!declared.content) {
      assert(await response.text() === "", `${what} has a body that is not in the document`);
      return [];
    }
    const media = declared.content[type] ?? declared.content["*/*"];
    assertExists(media, `${what} is ${type}, which is not in the document`);
    const values = type === "text/event-stream"
      ? await Array.fromAsync(framesOf(response))
      : [await (type === "application/json" ? response.json() : response.text())];
    assert(values.length > 0, `${what} is an empty stream`);
    for (const value of values) check(media.schema, value, what);
    return values;
  }

  return { check, checkReply };
}

/** The place of each property and parameter in an OpenAPI document or JSON Schema with no words. */
export function findUndescribed(root) {
  const follow = (pointer) => pointer.split("/").slice(1).reduce((node, key) => node[key], root);
  const isDescribed = (node) => {
    const variants = (node.anyOf ?? []).filter(({ type }) => type !== "null");
    const standIns = [node.$ref && follow(node.$ref), node.schema, ...node.allOf ?? []];
    if (variants.length === 1) standIns.push(variants[0]);
    return Boolean(node.description) || standIns.filter(Boolean).some(isDescribed);
  };
  const search = (node, place) => {
    if (typeof node !== "object" || node === null) return [];
    const { properties = {}, parameters = [], example: _one, examples: _many, ...rest } = node;
    const fields = [...Object.entries(properties), ...parameters.map((one) => [one.name, one])];
    return [
      ...fields.filter(([, field]) => !isDescribed(field)).map(([name]) => `${place}/${name}`),
      ...[...fields, ...Object.entries(rest)]
        .flatMap(([name, child]) => search(child, `${place}/${name}`)),
    ];
  };
  return search(root, "");
}
