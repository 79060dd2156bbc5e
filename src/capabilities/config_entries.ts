import { z } from "zod";
import { ConfigFile } from "../../schemas/config/mod.ts";
import { PROGRAM } from "./commands.ts";
import { defineEntry, type Entry, list, shell } from "./entry.ts";
import { Fields, type Schema } from "./fields.ts";

/** An entry for each section of the config file. */
export function configEntries(): Entry[] {
  const config = z.toJSONSchema(ConfigFile, { io: "input", unrepresentable: "any" });
  const fields = new Fields(config.$defs as Record<string, Schema> | undefined);
  const sections = Object.entries(config.properties as Record<string, Schema>)
    .filter(([section]) => section !== "$schema");
  return sections.map(([section, schema]) => {
    const { description = "" } = fields.resolve(schema);
    return defineEntry({
      category: "config",
      topic: section,
      name: `The ${section} section`,
      description: `${description} Use it when editing \`${section}\` in the config of ${PROGRAM}.`,
      settings: [...new Set(fields.of(schema, 1, section).map(({ path }) => path))],
    }, (baseUrl) => [
      description,
      "The config is YAML, in `omniroute.yaml` or the file that `--config` or `OMNIROUTE_CONFIG` " +
      "names. Below, a dot is one level of nesting, `[]` an item of a list, and `NAME` a name of " +
      "your choice. In a value, `${VARIABLE}` is read from the environment. The JSON Schema is at " +
      `${baseUrl}/schemas/config.json.`,
      list("Settings", fields.lines(schema, Infinity, section)),
      "After an edit, check the file and have the server read it again:",
      shell([
        `${PROGRAM} config check`,
        `curl -X POST '${baseUrl}/api/config/reload' -H "Authorization: Bearer $OMNIROUTE_CLIENT_KEY"`,
      ]),
    ]);
  });
}
