// What the OmniConductor hub sends. A detail in an unexpected form is dropped, not the message.
import { z } from "zod";

const detail = z.string().optional().catch(undefined);

export const HubId = z.string().min(1).max(500).regex(/^[^\0]+$/);

export const HubCreated = z.object({ id: HubId });

export const HubRunners = z.array(z.object({
  online: z.boolean().optional().catch(undefined),
  capabilities: z.object({
    clis: z.array(z.object({
      profile: detail,
      models: z.array(z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]))
        .catch([]),
    })).catch([]),
  }).catch({ clis: [] }),
}));

const Manifest = z.object({
  summary: detail,
  branch: detail,
  error: detail,
  tests: z.unknown().optional(),
  // A runner that pushes no branch leaves its work here. Events do not carry it.
  result: z.object({ patch: detail, patch_truncated: z.boolean().optional().catch(undefined) })
    .optional().catch(undefined),
}).optional().catch(undefined);

export const HubTask = z.object({
  status: z.string(),
  mode: detail,
  assigned_runner: detail,
  manifest: Manifest,
});

export const HubEventData = z.object({
  payload: z.object({
    task_id: HubId,
    mode: detail,
    from: detail,
    runner_id: detail,
    manifest: Manifest,
  }),
});

export type HubManifest = z.infer<typeof Manifest>;
export type HubRunners = z.infer<typeof HubRunners>;
export type HubTask = z.infer<typeof HubTask>;
