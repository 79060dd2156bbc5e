import { assertEquals } from "@std/assert";
import { until } from "../support/until.ts";
import { insert, openWithNotes } from "./open.ts";

/** Has `watch` see each background flush, and delay it for as long as it likes. */
function watchFlushes(watch) {
  const { prototype } = Deno.FsFile;
  const { syncData } = prototype;
  prototype.syncData = async function () {
    await watch(this.statSync().ino);
    await syncData.call(this);
  };
  return { [Symbol.dispose]: () => prototype.syncData = syncData };
}

Deno.test("the log is copied and flushed in the background, while commits go on", async () => {
  const dataDir = await Deno.makeTempDir();
  const file = `${dataDir}/omniroute.db`;
  await using store = await openWithNotes({ dataDir });
  const flushes = [];
  using _ = watchFlushes(async (inode) => {
    const name = inode === Deno.statSync(file).ino ? "file" : "log";
    const copied = Deno.readTextFileSync(file).includes("first-marker");
    flushes.push(`${name} ${copied ? "after" : "before"} the copy`);
    if (flushes.length === 3) await store.db.write([insert(2, "second-marker")]);
  });
  await store.db.write([insert(1, "first-marker")]);

  // Written during the flush of the file, so only the closing checkpoint can have copied it.
  await until(() => Deno.readTextFileSync(file).includes("second-marker"));
  assertEquals(flushes.slice(0, 4), [
    "log before the copy",
    "log before the copy",
    "file after the copy",
    "log after the copy",
  ]);
});
