import { z } from "zod";

const Origin = z.string().trim().toLowerCase()
  .regex(
    /^(\*|https?:\/\/[^\s/?#@*]+\/?)$/,
    "Expected an origin such as https://app.example.com, with no path, or *",
  )
  .overwrite((origin) => URL.parse(origin)?.origin ?? origin);

const Network = z.string().trim().pipe(
  z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], "Expected an IP address or a CIDR range"),
);

export const accessSections = {
  access: z.strictObject({
    corsOrigins: z.array(Origin).default([]).describe(
      "Web origins whose pages may call the API. `*` admits any page that sends a key.",
    ),
    trustedProxies: z.array(Network).default([])
      .describe("Addresses or ranges whose `X-Forwarded-For`, `-Host` and `-Proto` are believed."),
    sessionHours: z.number().positive().max(8_760).default(168)
      .describe("How long a login lasts."),
  }).prefault({}).describe("Browsers and proxies in front of the server."),
};
