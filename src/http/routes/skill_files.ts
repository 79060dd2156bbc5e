import { listSkillFilesRoute, skillFileRoute } from "../../../schemas/routes/skill_files.ts";
import type { Capabilities } from "../../capabilities/mod.ts";
import { AgentError } from "../../core/mod.ts";
import type { Api, ApiContext } from "../api.ts";

const HEADERS = {
  "Content-Type": "text/markdown; charset=utf-8",
  "X-Content-Type-Options": "nosniff",
};

export function mountSkillFiles(api: Api, capabilities: Capabilities): void {
  const baseUrl = (c: ApiContext): string => api.gatekeeper.baseUrl(c.req.raw, c.env);

  api.route(listSkillFilesRoute, async (c) => c.json(await capabilities.list(baseUrl(c)), 200));

  api.custom(skillFileRoute, {
    async handle(c): Promise<Response> {
      const id = c.req.param("id") ?? "";
      const text = await capabilities.skillFile(id, baseUrl(c));
      if (text !== undefined) return c.body(text, 200, HEADERS);
      throw new AgentError("not-found", `No skill file ${id}. They are listed at /skills.`);
    },
  });
}
