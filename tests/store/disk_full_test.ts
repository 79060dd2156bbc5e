import { assert } from "@std/assert";
import { fileURLToPath } from "node:url";

const SCENARIO = fileURLToPath(new URL("fill_disk.ts", import.meta.url));

/** Runs a command that alone sees a small disk, mounted at `folder`. */
function runWithDisk(folder, ...command) {
  const script = 'mount -t tmpfs -o size=16m none "$0" && exec "$@"';
  const args = ["--map-root-user", "--mount", "sh", "-c", script, folder, ...command];
  return new Deno.Command("unshare", { args }).output();
}

const folder = await Deno.makeTempDir();
const ignore = await Promise.try(() => runWithDisk(folder, "true"))
  .then(({ success }) => !success, () => true);

const WORDS = {
  "long prompts": ["40000", "1"],
  "prompts larger than the reserve": ["300000", "1"],
  "long answers": ["1", "40000"],
  "answers larger than the reserve": ["1", "300000"],
};

for (const [name, words] of Object.entries(WORDS)) {
  Deno.test(`a disk that SQLite fills with ${name} is freed by the sweep`, { ignore }, async () => {
    const run = [Deno.execPath(), "run", "-A", SCENARIO, folder, ...words];
    const { success, stderr } = await runWithDisk(folder, ...run);
    assert(success, new TextDecoder().decode(stderr));
  });
}
