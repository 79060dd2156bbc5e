import { z } from "zod";

/** Gives `host` or `host:port`, spelled as in a parsed URL. */
const AllowedHost = z.string().trim().transform((entry, context): string => {
  const given = entry.replace(/^https?:\/\//i, "").replace(/\/$/, "");
  const host = z.ipv6().safeParse(given).success ? `[${given}]` : given;
  const url = /[/?#@*]/.test(host) ? null : URL.parse(`http://${host}`);
  if (url) return url.hostname.replace(/\.$/, "") + (/:\d+$/.exec(host)?.[0] ?? "");
  context.addIssue("expected a host name or address, with an optional port");
  return z.NEVER;
});

export const pushSections = {
  push: z.strictObject({
    allowedHosts: z.array(AllowedHost).default([]).describe(
      "Hosts that may receive webhooks although they are not public, as `host` or `host:port`.",
    ),
    attempts: z.int().min(1).max(100).default(10).describe(
      "Tries for one notification. The pause between them doubles from 1 s up to 5 minutes.",
    ),
    timeoutMs: z.int().positive().default(15_000).describe("How long a receiver has to answer."),
  }).prefault({}).describe("Push notifications."),
};
