import { z } from "zod";
import { defineRoute, errorReply } from "./contract.ts";

const text = { schema: z.string() };
const unchanged = { description: "The copy named in `If-None-Match` is current." };

export const getDashboardRoute = defineRoute({
  method: "get",
  path: "/",
  "x-access": "public",
  operationId: "getDashboard",
  tags: ["Dashboard"],
  summary: "Open the dashboard",
  description: "The page holds no data. It reads this API, under the same access policy as any " +
    "other caller.",
  responses: { 200: { description: "The page.", content: { "text/html": text } }, 304: unchanged },
});

export const getDashboardFileRoute = defineRoute({
  method: "get",
  path: "/dashboard/{file}",
  "x-access": "public",
  operationId: "getDashboardFile",
  tags: ["Dashboard"],
  summary: "Get one of the dashboard's files",
  description: "Its scripts, styles and icon. It loads nothing from any other host.",
  request: {
    params: z.object({
      file: z.string().meta({ description: "The file's name.", example: "icon.svg" }),
    }),
  },
  responses: {
    200: {
      description: "The file.",
      content: { "text/javascript": text, "text/css": text, "image/svg+xml": text },
    },
    304: unchanged,
    404: errorReply("The dashboard has no such file."),
  },
});
