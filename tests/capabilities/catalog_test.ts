import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { parse } from "yaml";
import { ListCapabilitiesOutput } from "../../schemas/skills/list_capabilities.ts";
import { COMMANDS } from "../../src/capabilities/mod.ts";
import { startRouted } from "../support/routed.ts";

const KEY = "operator-key-for-the-catalog";

Deno.test("list-capabilities", async (t) => {
  await using server = await startRouted({}, { env: { OMNIROUTE_API_KEY: KEY } });
  const { artifacts, metadata } = (await server.send("List", undefined, "list-capabilities")).body
    .result;
  const { skills, totalSkills } = ListCapabilitiesOutput.parse(metadata);
  const all = (field) => skills.flatMap((skill) => skill[field]).sort();
  const fileOf = async (id) => (await server.get(`/skills/${id}/SKILL.md`)).body;

  await t.step("its table has a row for each entry", () => {
    const [head, , ...rows] = artifacts[0].content.split("\n").filter((line) => line[0] === "|");
    assertEquals(head, "| ID | Name | Category | Area | Endpoints/Commands | Raw URL |");
    assertEquals([rows.length, new Set(all("id")).size], [totalSkills, totalSkills]);
    skills.forEach(({ id, name, category, area, rawUrl }, index) => {
      assert(id.startsWith(category === "api" ? "omni-" : `${category}-`), id);
      assert(rows[index].startsWith(`| ${id} | ${name} | ${category} | ${area} | `), id);
      assert(rows[index].endsWith(` | ${rawUrl} |`), id);
    });
  });

  await t.step("it holds every route, command and config section", async () => {
    const { paths } = (await server.get("/openapi.json")).body;
    const routes = Object.entries(paths)
      .flatMap(([path, item]) => Object.keys(item).map((verb) => `${verb.toUpperCase()} ${path}`));
    assertEquals([...new Set(all("endpoints"))], routes.sort());
    assertEquals(all("commands"), Object.keys(COMMANDS).map((c) => `omniroute-a2a ${c}`).sort());
    const { $schema: _, ...sections } = (await server.get("/schemas/config.json")).body.properties;
    const covered = new Set(all("settings").map((path) => path.split(/[.[]/)[0]));
    assertEquals([...covered].sort(), Object.keys(sections).sort());
    assertEquals((await server.as().get("/skills")).body, metadata);
  });

  await t.step("each raw URL gives anyone a file in the Agent Skills format", async () => {
    for (const { id, rawUrl, endpoints, commands, settings } of skills) {
      const response = await fetch(rawUrl);
      const text = await response.text();
      assertMatch(response.headers.get("content-type"), /^text\/markdown/);
      const { name, description } = parse(/^---\n([^]+?)\n---\n/.exec(text)[1]);
      assertEquals([name, new URL(rawUrl).pathname.split("/").at(-2)], [id, id]);
      assertMatch(name, /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/);
      assertMatch(description, /^\S.{0,1023}$/);
      for (const item of [...endpoints, ...commands, ...settings]) assertStringIncludes(text, item);
      assert(!/undefined|\[object /.test(text), id);
    }
    assertEquals((await server.get("/skills/constructor/SKILL.md")).status, 404);
  });

  await t.step("the calls in a file work as they are written", async () => {
    const follow = async (id, heading) => {
      const text = await fileOf(id);
      const [, url, body] = /curl -X POST '(.+?)'.* -d '(.+)'/.exec(text.split(heading)[1]);
      return (await server.post(url.slice(server.url.length), body)).body;
    };
    const sent = await follow("omni-a2a", "### message/send (OmniRoute");
    assertEquals(sent.result.artifacts[0].content, "Hello");
    assertMatch((await follow("omni-access", "## Create an API key")).key, /^sk-/);
    assertMatch(await fileOf("omni-a2a"), /- `budget` \(number or null\): The most/);
    assertMatch(await fileOf("config-tasks"), /- `tasks\.ttlMinutes` \(number, default `5`\)/);
  });
});
