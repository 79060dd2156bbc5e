import { z } from "zod";
import { AgentCard, V1AgentCard } from "../card.ts";
import { type Contract, defineRoute, jsonReply } from "./contract.ts";

function cardRoute(path: string, operationId: string, summary: string): Contract {
  return defineRoute({
    method: "get",
    path,
    "x-access": "public",
    operationId,
    tags: ["A2A"],
    summary,
    description: "With `A2A-Version: 1.0`, a pure 1.0 card. Otherwise the 0.3 card, with the " +
      "interfaces that a 1.0 client looks for. Served also while A2A is off.",
    request: {
      headers: z.object({
        "A2A-Version": z.string().optional()
          .meta({ description: "The protocol version that the client speaks.", example: "1.0" }),
      }),
    },
    responses: {
      200: jsonReply(z.union([AgentCard, V1AgentCard]), "The card. It may be cached for an hour."),
      304: { description: "The card still has the `ETag` in `If-None-Match`." },
    },
  });
}

export const agentCardRoute = cardRoute(
  "/.well-known/agent-card.json",
  "getAgentCard",
  "Read the agent card",
);

export const omnirouteCardRoute = cardRoute(
  "/.well-known/agent.json",
  "getOmnirouteAgentCard",
  "Read the agent card at OmniRoute's URL",
);
