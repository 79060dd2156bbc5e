// `deno task` downloads every package in deno.json's `imports` and in deno.lock, used or not.
import { assertEquals, assertLess } from "@std/assert";
import { globSync, readFileSync, statSync } from "node:fs";
import project from "../../deno.json" with { type: "json" };
import { deno, ROOT } from "../sdk/run.ts";

const lock = JSON.parse(readFileSync(`${ROOT}/deno.lock`, "utf8"));
const graph = JSON.parse(await deno(["info", "--json", "--frozen", "main.ts"]));
const used = new Set(graph.modules.flatMap(({ npmPackage }) => npmPackage ?? []));
for (const id of used) graph.npmPackages[id].dependencies.forEach((other) => used.add(other));

Deno.test("starting the server downloads only what the server imports", () => {
  const listed = Object.values(project.imports).filter((target) => target.startsWith("npm:"));
  const isUsed = (target) =>
    used.has(`${target.slice(4).replace(/(?<=.)@.*/, "")}@${lock.specifiers[target]}`);
  assertEquals(
    listed.filter((target) => !isUsed(target)),
    [],
    "A package that only tests use goes under `scopes` in deno.json",
  );
  assertEquals(
    Object.keys(lock.npm).filter((id) => !used.has(id)),
    [],
    "Delete deno.lock, and run `deno cache main.ts`",
  );
});

Deno.test("the server's packages unpack to less than 45 MB", () => {
  const files = [...used].flatMap((id) => globSync(`${graph.npmPackages[id].localPath}/**`));
  const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
  assertLess(5e6, bytes);
  assertLess(bytes, 45e6);
});
