import type { Schemas } from "../client.ts";
import { useSession } from "../session.ts";
import { ONCE, useQuery } from "./use_query.ts";

/** Every value in an `enum` or `const` of a property called `field`, at any depth of a schema. */
function collectChoices<Choice>(schema: unknown, field: string, inField = false): Choice[] {
  if (typeof schema !== "object" || schema === null) return [];
  return Object.entries(schema).flatMap(([name, value]) =>
    inField && (name === "enum" || name === "const")
      ? [value].flat()
      : collectChoices(value, field, inField || name === field)
  );
}

interface Choices {
  strategy: Schemas["ComboStatus"]["strategy"];
  protocol: Schemas["ListedProvider"]["protocol"];
}

/** What the server's config schema allows for a field, so that no list is repeated here. */
export function useSchemaChoices<Field extends keyof Choices>(
  field: Field,
  chosen: Choices[Field],
): Choices[Field][] {
  const { api } = useSession();
  const { data } = useQuery(ONCE, [], () => api.getSchema({ path: { file: "config.json" } }));
  return [...new Set([...collectChoices<Choices[Field]>(data, field), chosen])];
}
