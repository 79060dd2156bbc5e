import { LIBRARIES } from "../dashboard/libraries.ts";

const ROOT = new URL("../../", import.meta.url);
const HEADER =
  "// Generated from src/dashboard/app and sdk by `deno task generate`. Do not edit.\n";

export const DASHBOARD_BUNDLE: URL = new URL("src/dashboard/generated/app.js", ROOT);

/** The dashboard's sources and the SDK as one script, with no third party's code in it. */
export async function bundleDashboard(): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    cwd: ROOT,
    args: [
      "bundle",
      "--platform=browser",
      "--minify",
      "--no-lock",
      ...LIBRARIES.keys().map((name) => `--external=${name}`),
      "src/dashboard/app/main.tsx",
    ],
  }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`The dashboard does not bundle:\n${decoder.decode(stderr)}`);
  return HEADER + decoder.decode(stdout);
}

export async function buildDashboard(): Promise<void> {
  await Deno.writeTextFile(DASHBOARD_BUNDLE, await bundleDashboard());
}

if (import.meta.main) await buildDashboard();
