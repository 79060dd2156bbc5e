import { z } from "zod";
import { IdempotencyKey } from "../rpc/fields.ts";
import { OmniIncomingMessage } from "../rpc/omniroute.ts";
import { defineRoute, errorReply, jsonBody, jsonReply } from "./contract.ts";

const Optional = z.string().trim().nullish();

export const DelegationMetadata = z.looseObject({
  conductor: z.object({
    repo: z.object({
      url: z.string().trim().min(1).describe("The git repository to work on."),
      base_ref: Optional.describe("The default is `main`."),
    }, { error: "expected an object with the repository's url" }).describe("Where the code is."),
    mode: Optional.describe("The default is `solo`."),
    cli: Optional.describe("A runner's CLI profile."),
    model: Optional.describe("The model that the runner should use."),
  }, { error: "expected an object with repo.url" }).describe("What the fleet needs for the job."),
}).meta({ id: "DelegationMetadata", description: "The repository, and how to work on it." });

export const DelegationRequest = z.object({
  skill: Optional
    .describe(
      "`conductor` (the default), or `conductor-cli-<profile>`, whose profile overrides `cli`.",
    ),
  messages: z.array(OmniIncomingMessage).min(1).describe("The last user message is the prompt."),
  metadata: DelegationMetadata,
}).meta({
  id: "DelegationRequest",
  example: {
    messages: [{ role: "user", content: "Fix the failing test." }],
    metadata: { conductor: { repo: { url: "https://example.com/team/app.git" } } },
  },
});

export const Delegated = z.object({
  conductor_task_id: z.string().describe("The hub's id."),
  task_id: z.uuid().describe("The id of the task that mirrors it. Either id reads that task."),
  state: z.literal("submitted").describe("The job has not started yet."),
}).meta({ id: "Delegated" });

export type Delegated = z.infer<typeof Delegated>;

export const delegateRoute = defineRoute({
  method: "post",
  path: "/api/a2a/tasks",
  "x-access": "delegate",
  operationId: "delegateTask",
  tags: ["Conductor"],
  summary: "Hand a coding job to the Conductor fleet",
  description: "Needs `CONDUCTOR_HUB_URL`. When the hub refuses the job, its status is passed on.",
  request: {
    headers: z.object({ "Idempotency-Key": IdempotencyKey.optional() }),
    body: jsonBody(DelegationRequest, "The job."),
  },
  responses: {
    201: jsonReply(Delegated, "The hub took the job."),
    400: errorReply("The body is faulty, or the skill is not the fleet's."),
    502: errorReply("The hub refused this server's token."),
    503: errorReply("A2A is off, or the hub is unset, unreachable or makes no sense."),
    default: errorReply("The hub refused the job with this status."),
  },
});
