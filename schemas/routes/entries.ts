// Providers and combos as things to list, add, change and delete while the server runs.
import { z } from "zod";
import { ProviderEntry } from "../config/providers.ts";
import { routingSections } from "../config/routing.ts";
import { defineRoute, errorReply, jsonBody, jsonReply } from "./contract.ts";
import { ComboStatus, ProviderStatus } from "./routing.ts";
import * as examples from "./routing_examples.ts";

export const ComboEntry = routingSections.combos.unwrap().valueType;

const Origin = z.object({
  source: z.enum(["file", "environment", "api"])
    .describe("Where it is defined. `api` is the store, and covers the dashboard and the CLI."),
  readOnly: z.boolean().describe("True unless its source is `api`."),
});
export type Origin = z.output<typeof Origin>;

const FROM_FILE = { source: "file", readOnly: true };

const ListedProvider = z.object({ ...ProviderStatus.shape, ...Origin.shape })
  .meta({ id: "ListedProvider", example: { ...examples.provider, ...FROM_FILE } });
const ListedCombo = z.object({ ...ComboStatus.shape, ...Origin.shape })
  .meta({ id: "ListedCombo", example: { ...examples.combo, ...FROM_FILE } });

const EntryFault = z.object({
  name: z.string().describe("The provider's id or the combo's name."),
  problem: z.string().describe("What is wrong, and what to do."),
}).meta({ id: "EntryFault" });
export type EntryFault = z.output<typeof EntryFault>;

const faults = z.array(EntryFault).describe(
  "Stored entries that are out of use, wholly or in part, as after the encryption key is lost.",
);
const problem = z.string().nullable().describe("Why the stored entry is not wholly in use.");

const ProviderBody = ProviderEntry.meta({
  id: "ProviderEntry",
  example: {
    baseUrl: "http://127.0.0.1:8080/v1",
    apiKeys: ["sk-example-key"],
    models: { tiny: { price: { input: 0.1, output: 0.4 } } },
  },
});
const ComboBody = ComboEntry.meta({
  id: "ComboEntry",
  example: { strategy: "priority", targets: ["simulated-premium/sim-sage"] },
});

const ProviderDetails = z.object({
  provider: z.union([ListedProvider, z.null()]).describe("Null while it is out of use."),
  entry: z.union([ProviderBody, z.null()]).describe(
    "What was stored, with a placeholder such as `[secret:3f9a1c2b]` for each secret. Null for " +
      "a read-only provider.",
  ),
  problem,
}).meta({ id: "ProviderDetails" });
export type ProviderDetails = z.output<typeof ProviderDetails>;

const ComboDetails = z.object({
  combo: z.union([ListedCombo, z.null()]).describe("Null while it is out of use."),
  entry: z.union([ComboBody, z.null()]).describe("What was stored. Null for a read-only combo."),
  problem,
}).meta({ id: "ComboDetails" });
export type ComboDetails = z.output<typeof ComboDetails>;

const ProviderTest = z.object({
  ok: z.boolean().describe("Whether the provider answered."),
  model: z.string().nullable().describe("The `provider/model` that was called, if it has any."),
  latencyMs: z.int().describe("How long the call took."),
  cost: z.number().nullable().describe("In USD; null when the price is unknown."),
  error: z.string().nullable().describe("Why it did not answer."),
}).meta({ id: "ProviderTest" });
export type ProviderTest = z.output<typeof ProviderTest>;

const Deleted = z.object({ deleted: z.string().describe("The id or name, as it was stored.") })
  .meta({ id: "DeletedEntry" });

export const EntryName = z.string().trim().min(1).max(256)
  .refine((name) => !/\p{Cc}/u.test(name), "must not hold a control character");

const providerId = (example: string): z.ZodObject<{ id: typeof EntryName }> =>
  z.object({ id: EntryName.meta({ description: "The provider's id.", example }) });
const comboName = z.object({
  name: EntryName.meta({ description: "The combo's name.", example: "my-combo" }),
});

const common = { "x-access": "manage" as const, tags: ["Providers and combos"] };
const FAULTY = errorReply("The entry is faulty. The error names the field.");
const NO_PROVIDER = errorReply("There is no such provider.");
const NO_COMBO = errorReply("There is no such combo.");
const IN_USE = errorReply("It is read-only, or in use. The error names what uses it.");

