// A task's `metadata` belongs to its skill, which validates it, so here any object passes. The
// OpenAPI document fills in the fields of these two, for readers and for code generators.
import { JsonObject } from "../routes/contract.ts";

export const SendMetadata = JsonObject.meta({
  id: "SendMetadata",
  description: "The skill's input, laid over the message's own `metadata`. The fields here are " +
    "those of `smart-routing`, the default skill. `Skills` gives those of the others.",
});

export const ResultMetadata = JsonObject.meta({
  id: "ResultMetadata",
  description: "What the skill reports, such as route and cost. It comes when the task ends or " +
    "asks for input. The fields here are those of `smart-routing`. `Skills` gives the others'.",
});
