import { z } from "zod";
import { defineRoute, errorReply } from "./contract.ts";

const text = { schema: z.string() };
const fileContent = { "text/javascript": text, "text/css": text, "image/svg+xml": text };
const noSuchFile = errorReply("The dashboard has no such file.");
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
  request: {
    query: z.object({
      file: z.string().optional().describe(
        "One of the dashboard's files, in place of the page. The page loads one script this way, " +
          "to mend a sub-path that was opened without its trailing slash.",
      ),
    }),
  },
  responses: {
    200: { description: "The page, or the file.", content: { "text/html": text, ...fileContent } },
    304: unchanged,
    404: noSuchFile,
  },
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
    200: { description: "The file.", content: fileContent },
    304: unchanged,
    404: noSuchFile,
  },
});
