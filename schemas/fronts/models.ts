// One shape that OpenAI's and Anthropic's clients both read as their own list of models.
import { z } from "zod";
import { ModelStatus } from "../routes/routing.ts";
import { typeTag } from "./common.ts";

const Window = z.int().nullable().describe(
  "The context window in tokens; for a combo or `auto`, the largest among its targets.",
);
const PerToken = z.string().describe("US dollars a token, as a decimal.");

export const ListedModel = z.object({
  id: z.string().describe("What `model` takes."),
  object: typeTag("model"),
  type: typeTag("model"),
  display_name: z.string().describe("The same as `id`."),
  owned_by: z.string().describe("The provider's id, or `combo` or `auto`."),
  created: z.int().describe("0, since the date is unknown."),
  created_at: z.string().describe("The epoch, since the date is unknown."),
  context_length: Window,
  max_input_tokens: Window,
  max_tokens: z.int().nullable().describe("The longest answer, in tokens."),
  price: ModelStatus.shape.price,
  pricing: z.object({ prompt: PerToken, completion: PerToken }).nullable()
    .describe("The same price in OpenRouter's form. `null` when unknown, or not one price."),
}).meta({ id: "ListedModel" });
export type ListedModel = z.output<typeof ListedModel>;

export const ModelListQuery = z.object({
  limit: z.coerce.number().int().positive().optional().describe("The default is all of them."),
  after_id: z.string().optional().describe("The `last_id` of the page before."),
});
export type ModelListQuery = z.output<typeof ModelListQuery>;

export const ModelList = z.object({
  object: typeTag("list"),
  data: z.array(ListedModel).describe("The `auto` variants, then the combos, then the models."),
  has_more: z.boolean().describe("Whether `limit` left some out."),
  first_id: z.string().nullable().describe("The first id on this page."),
  last_id: z.string().nullable().describe("The last id on this page."),
}).meta({ id: "CompatibleModelList" });
export type ModelList = z.output<typeof ModelList>;
