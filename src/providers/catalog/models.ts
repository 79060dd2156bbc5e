import { ModelUse } from "../../../schemas/config/providers.ts";
import { once } from "../../core/mod.ts";
import { reasonsUncapped } from "../quirks.ts";
import type { Model } from "../types.ts";
import { applyFacts, type ModelFacts, unlistedModel } from "./facts.ts";
import { PRESETS } from "./presets.ts";
import { SNAPSHOT } from "./snapshot.ts";
import { decodeModels } from "./snapshot_format.ts";

/** What feeds last said of one provider. */
export interface FeedEntry {
  /** A `ModelFacts[]` as JSON text, which is far smaller than the objects. */
  models: string;
  source: string;
  readAt: number;
}

/** By the id of a catalog provider. */
export type Feed = ReadonlyMap<string, FeedEntry>;

function readFeedModels(providerId: string, feed?: Feed): ModelFacts[] {
  return JSON.parse(feed?.get(providerId)?.models ?? "[]");
}

/** The snapshot keeps the few facts on which feeds are known to be looser than it is. */
function refreshModel(known: Model, facts: ModelFacts): Model {
  return applyFacts(known, {
    ...facts,
    protocol: undefined,
    // They allow a temperature that a model takes only with its reasoning switched off.
    sampling: known.sampling && facts.sampling,
    // They leave PDFs out for many models that read them as they do images.
    pdfs: facts.images && known.pdfs ? true : facts.pdfs,
  });
}

/** A provider's models: the snapshot's, with the feed laid over them. */
export function catalogModels(providerId: string, feed?: Feed): Model[] {
  const snapshot = decodeModels(SNAPSHOT[providerId]?.models ?? "[]");
  const models = new Map(snapshot.map((model) => [model.id, model]));
  for (const facts of readFeedModels(providerId, feed)) {
    const known = models.get(facts.id);
    models.set(
      facts.id,
      known ? refreshModel(known, facts) : applyFacts(unlistedModel(facts.id, null), facts),
    );
  }
  const preset = PRESETS[providerId];
  return [...models.values()].map((model) => ({
    ...model,
    ...reasonsUncapped(providerId, model) && { capExcludesReasoning: true },
    uses: ModelUse.options.filter((use) => preset?.auto[use] === model.id),
    maxTokensField: preset?.compatibility?.maxTokensField,
  }));
}

/** A model's name, however a reseller prefixes and spells it. */
function bareName(modelId: string): string {
  return modelId.replace(/.*\//, "").replaceAll(".", "-").toLowerCase();
}

const shortListed = once(() =>
  Map.groupBy(
    Object.values(PRESETS)
      .flatMap(({ auto }) => ModelUse.options.map((use) => ({ use, name: bareName(auto[use]) }))),
    ({ name }) => name,
  )
);

/** What the built-in providers' short lists take this model for, whoever serves it. */
export function findUsualUses(modelId: string): ModelUse[] {
  return [...new Set(shortListed().get(bareName(modelId))?.map(({ use }) => use))];
}
