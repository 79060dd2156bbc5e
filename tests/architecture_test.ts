import { assertEquals, assertGreater } from "@std/assert";
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";

/** Lowest first. A part may import only from earlier ones. */
const LAYERS = [
  "sdk",
  "schemas",
  "core",
  "chat",
  "store",
  "providers",
  "config",
  "accounting",
  "routing",
  "explain",
  "capabilities",
  "skills",
  "tasks",
  "a2a",
  "fronts",
  "access",
  "conductor",
  "monitoring",
  "http",
  "dashboard",
  "src",
  "demo",
  "cli",
  "tools",
];

const root = fileURLToPath(new URL("..", import.meta.url));
const imports = new Map(
  globSync("{src,schemas,sdk}/**/*.{ts,tsx}", { cwd: root }).map((found) => {
    const file = found.replaceAll("\\", "/");
    const matches = readFileSync(root + file, "utf8").matchAll(
      /(?:from |import\()"(\.[^"]+\.tsx?)"/g,
    );
    return [file, [...matches].map(([, target]) => posix.join(posix.dirname(file), target))];
  }),
);
const edges = [...imports].flatMap(([from, targets]) => targets.map((to) => ({ from, to })));

const partOf = (file) => /^src\/(\w+)\//.exec(file)?.[1] ?? file.split("/")[0];
const crossings = edges.filter(({ from, to }) => partOf(from) !== partOf(to));

Deno.test("imports go one way", () => {
  assertGreater(crossings.length, 100);
  const rank = (file) => LAYERS.indexOf(partOf(file));
  assertEquals([...imports.keys()].filter((file) => rank(file) === -1), []);
  assertEquals(crossings.filter(({ from, to }) => rank(to) > rank(from)), []);
});

Deno.test("a part is entered only through its mod.ts", () => {
  // The generators write files that live inside other parts.
  const entering = crossings.filter(({ from, to }) =>
    partOf(from) !== "tools" && /^src\/\w+\//.test(to)
  );
  assertEquals(entering.filter(({ to }) => to !== `src/${partOf(to)}/mod.ts`), []);
});

Deno.test("no file imports itself, however indirectly", () => {
  const cleared = new Set();
  const cycles = [];
  const visit = (file, path) => {
    if (path.includes(file)) {
      return cycles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    }
    if (cleared.has(file)) return;
    for (const target of imports.get(file) ?? []) visit(target, [...path, file]);
    cleared.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  assertEquals(cycles, []);
});
