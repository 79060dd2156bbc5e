// What the OpenAI- and Anthropic-compatible endpoints have in common.
import { z } from "zod";

export const ModelName = z.string().max(512).nullish().describe(
  "`auto`, one of its variants, a combo, `provider/model` or a model's id. `GET /v1/models` " +
    "lists them. The default is the key's own, or `auto`.",
);

export const Streams = z.boolean().nullish().describe("Sends the answer as server-sent events.");
export const Temperature = z.number().min(0).max(2).nullish().describe("Higher is more random.");
export const TopP = z.number().min(0).max(1).nullish().describe("Nucleus sampling.");
export const OutputCap = z.int().positive().describe("The most tokens that the answer may take.");
export const TokenCount = z.int().nonnegative();

export const Cost = z.number().nullable().describe(
  "US dollars for all of this request's provider calls; `null` when a price is unknown.",
);

/** The `type` field of one member of a union. */
export function typeTag<const Name extends string>(name: Name): z.ZodLiteral<Name> {
  return z.literal(name).describe(`Always \`${name}\`.`);
}

/** Text, or a list of `item`. */
export function textOrList<Item extends z.ZodType>(
  item: Item,
): z.ZodUnion<readonly [z.ZodString, z.ZodArray<Item>]> {
  return z.union([z.string(), z.array(item)]);
}

export const PASSES_THROUGH = "Other fields, and blocks and tools of other types, go unchanged " +
  "to a provider that speaks this protocol. Targets of other protocols are then skipped.";

export const OpenAiError = z.object({
  error: z.object({
    message: z.string().describe("What went wrong."),
    type: z.string().describe("The class of error, such as `invalid_request_error`."),
    code: z.string().nullable().describe("Such as `context_length_exceeded`."),
    param: z.string().nullable().describe("The field at fault, where there is one."),
  }).describe("The error."),
}).meta({ id: "OpenAiError" });
export type OpenAiError = z.output<typeof OpenAiError>;

export const AnthropicError = z.object({
  type: typeTag("error"),
  error: z.object({
    type: z.string().describe("The class of error, such as `invalid_request_error`."),
    message: z.string().describe("What went wrong."),
  }).describe("The error."),
}).meta({ id: "AnthropicError" });
export type AnthropicError = z.output<typeof AnthropicError>;
