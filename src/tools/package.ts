// Builds the npm tarball, or with --install installs the command for the Deno that runs this.
// Both are one bundle, which needs neither the checkout nor a download when it runs. The tarball
// is also a library for Deno.
import {
  appendFile,
  copyFile,
  glob,
  mkdir,
  readFile,
  rename,
  rm,
  writeFile,
} from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import project from "../../deno.json" with { type: "json" };
import { PROGRAM } from "../capabilities/mod.ts";
import { writeDeclarations } from "./declarations.ts";
import { collectLicences } from "./licences.ts";
import { listNpmPackages } from "./npm_packages.ts";
import { ROOT, run } from "./run.ts";

/** What the `start` task runs with. A deno.json in the user's folder is not ours to load. */
const DENO_FLAGS = [
  ...project.tasks.start.split(" ").filter((word) => word.startsWith("--")),
  ...project.unstable.map((feature) => `--unstable-${feature}`),
  "--no-config",
];

const packages = await listNpmPackages("main.ts");

/** The bundler leaves a lazily imported CommonJS package only `default`. Deno gives its names too. */
async function restoreNamedExports(file: string): Promise<void> {
  const load = /^export default (require_\w+\(\));$/m.exec(await readFile(file, "utf8"))?.[1];
  if (!load) return;
  const { default: exported } = await import(pathToFileURL(file).href);
  const lines = Object.keys(exported).filter((name) => name !== "default").map((name, index) =>
    `const $${index} = ${load}["${name}"]; export { $${index} as "${name}" };\n`
  );
  await appendFile(file, `\n${lines.join("")}`);
}

/** Replaces `folder` with the bundle, unless bundling fails. Each `import()` stays a lazy file. */
async function bundle(folder: string, ...entries: string[]): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  const flags = ["--quiet", "--code-splitting", "--outdir", draft];
  await run(Deno.execPath(), ["bundle", ...flags, ...entries]);
  for await (const name of glob("*.js", { cwd: draft })) {
    await restoreNamedExports(join(draft, name));
  }
  await writeFile(join(draft, "THIRD_PARTY_LICENSES.txt"), await collectLicences(packages));
  await rm(folder, { recursive: true, force: true });
  await rename(draft, folder);
}

async function pack(out: string): Promise<void> {
  const folder = join(out, "package");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await bundle(join(folder, "app"), "main.ts", project.exports);
  await writeDeclarations(join(folder, "types"), packages);
  await copyFile(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
  await copyFile(join(ROOT, "docs/cli.md"), join(folder, "README.md"));
  await copyFile(join(ROOT, "src/tools/launcher.mjs"), join(folder, "launcher.mjs"));
  const manifest = {
    name: PROGRAM,
    version: project.version,
    description: "An A2A agent that routes prompts to LLMs.",
    license: project.license,
    type: "module",
    keywords: ["a2a", "agent", "llm", "router", "gateway"],
    exports: { types: "./types/src/mod.d.ts", default: "./app/src/mod.js" },
    bin: { [PROGRAM]: "launcher.mjs" },
    engines: { node: ">=20" },
    // The bundle has its own Zod. The types refer to this one.
    dependencies: {
      deno: Deno.version.deno,
      zod: packages.find(({ name }) => name === "zod")?.version,
    },
    denoFlags: DENO_FLAGS,
  };
  await writeFile(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  const tarball = `${PROGRAM}-${project.version}.tgz`;
  await run("tar", ["-czf", tarball, "package"], out);
  console.log(`Install it with: npm install -g ${join(out, tarball)}`);
}

async function install(root: string): Promise<void> {
  const folder = join(root, "lib", PROGRAM);
  await bundle(folder, "main.ts");
  const flags = ["--global", "--force", "--root", root, "--name", PROGRAM, ...DENO_FLAGS];
  await run(Deno.execPath(), ["install", ...flags, join(folder, "main.js")], root);
}

const { values } = parseArgs({
  args: Deno.args,
  options: {
    install: { type: "boolean" },
    out: { type: "string", default: join(ROOT, "dist") },
    root: {
      type: "string",
      default: Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".deno"),
    },
  },
});
await (values.install ? install(resolve(values.root)) : pack(resolve(values.out)));
