import { execFileSync } from "node:child_process";
import { z } from "zod";
import { PACKAGE_PROTOCOLS } from "../providers/catalog/feed.ts";
import { ALIASES, PRESETS } from "../providers/catalog/presets.ts";
import type { LongTailRow } from "../providers/catalog/snapshot_format.ts";

export const LONG_TAIL_SOURCE = "@mastra/core@1.85.0";

const Registry = z.object({
  providers: z.record(
    z.string(),
    z.object({
      name: z.string(),
      url: z.string().optional(),
      apiKeyEnvVar: z.union([z.string(), z.array(z.string())]),
      npm: z.string().default("@ai-sdk/openai-compatible"),
    }),
  ),
});

/** The source reaches these through SDKs of their own. Each also speaks Chat Completions here. */
const COMPATIBLE_ADDRESSES: LongTailRow[] = [
  ["cohere", "Cohere", "https://api.cohere.ai/compatibility/v1", "COHERE_API_KEY"],
  ["deepinfra", "Deep Infra", "https://api.deepinfra.com/v1/openai", "DEEPINFRA_API_KEY"],
  ["perplexity", "Perplexity", "https://api.perplexity.ai", "PERPLEXITY_API_KEY"],
  ["venice", "Venice AI", "https://api.venice.ai/api/v1", "VENICE_API_KEY"],
];

/** Takes the one file from the package's tarball, so that none of its code is installed or run. */
async function readRegistry(): Promise<z.output<typeof Registry>> {
  const cwd = await Deno.makeTempDir();
  const run = (command: string, ...args: string[]): string =>
    execFileSync(command, args, { cwd, encoding: "utf8", maxBuffer: Infinity }).trim();
  try {
    const tarball = run("npm", "pack", "--silent", LONG_TAIL_SOURCE);
    return Registry.parse(
      JSON.parse(run("tar", "xzOf", tarball, "package/dist/provider-registry.json")),
    );
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}

/** Every hosted provider in the source that takes one key, speaks our protocols and is not built in. */
export async function readLongTail(): Promise<LongTailRow[]> {
  const { providers } = await readRegistry();
  const taken = [Object.keys(PRESETS), ...Object.values(ALIASES)].flat();
  const rows = Object.entries(providers).flatMap(([id, provider]): LongTailRow[] => {
    const { name, url = "", apiKeyEnvVar: variable, npm } = provider;
    const baseUrl = url.replace(/^\$/, "https://$$").replace(/\/$/, "");
    const protocol = PACKAGE_PROTOCOLS.get(npm);
    const usable = protocol && baseUrl.startsWith("https://") && typeof variable === "string";
    if (!usable || taken.includes(id)) return [];
    const row = [id, name, baseUrl, variable] as const;
    return [protocol === "openai" ? [...row] : [...row, protocol]];
  });
  return [...rows, ...COMPATIBLE_ADDRESSES].toSorted(([a], [b]) => a < b ? -1 : 1);
}
