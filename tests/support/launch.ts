// Runs `deno test`, with @std/assert from JSR where that can be had and from an adapter elsewhere.
import project from "../../deno.json" with { type: "json" };

const root = new URL("../../", import.meta.url);
const packages = { ...project.imports, ...project.scopes["./tests/"] };

function deno(args, options = {}) {
  return new Deno.Command(Deno.execPath(), { args, cwd: root, ...options }).spawn().status;
}

async function jsrIsAvailable() {
  if (Deno.env.get("NO_JSR") === "1") return false;
  const quiet = { stdout: "null", stderr: "null", signal: AbortSignal.timeout(20_000) };
  return (await deno(["cache", "--no-lock", project.imports["@std/assert"]], quiet)).success;
}

/** Unlike deno.json, a plain import map needs an entry of its own for a package's sub-paths. */
function importMap(assertions) {
  const imports = {};
  for (const [name, target] of Object.entries(packages)) {
    imports[name] = target.startsWith(".") ? new URL(target, root).href : target;
    if (target.startsWith("npm:")) imports[`${name}/`] = `npm:/${target.slice(4)}/`;
  }
  return JSON.stringify({ imports: { ...imports, "@std/assert": assertions } });
}

const fromJsr = await jsrIsAvailable();
console.log(`@std/assert: ${fromJsr ? "from JSR" : "the adapter over node:assert"}`);

const scratch = await Deno.makeTempDir({ prefix: "omniroute-tests-" });
// A copy of the lock file, so that the tests' packages stay out of the server's download.
await Deno.copyFile(new URL("deno.lock", root), `${scratch}/deno.lock`);
const flags = ["-A", "--no-check", "--parallel", `--lock=${scratch}/deno.lock`];
if (!fromJsr) {
  await Deno.writeTextFile(
    `${scratch}/map.json`,
    importMap(import.meta.resolve("./assert_adapter.ts")),
  );
  flags.push(`--import-map=${scratch}/map.json`);
}
const { code } = await deno(["test", ...flags, ...Deno.args], { env: { TMPDIR: scratch } });
await Deno.remove(scratch, { recursive: true });
Deno.exit(code);
