import { z } from "zod";
import { AgentSkill, V03AgentCard } from "../card.ts";
import type { OmniState } from "../rpc/omniroute.ts";
import { defineRoute, jsonReply, Timestamp } from "./contract.ts";

export const AgentStatus = z.object({
  status: z.enum(["ok", "disabled"]).describe("`disabled` while A2A is switched off."),
  online: z.boolean().describe("Whether the agent takes calls."),
  enabled: z.boolean().describe("Whether A2A is switched on."),
  tasks: z.object({
    counts: z.object(
      {
        submitted: z.int().describe("Tasks that have not started."),
        working: z.int().describe("Tasks that are running or waiting for input."),
        completed: z.int().describe("Tasks that gave their result."),
        failed: z.int().describe("Tasks that failed or were refused."),
        cancelled: z.int().describe("Tasks that were cancelled."),
      } satisfies Record<OmniState, z.ZodInt>,
    ).describe("The stored tasks, by state."),
    total: z.int().describe("All stored tasks."),
    activeStreams: z.int().describe("Streams open on the node that answers."),
    lastTaskAt: Timestamp.nullable().describe("When a task last changed its state."),
  }).describe("Counts of tasks and streams."),
  agent: V03AgentCard.pick({ name: true, description: true, version: true, url: true })
    .nullable().describe("Null while A2A is off."),
  capabilities: V03AgentCard.shape.capabilities.nullable()
    .describe("As on the agent card. Null while A2A is off."),
  skills: z.array(AgentSkill).describe("Empty while A2A is off."),
}).meta({ id: "AgentStatus" });

export type AgentStatus = z.infer<typeof AgentStatus>;

export const statusRoute = defineRoute({
  method: "get",
  path: "/api/a2a/status",
  "x-access": "public",
  operationId: "getStatus",
  tags: ["A2A"],
  summary: "See whether A2A is on, and how busy",
  description: "Task counts by state, open streams, and what the agent card offers.",
  responses: { 200: jsonReply(AgentStatus, "The status.") },
});
