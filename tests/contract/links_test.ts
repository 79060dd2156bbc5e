import { assertEquals, assertGreater } from "@std/assert";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../sdk/run.ts";

const anchorsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/^#+ (.+)$/gm)]
    .map(([, title]) => title.toLowerCase().replaceAll(/[^\w -]/g, "").replaceAll(" ", "-"));

Deno.test("every link between the docs leads to a file and a heading", () => {
  const links = globSync("{.,docs,sdk}/*.md", { cwd: ROOT }).flatMap((page) =>
    [...readFileSync(ROOT + page, "utf8").matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)]
      .map(([, path, anchor]) => ({ page, path, anchor }))
  );
  assertGreater(links.length, 50);
  const broken = links.filter(({ page, path, anchor }) => {
    const file = path === "" ? ROOT + page : join(ROOT, dirname(page), path);
    return !existsSync(file) || (anchor !== "" && !anchorsOf(file).includes(anchor));
  });
  assertEquals(broken, []);
});

Deno.test("the README lists every page", () => {
  const readme = readFileSync(`${ROOT}README.md`, "utf8");
  const unlisted = globSync("docs/*.md", { cwd: ROOT })
    .filter((page) => !new RegExp(`^\\| \\[[^\\]]+\\]\\(${page}\\)`, "m").test(readme));
  assertEquals(unlisted, []);
});
