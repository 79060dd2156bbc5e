import type { Capability } from "../../schemas/skills/list_capabilities.ts";

const ID_PREFIXES = { api: "omni", cli: "cli", config: "config" };

type Row = Omit<Capability, "rawUrl">;

export interface Entry {
  row: Row;
  skillFile(baseUrl: string): string;
}

type Facts =
  & Pick<Row, "name" | "description" | "category">
  & Partial<Pick<Row, "endpoints" | "commands" | "settings">>
  & { topic: string };

/** The format allows a skill's name only lower-case letters, digits and single inner hyphens. */
function slug(text: string): string {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
}

/** `body` gives the Markdown blocks that follow the title. */
export function defineEntry(
  { topic, ...facts }: Facts,
  body: (baseUrl: string) => string[],
): Entry {
  const area = slug(topic);
  const id = `${ID_PREFIXES[facts.category]}-${area}`;
  // A JSON string is also a YAML one, whatever it holds.
  const frontMatter = `---\nname: ${id}\ndescription: ${JSON.stringify(facts.description)}\n---`;
  return {
    row: { id, area, endpoints: [], commands: [], settings: [], ...facts },
    skillFile: (baseUrl) =>
      `${[frontMatter, `# ${facts.name}`, ...body(baseUrl)].filter(Boolean).join("\n\n")}\n`,
  };
}

export function shell(lines: readonly string[]): string {
  return ["```sh", ...lines, "```"].join("\n");
}

/** A titled list, or nothing when it has no items. */
export function list(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `${title}:\n\n${items.map((item) => `- ${item}`).join("\n")}`;
}
