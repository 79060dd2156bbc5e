import type { ListCapabilitiesOutput } from "../../schemas/skills/list_capabilities.ts";
import type { ApiDocument } from "./api_entries.ts";
import type { Entry } from "./entry.ts";

/** The Agent Skills catalog. `baseUrl` is where the caller reaches the server. */
export interface Capabilities {
  list(baseUrl: string): Promise<ListCapabilitiesOutput>;
  /** An entry's SKILL.md, or `undefined` when there is no such entry. */
  skillFile(id: string, baseUrl: string): Promise<string | undefined>;
}

/** Nothing is loaded or derived, nor `document` called, until the catalog is first asked for. */
export function createCapabilities(document: () => ApiDocument): Capabilities {
  let derived: Promise<Entry[]> | undefined;
  const entries = (): Promise<Entry[]> =>
    derived ??= Promise.all([
      import("./api_entries.ts").then(({ apiEntries }) => apiEntries(document())),
      import("./cli_entries.ts").then(({ cliEntries }) => cliEntries()),
      import("./config_entries.ts").then(({ configEntries }) => configEntries()),
    ]).then((categories) => categories.flat());

  return {
    async list(baseUrl) {
      const skills = (await entries())
        .map(({ row }) => ({ ...row, rawUrl: `${baseUrl}/skills/${row.id}/SKILL.md` }));
      return { totalSkills: skills.length, skills };
    },
    async skillFile(id, baseUrl) {
      return (await entries()).find(({ row }) => row.id === id)?.skillFile(baseUrl);
    },
  };
}
