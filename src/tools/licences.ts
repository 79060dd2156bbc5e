import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { NpmPackage } from "./npm_packages.ts";

const LICENCE_FILE = /licen[cs]e|notice|copying/i;

const Manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string(),
  repository: z.union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)])
    .optional(),
});

async function readNotice({ localPath: folder }: NpmPackage): Promise<string> {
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

/** The licences and notices of the libraries in a bundle, as one text. */
export async function collectLicences(packages: NpmPackage[]): Promise<string> {
  const notices = await Promise.all(packages.map(readNotice));
  const heading =
    "This program holds code from the libraries below, each under its own licence.\n" +
    "Its provider catalog holds data from @earendil-works/pi-ai (MIT), and from\n" +
    "@mastra/core (Apache-2.0, Kepler Software, Inc.), which has it from models.dev (MIT).";
  return `${[heading, ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}
