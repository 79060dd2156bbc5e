import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

const LICENCE_FILE = /licen[cs]e|notice|copying/i;

/** What `deno info --json` prints. `npmPackages` also has those that the entry never reaches. */
const ModuleGraph = z.object({
  modules: z.array(z.object({ npmPackage: z.string().optional() })),
  npmPackages: z.record(
    z.string(),
    z.object({ dependencies: z.array(z.string()), localPath: z.string() }),
  ),
});

const Manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string(),
  repository: z.union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)])
    .optional(),
});

/** The folder of each npm package that `entry` imports, however indirectly. */
async function packagesOf(entry: string, cwd: string): Promise<string[]> {
  const args = ["info", "--json", entry];
  const info = await new Deno.Command(Deno.execPath(), { args, cwd, stderr: "inherit" }).output();
  if (!info.success) throw new Error(`deno info exited with ${info.code}`);
  const { modules, npmPackages } = ModuleGraph.parse(await new Response(info.stdout).json());
  const ids = new Set(modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const id of ids) npmPackages[id]?.dependencies.forEach((other) => ids.add(other));
  return [...ids].sort().flatMap((id) => npmPackages[id]?.localPath ?? []);
}

async function noticeOf(folder: string): Promise<string> {
  const read = (file: string): Promise<string> => readFile(join(folder, file), "utf8");
  const { name, version, license, repository = "" } = Manifest.parse(
    JSON.parse(await read("package.json")),
  );
  const files = (await readdir(folder)).filter((file) => LICENCE_FILE.test(file)).sort();
  const texts = files.length > 0
    ? await Promise.all(files.map(read))
    : ["The package names its licence but holds no copy of it."];
  return [`${name} ${version} (${license})\n${repository}`, ...texts]
    .map((text) => text.trim()).join("\n\n");
}

/** The licences and notices of the libraries in a bundle of `entry`, as one text. */
export async function thirdPartyLicences(entry: string, cwd: string): Promise<string> {
  const notices = await Promise.all((await packagesOf(entry, cwd)).map(noticeOf));
  const heading =
    "This program holds code from the libraries below, each under its own licence.\n" +
    "Its provider catalog holds data from @earendil-works/pi-ai (MIT), and from\n" +
    "@mastra/core (Apache-2.0, Kepler Software, Inc.), which has it from models.dev (MIT).";
  return `${[heading, ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}
