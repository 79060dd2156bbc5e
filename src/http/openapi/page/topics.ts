// What the reference has a page for, apart from the guide: each operation and each skill.
import type { AccessLevel } from "../../../../schemas/routes/contract.ts";
import { EVENT_STREAM, type Published, resolve, type Schema } from "../published.ts";
import { type Call, JSON_TYPE, listCalls } from "./calls.ts";
import { type Field, readField } from "./fields.ts";

export interface Section {
  title: string;
  /** Markdown. */
  text: string;
  fields: Field[];
}

export interface Topic {
  /** The last part of its address. */
  id: string;
  group: string;
  title: string;
  /** The method or route, or the skill's id. */
  signature: string;
  /** Markdown. */
  description: string;
  sections: Section[];
  call?: Call;
}

export const SKILLS_GROUP = {
  name: "Skills",
  description: "Name one in `skill` in the OmniRoute dialect, or in `metadata.skill` in standard " +
    "A2A. Its input goes in `metadata`, and its report comes back there.",
};

const ANY_KEY = "Needs any API key, unless the server has none and the caller is local.";
const MANAGEMENT = "Needs the operator's key, a key with the scope `manage`, or an access token.";
const ACCESS: Record<AccessLevel, string> = {
  public: "Needs no key.",
  agent: ANY_KEY,
  inference: `${ANY_KEY} It may also come in \`x-api-key\`.`,
  own: "Needs any key. Without management rights, a caller sees only what is its own.",
  tasks: "Takes a management key, and an API key where the `requireLogin` setting allows it.",
  delegate: "Takes a management key, and an API key where the `requireLogin` setting allows it.",
  manage: MANAGEMENT,
  credentials: `${MANAGEMENT} A new server takes the set-up token that it prints.`,
};

const PLACES = { path: "Path parameters", query: "Query parameters", header: "Headers" };

function describeInput(document: Published, { operation, parameters, rpc }: Call): Section[] {
  const sections = Object.entries(PLACES).map(([place, title]) => ({
    title,
    text: "",
    fields: parameters.filter((one) => one.in === place).map(({ name, schema, ...parameter }) => {
      const field = readField(document, schema, `${place}.${name}`);
      const { required = false, description = field.description } = parameter;
      return { ...field, name, required, description };
    }),
  }));
  const body = resolve(document, operation.requestBody?.content[JSON_TYPE]?.schema);
  const [title, schema] = rpc ? ["Params", body.properties?.params] : ["Body", body];
  const { description, children } = readField(document, schema ?? {}, title.toLowerCase());
  return [...sections, { title, text: description, fields: children }]
    .filter(({ fields }) => fields.length > 0);
}

function describeOutput(document: Published, { operation, rpc, streams }: Call): Section[] {
  const [[status, success] = [], ...refusals] = Object.entries(operation.responses);
  const content = Object.entries(success?.content ?? {})
    .filter(([type]) => type === EVENT_STREAM || (type === JSON_TYPE && !streams));
  const replies = content.map(([type, { schema = {} }]): Section => {
    const title = type === EVENT_STREAM ? "Events" : rpc ? "Result" : "Reply";
    // The first of a method's replies is its result, in an envelope.
    const { result, params } = resolve(document, schema.anyOf?.[0]).properties ?? {};
    const shape: Schema = (rpc && (result ?? params)) || schema;
    const { description, children } = readField(document, shape, title.toLowerCase());
    const place = `It is in the \`${result ? "result" : "params"}\` of the JSON-RPC envelope.`;
    const text = rpc ? `${description} ${place}` : `${status}: ${success?.description}`;
    return { title, text, fields: children };
  });
  const headers = Object.entries(success?.headers ?? {}).map(([name, { schema, description }]) => (
    { ...readField(document, schema, `reply-header.${name}`), name, description: description ?? "" }
  ));
  const table = refusals.map(([code, { description }]) => `| ${code} | ${description} |`);
  const error = refusals[0]?.[1].content?.[JSON_TYPE]?.schema ?? {};
  const errors = {
    title: "Errors",
    text: `${rpc ? `With the status 200: ${success?.description}\n\n` : ""}` +
      `| status | meaning |\n|---|---|\n${table.join("\n")}`,
    fields: readField(document, error, "error").children,
  };
  return [
    ...replies.length > 0
      ? replies
      : [{ title: "Reply", text: `${status}: ${success?.description}`, fields: [] }],
    ...headers.length > 0 ? [{ title: "Reply headers", text: "", fields: headers }] : [],
    ...table.length > 0 ? [errors] : [],
  ];
}

function describeCall(document: Published, call: Call): Topic {
  const { operationId, tags: [group = ""], summary, description } = call.operation;
  return {
    id: operationId,
    group,
    title: summary,
    signature: call.rpc?.method ?? `${call.verb} ${call.path}`,
    description: `${description}\n\n${ACCESS[call.operation["x-access"]]}`,
    sections: [...describeInput(document, call), ...describeOutput(document, call)],
    call,
  };
}

function describeSkill(document: Published, id: string, skill: Schema): Topic {
  const sides = Object.entries({ input: "Input", output: "Output" }).map(([side, title]) => {
    const { description, children } = readField(document, skill.properties?.[side] ?? {}, side);
    return { title, text: children.length > 0 ? description : "No fields.", fields: children };
  });
  return {
    id: `skill.${id}`,
    group: SKILLS_GROUP.name,
    title: id,
    signature: `skill: "${id}"`,
    description: `${skill.description}\n\n${SKILLS_GROUP.description}`,
    sections: sides,
  };
}

export function listTopics(document: Published): Topic[] {
  const skills = Object.entries(document.components.schemas.Skills?.properties ?? {});
  return [
    ...listCalls(document).map((call) => describeCall(document, call)),
    ...skills.map(([id, skill]) => describeSkill(document, id, skill)),
  ];
}
