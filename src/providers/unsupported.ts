import type { Prompt } from "./prompt.ts";
import type { Model, Provider } from "./types.ts";

/** Why this model cannot honour the prompt's options, if it cannot. */
export function findUnsupported(
  provider: Provider,
  model: Model,
  { tools, native }: Prompt,
): string | undefined {
  if (tools?.length && model.tools === false) return "it cannot use tools";
  if (native?.untranslatable && native.protocol !== (model.protocol ?? provider.protocol)) {
    return `its protocol has no ${native.untranslatable}`;
  }
}
