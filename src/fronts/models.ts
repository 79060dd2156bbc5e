import type { ListedModel, ModelList, ModelListQuery } from "../../schemas/fronts/models.ts";
import type { ModelStatus } from "../../schemas/routes/routing.ts";
import { once } from "../core/mod.ts";
import type { Status } from "../routing/mod.ts";
import { FrontError } from "./errors.ts";

type Facts = Pick<ModelStatus, "contextWindow" | "maxOutputTokens" | "price">;

const TOKENS_PER_PRICE = 1_000_000;
const decimal = once(() =>
  new Intl.NumberFormat("en", { maximumSignificantDigits: 12, useGrouping: false })
);

/** Every name that the caller may give as `model`. */
export function listModels(status: Status, { limit, after_id }: ModelListQuery): ModelList {
  const all = collectModels(status);
  const start = all.findIndex(({ id }) => id === after_id) + 1;
  if (after_id && start === 0) throw unknownModel(after_id);
  const data = all.slice(start, limit && start + limit);
  return {
    object: "list",
    data,
    has_more: start + data.length < all.length,
    first_id: data[0]?.id ?? null,
    last_id: data.at(-1)?.id ?? null,
  };
}

/** Also finds a model by its id without the provider's. */
export function findModel(status: Status, name: string): ListedModel {
  const all = collectModels(status);
  const wanted = name.trim().toLowerCase();
  const found = all.find(({ id }) => id.toLowerCase() === wanted) ??
    all.find(({ id, owned_by }) => id.toLowerCase() === `${owned_by.toLowerCase()}/${wanted}`);
  if (found) return found;
  throw unknownModel(name);
}

function collectModels(status: Status): ListedModel[] {
  const models = new Map(status.models().map((model) => [model.id, model]));
  const groups = (["auto", "combo"] as const).flatMap((kind) =>
    status.groups(kind).filter(({ targets }) => targets.length > 0).map(({ name, targets }) =>
      describe(name, kind, mergeFacts(targets.flatMap(({ target }) => models.get(target) ?? [])))
    )
  );
  return [...groups, ...models.values().map((model) => describe(model.id, model.provider, model))];
}

/** A long prompt goes to the target that has room for it, so a group has its largest limits. */
function mergeFacts(members: readonly Facts[]): Facts {
  const findLargest = (field: "contextWindow" | "maxOutputTokens"): number | null =>
    members.reduce((most, member) => Math.max(most, member[field] ?? 0), 0) || null;
  const prices = new Set(members.map(({ price }) => JSON.stringify(price)));
  return {
    contextWindow: findLargest("contextWindow"),
    maxOutputTokens: findLargest("maxOutputTokens"),
    price: prices.size === 1 ? members[0]?.price ?? null : null,
  };
}

function describe(id: string, owner: string, facts: Facts): ListedModel {
  const { contextWindow, maxOutputTokens, price } = facts;
  return {
    id,
    object: "model",
    type: "model",
    display_name: id,
    owned_by: owner,
    created: 0,
    created_at: "1970-01-01T00:00:00Z",
    context_length: contextWindow,
    max_input_tokens: contextWindow,
    max_tokens: maxOutputTokens,
    price,
    pricing: price && {
      prompt: decimal().format(price.input / TOKENS_PER_PRICE),
      completion: decimal().format(price.output / TOKENS_PER_PRICE),
    },
  };
}

function unknownModel(name: string): FrontError {
  const message = `This key has no model ${JSON.stringify(name)}. GET /v1/models lists its models.`;
  return new FrontError(404, message, { code: "model_not_found", param: "model" });
}
