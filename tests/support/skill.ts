import { z } from "zod";
import { defineSkill } from "../../src/mod.ts";

/** A skill that takes any input. `more` adds or replaces fields. */
export function testSkill(id, run, more = {}) {
  const card = { id, name: id, description: "A test's.", tags: ["test"], examples: [] };
  return defineSkill({ ...card, input: z.looseObject({}), output: z.object({}), run, ...more });
}
