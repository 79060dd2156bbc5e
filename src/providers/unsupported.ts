import type { Part } from "../core/mod.ts";
import type { Prompt } from "./prompt.ts";
import { ADAPTERS } from "./protocols/mod.ts";
import { findProtocol, findQuirks } from "./quirks.ts";
import type { Model, Provider } from "./types.ts";

// We look for every stop sequence in every piece of an answer.
const MOST_STOPS = 64;
const LONGEST_STOP = 1000;

function isUrl(part: Part): boolean {
  return part.kind === "url" || (part.kind === "tool-result" && part.content.some(isUrl));
}

/**
 * Gives a function that says why a model cannot honour the prompt, if it cannot. Sampling settings,
 * a seed and a reasoning effort only steer a model among answers that it could give anyway, and
 * rule none out.
 */
export function createSupportCheck(
  { messages, tools, toolChoice, stop = [], native }: Prompt,
): (provider: Provider, model: Model) => string | undefined {
  const hasUrls = messages.some(({ parts }) => parts.some(isUrl));
  const stopsFit = stop.length <= MOST_STOPS && stop.every(({ length }) => length <= LONGEST_STOP);
  return (provider, model) => {
    if (tools?.length && model.tools === false) return "it cannot use tools";
    if (native?.untranslatable && native.protocol !== findProtocol(provider, model)) {
      return `its protocol has no ${native.untranslatable}`;
    }
    if (!stopsFit) {
      return `it takes up to ${MOST_STOPS} stop sequences of up to ${LONGEST_STOP} characters`;
    }
    if (toolChoice === "required" && findQuirks(provider, model).requiredToolChoice === false) {
      return "it cannot be required to call a tool";
    }
    if (hasUrls && findQuirks(provider, model).fileUrls === false) {
      return "it cannot read a file from a URL";
    }
  };
}

/** Whether the prompt has a setting that some models lack. 1 is the usual default for sampling. */
export function isSteered({ temperature = 1, topP = 1, seed, reasoningEffort }: Prompt): boolean {
  return temperature !== 1 || topP !== 1 || seed !== undefined || reasoningEffort !== undefined;
}

/** How many of the prompt's settings this model is known to lack. */
export function countLeftOut(provider: Provider, model: Model, prompt: Prompt): number {
  const { temperature = 1, topP = 1, seed, reasoningEffort = "none" } = prompt;
  const quirks = findQuirks(provider, model);
  const hasSeed = ADAPTERS[findProtocol(provider, model)].hasSeed && quirks.seed !== false;
  return Number((temperature !== 1 || topP !== 1) && quirks.sampling === false) +
    Number(seed !== undefined && !hasSeed) +
    Number(reasoningEffort !== "none" && quirks.efforts?.length === 0);
}
