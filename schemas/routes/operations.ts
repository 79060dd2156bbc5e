import { z } from "zod";
import { defineRoute, errorReply, jsonReply } from "./contract.ts";

const Ok = z.object({ status: z.literal("ok").describe("The check passed.") }).meta({ id: "Ok" });

export const livenessRoute = defineRoute({
  method: "get",
  path: "/healthz",
  "x-access": "public",
  operationId: "checkLiveness",
  tags: ["Operations"],
  summary: "Check that the process is alive",
  description: "Looks at nothing else, so a store outage does not get the process restarted.",
  responses: { 200: jsonReply(Ok, "It is alive.") },
});

export const readinessRoute = defineRoute({
  method: "get",
  path: "/readyz",
  "x-access": "public",
  operationId: "checkReadiness",
  tags: ["Operations"],
  summary: "Check that the node can take work",
  description: "For a load balancer. It does not depend on the A2A switch or on any provider.",
  responses: {
    200: jsonReply(Ok, "It is ready."),
    503: errorReply("The store cannot be written, or the node is shutting down."),
  },
});

export const metricsRoute = defineRoute({
  method: "get",
  path: "/metrics",
  "x-access": "manage",
  operationId: "readMetrics",
  tags: ["Operations"],
  summary: "Read this node's metrics",
  description: "Counts since the process started, in the Prometheus text format.",
  responses: {
    200: { description: "The metrics.", content: { "text/plain": { schema: z.string() } } },
  },
});

export const reloadRoute = defineRoute({
  method: "post",
  path: "/api/config/reload",
  "x-access": "manage",
  operationId: "reloadConfig",
  tags: ["Operations"],
  summary: "Read the config file and .env again",
  description: "The same as SIGHUP, for this node. Tasks that are running keep the old config.",
  responses: {
    200: jsonReply(
      z.object({
        providers: z.array(z.string()).describe("The ids of the providers now in force."),
        combos: z.array(z.string()).describe("The names of the combos now in force."),
        file: z.string().nullable().describe("The config file that was read, if there is one."),
        needsRestart: z.array(z.string())
          .describe("Variables that have changed, and are read only at start-up."),
      })
        .meta({ id: "ReloadedConfig" }),
      "The new config is in force.",
    ),
    400: errorReply("The new config is faulty or empty, and the old one stays."),
  },
});
