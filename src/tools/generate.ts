// Writes everything that is derived from the Zod schemas, as a real server publishes it.
import { rm } from "node:fs/promises";
import type { SchemaList } from "../../schemas/routes/docs.ts";
import { rpcRoute } from "../../schemas/routes/rpc.ts";
import { DEFAULT_HOST, DEFAULT_PORT } from "../core/mod.ts";
import { createServer } from "../server.ts";
import { buildDashboard } from "./dashboard.ts";

const ROOT = new URL("../../", import.meta.url);
const NOTICE =
  "// Written by `deno task generate` from the server's OpenAPI document. Do not edit.\n";

/** Run as a program, since an import would put it in deno.lock, which `deno task` downloads whole. */
const TYPE_GENERATOR = "npm:openapi-typescript@7.13.0";

interface Operation {
  operationId: string;
  summary: string;
  responses: Record<number, { content?: Record<string, unknown> }>;
}

interface OpenApiDocument {
  paths: Record<string, Record<string, Operation>>;
}

/** Everything in these folders is generated. */
export const GENERATED_FOLDERS = ["schemas/generated", "sdk/generated"];

async function published<Body>(url: string): Promise<Body> {
  const response = await fetch(url);
  if (response.ok) return await response.json();
  throw new Error(`${url} gave ${response.status}: ${await response.text()}`);
}

function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

async function apiTypes(document: OpenApiDocument): Promise<string> {
  const generator = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--quiet", "--no-config", TYPE_GENERATOR, "--default-non-nullable=false"],
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const [{ success, stdout }] = await Promise.all([
    generator.output(),
    new Blob([JSON.stringify(document)]).stream().pipeTo(generator.stdin),
  ]);
  if (!success) throw new Error(`${TYPE_GENERATOR} failed`);
  const types = new TextDecoder().decode(stdout);
  return `${NOTICE}// deno-fmt-ignore-file\n\n${types.slice(types.indexOf("export "))}`;
}

function routeRow(path: string, method: string, operation: Operation): string {
  const { operationId, summary, responses } = operation;
  const content = responses[200]?.content;
  const streams = content?.["text/event-stream"] && !content["application/json"];
  return `  /** ${summary}: \`${method.toUpperCase()} ${path}\` */\n` +
    `  ${operationId}: ["${method}", "${path}"${streams ? ", true" : ""}],\n`;
}

/** What the SDK needs at run time to call an operation by its name. */
function routeTable({ paths }: OpenApiDocument): string {
  const rows = Object.entries(paths).filter(([path]) => path !== rpcRoute.path)
    .flatMap(([path, item]) => Object.entries(item).map((entry) => routeRow(path, ...entry)));
  return `${NOTICE}// deno-fmt-ignore-file\n
/** Each REST operation's method and path, and whether its reply is always a stream. */
export const ROUTES = {\n${rows.join("")}} as const;\n`;
}

/** The content of each generated file, by its path from the project's root. */
export async function generatedFiles(serverUrl: string): Promise<Map<string, string>> {
  const url = `http://${DEFAULT_HOST}:${DEFAULT_PORT}`;
  const document = {
    ...await published<OpenApiDocument>(`${serverUrl}/openapi.json`),
    servers: [{ url, description: "The default address", variables: {} }],
  };
  const files = new Map([
    ["schemas/generated/openapi.json", jsonFile(document)],
    ["sdk/generated/api.ts", await apiTypes(document)],
    ["sdk/generated/routes.ts", routeTable(document)],
  ]);
  const { schemas } = await published<SchemaList>(`${serverUrl}/schemas`);
  for (const { file, url } of schemas) {
    files.set(`schemas/generated/${file}`, jsonFile(await published(url)));
  }
  return files;
}

async function generate(): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const dataDir = await Deno.makeTempDir();
  cleanUp.defer(() => Deno.remove(dataDir, { recursive: true }));
  const server = cleanUp.use(await createServer({ port: 0, dataDir, config: {} }));
  const files = await generatedFiles(server.url);
  for (const folder of GENERATED_FOLDERS) {
    await rm(new URL(folder, ROOT), { recursive: true, force: true });
    await Deno.mkdir(new URL(folder, ROOT));
  }
  for (const [path, text] of files) await Deno.writeTextFile(new URL(path, ROOT), text);
  // Last, since the bundle holds the SDK.
  await buildDashboard();
  console.log(`Wrote ${GENERATED_FOLDERS.join(", ")} and the dashboard's bundle.`);
}

if (import.meta.main) await generate();
