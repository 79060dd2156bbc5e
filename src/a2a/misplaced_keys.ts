// Unknown fields are ignored, as A2A asks. But a `budget` beside `metadata`, and not in it, would
// then be spent past without a word.
import { SmartRoutingInput } from "../../schemas/skills/smart_routing.ts";
import { AgentError, isObject } from "../core/mod.ts";
import { findIntendedKey } from "../skills/mod.ts";
import { ROUTING_EXTENSION } from "./card.ts";

const OUR_KEYS: ReadonlySet<string> = new Set([...Object.keys(SmartRoutingInput.shape), "skill"]);
const METADATA: ReadonlySet<string> = new Set(["metadata"]);
const BUDGET: ReadonlySet<string> = new Set(["budget"]);

const ENVELOPE_FIELDS = new Set(["jsonrpc", "id", "method", "params"]);
const PARAMS_FIELDS = new Set(["message", "messages", "metadata", "configuration"]);
const OMNIROUTE_PARAMS_FIELDS = new Set([...PARAMS_FIELDS, "skill"]);
const MESSAGE_FIELDS = new Set(
  ["role", "parts", "content", "metadata", "kind", "messageId", "contextId", "taskId"],
);
const NO_FIELDS = new Set<string>();

/** The refusal, if there is one, for the JSON-RPC request around a send's params. */
export function checkEnvelopeKeys(envelope: unknown): AgentError | undefined {
  return findMisplaced(envelope, "", ENVELOPE_FIELDS);
}

/** `params` are a send's, as they came. */
export function checkParamsKeys(params: unknown, dialect: "standard" | "omniroute"): void {
  if (!isObject(params)) return;
  const { configuration, message, messages, metadata } = params;
  refuseOurKeys(
    params,
    "params.",
    dialect === "standard" ? PARAMS_FIELDS : OMNIROUTE_PARAMS_FIELDS,
  );
  refuseOurKeys(configuration, "params.configuration.", NO_FIELDS);
  const last: unknown = Array.isArray(messages) ? messages.at(-1) : message;
  const path = Array.isArray(messages)
    ? `params.messages.${messages.length - 1}.`
    : "params.message.";
  refuseOurKeys(last, path, MESSAGE_FIELDS);
  checkNested(metadata, "params.metadata.");
  if (!isObject(last)) return;
  checkNested(last.metadata, `${path}metadata.`);
  if (!Array.isArray(last.parts)) return;
  // A part's metadata may well name a model or a role for reasons of its own.
  last.parts.forEach((part: unknown, at) => {
    if (isObject(part)) {
      refuseOurKeys(part.metadata, `${path}parts.${at}.metadata.`, NO_FIELDS, BUDGET);
    }
  });
}

function checkNested(metadata: unknown, path: string): void {
  if (!isObject(metadata)) return;
  for (const key of ["metadata", ROUTING_EXTENSION]) {
    if (metadata[key]) refuseOurKeys(metadata[key], `${path}${key}.`, METADATA);
  }
}

function refuseOurKeys(...where: Parameters<typeof findMisplaced>): void {
  const refusal = findMisplaced(...where);
  if (refusal) throw refusal;
}

function findMisplaced(
  object: unknown,
  path: string,
  ownFields: ReadonlySet<string>,
  ours: ReadonlySet<string> = OUR_KEYS,
): AgentError | undefined {
  if (!isObject(object)) return undefined;
  for (const key in object) {
    const value = object[key];
    if (value === null || ownFields.has(key)) continue;
    const intended = findIntendedKey(key, value, ours);
    if (intended) return misplaced(path + key, `params.metadata.${intended}`);
    const holdsOurs = isObject(value) && findIntendedKey(key, value, METADATA) &&
      Object.keys(value).some((inner) => ours.has(inner));
    if (holdsOurs) return misplaced(path + key, "params.metadata");
  }
  return undefined;
}

export function misplaced(path: string, rightPath: string): AgentError {
  const message = `Invalid params: ${path} would be ignored there. Send it as ${rightPath}.`;
  return new AgentError("invalid-params", message);
}