export const listProviders = defineRoute({
  ...common,
  method: "get",
  path: "/api/providers",
  operationId: "listProviders",
  summary: "List providers",
  description: "Each provider with its source, breaker, cooldowns and lockouts.",
  responses: {
    200: jsonReply(
      z.object({ providers: z.array(ListedProvider).describe("Those in use."), faults }),
      "The providers.",
    ),
  },
});

export const putProvider = defineRoute({
  ...common,
  method: "put",
  path: "/api/providers/{id}",
  operationId: "putProvider",
  summary: "Add or replace a provider",
  description: "Takes an entry of the config file's `providers`, stores it with its secrets " +
    "encrypted, and puts it in force on every node. No `${…}` is expanded. To keep a stored " +
    "secret, send its placeholder, or leave out `apiKeys`. A secret is kept only while the " +
    "address stays the same.",
  request: { params: providerId("my-server"), body: jsonBody(ProviderBody, "The whole entry.") },
  responses: {
    200: jsonReply(ProviderDetails, "The provider, now in force."),
    400: FAULTY,
    409: errorReply(
      "It is read-only, a combo needs a model that it would lose, or there is no encryption key.",
    ),
  },
});

export const getProvider = defineRoute({
  ...common,
  method: "get",
  path: "/api/providers/{id}",
  operationId: "getProvider",
  summary: "Get a provider",
  description: "Its state, and its entry in a form that can be edited and sent back.",
  request: { params: providerId("my-server") },
  responses: { 200: jsonReply(ProviderDetails, "The provider."), 404: NO_PROVIDER },
});

export const testProvider = defineRoute({
  ...common,
  method: "post",
  path: "/api/providers/{id}/test",
  operationId: "testProvider",
  summary: "Test a provider",
  description: "Makes one small call, which is in the ledger under the caller's name. It works " +
    "while A2A is off.",
  request: {
    params: providerId("simulated-premium"),
    body: {
      ...jsonBody(
        z.strictObject({
          model: z.string().trim().min(1).max(256).optional()
            .describe("One of its models. By default, the cheapest that `auto` may choose."),
        }).meta({ example: {} }),
        "Which model to call.",
      ),
      required: false,
    },
  },
  responses: {
    200: jsonReply(ProviderTest, "The result, also when the call failed."),
    400: errorReply("The provider has no such model."),
    404: NO_PROVIDER,
  },
});

export const deleteProvider = defineRoute({
  ...common,
  method: "delete",
  path: "/api/providers/{id}",
  operationId: "deleteProvider",
  summary: "Delete a provider",
  description: "Deletes a stored provider and its secrets. Its spend stays in the reports.",
  request: { params: providerId("my-server") },
  responses: { 200: jsonReply(Deleted, "It is gone."), 404: NO_PROVIDER, 409: IN_USE },
});

export const listCombos = defineRoute({
  ...common,
  method: "get",
  path: "/api/combos",
  operationId: "listCombos",
  summary: "List combos",
  description: "The combos and the `auto` variants, with the state of each target.",
  responses: {
    200: jsonReply(
      z.object({
        combos: z.array(ListedCombo).describe("Those in use."),
        auto: z.array(ComboStatus).describe("The built-in variants of `auto`."),
        faults,
      }),
      "The combos.",
    ),
  },
});

export const putCombo = defineRoute({
  ...common,
  method: "put",
  path: "/api/combos/{name}",
  operationId: "putCombo",
  summary: "Add or replace a combo",
  description: "Takes an entry of the config file's `combos`, stores it, and puts it in force on " +
    "every node. Its targets may be of any provider, whatever the source.",
  request: { params: comboName, body: jsonBody(ComboBody, "The whole entry.") },
  responses: {
    200: jsonReply(ComboDetails, "The combo, now in force."),
    400: FAULTY,
    409: errorReply("It is read-only, or the change would break another combo."),
  },
});

export const getCombo = defineRoute({
  ...common,
  method: "get",
  path: "/api/combos/{name}",
  operationId: "getCombo",
  summary: "Get a combo",
  description:
    "The state of its targets, and its entry in a form that can be edited and sent back.",
  request: { params: comboName },
  responses: { 200: jsonReply(ComboDetails, "The combo."), 404: NO_COMBO },
});

export const deleteCombo = defineRoute({
  ...common,
  method: "delete",
  path: "/api/combos/{name}",
  operationId: "deleteCombo",
  summary: "Delete a combo",
  description: "Deletes a stored combo, unless a key or another combo names it.",
  request: { params: comboName },
  responses: { 200: jsonReply(Deleted, "It is gone."), 404: NO_COMBO, 409: IN_USE },
});
