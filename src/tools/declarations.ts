// Deno's own `--declaration` fails on a module that imports a file as text, so tsc writes them.
import { glob, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import project from "../../deno.json" with { type: "json" };
import { PROGRAM } from "../capabilities/mod.ts";
import type { NpmPackage } from "./npm_packages.ts";
import { ROOT, run } from "./run.ts";

const TSC = "npm:typescript@5.9.3/tsc";

/** Writes the library's types to `outDir`, with `src/mod.d.ts` as their entry. */
export async function writeDeclarations(outDir: string, packages: NpmPackage[]): Promise<void> {
  const config = `${outDir}.json`;
  const compilerOptions = {
    ...project.compilerOptions,
    declaration: true,
    emitDeclarationOnly: true,
    // `deno check` does that, and knows Deno's globals.
    noCheck: true,
    target: "esnext",
    module: "preserve",
    types: [],
    paths: Object.fromEntries(packages.map(({ name, localPath }) => [name, [localPath]])),
    rootDir: ROOT,
    outDir,
  };
  const files = [join(ROOT, project.exports)];
  await writeFile(config, JSON.stringify({ files, compilerOptions }));
  await run(Deno.execPath(), ["run", "-A", "--quiet", "--no-config", TSC, "--project", config]);
  await rm(config);
  for await (const name of glob("**/*.d.ts", { cwd: outDir })) {
    const file = join(outDir, name);
    const text = (await readFile(file, "utf8"))
      .replaceAll(/("\.\.?\/[\w./-]+)\.ts"/g, '$1.js"')
      .replaceAll(`"${project.name}"`, `"${PROGRAM}"`);
    await writeFile(file, text);
  }
}
