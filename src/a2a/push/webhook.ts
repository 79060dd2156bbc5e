import { z } from "zod";

/** Where to post a task's changes, whichever version registered it. */
export const Webhook = z.object({
  /** The version that registered it, and so the shape of what it receives. */
  version: z.enum(["0.3", "1.0"]),
  id: z.string(),
  url: z.string(),
  token: z.string().optional(),
  authentication: z.object({ schemes: z.array(z.string()), credentials: z.string().optional() })
    .optional(),
});

export type Webhook = z.infer<typeof Webhook>;
