import { z } from "zod";
import { ROOT } from "./run.ts";

const NpmPackage = z.object({
  name: z.string(),
  version: z.string(),
  dependencies: z.array(z.string()),
  localPath: z.string(),
});
export type NpmPackage = z.output<typeof NpmPackage>;

/** What `deno info --json` prints. `npmPackages` also has those that the entry never reaches. */
const ModuleGraph = z.object({
  modules: z.array(z.object({ npmPackage: z.string().optional() })),
  npmPackages: z.record(z.string(), NpmPackage),
});

/** The npm packages that `entry` imports, however indirectly. */
export async function listNpmPackages(entry: string): Promise<NpmPackage[]> {
  const args = ["info", "--json", entry];
  const info = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stderr: "inherit" })
    .output();
  if (!info.success) throw new Error(`deno info exited with ${info.code}`);
  const { modules, npmPackages } = ModuleGraph.parse(await new Response(info.stdout).json());
  const ids = new Set(modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const id of ids) npmPackages[id]?.dependencies.forEach((other) => ids.add(other));
  return [...ids].sort().flatMap((id) => npmPackages[id] ?? []);
}
