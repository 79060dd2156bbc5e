import type { Prompt } from "../../providers/mod.ts";
import type { Conversation } from "./conversation.ts";

/** Sizes within a factor of four are alike, and so are all small ones. */
function sizeClass(tokens: number): number {
  return Math.ceil(Math.log2(Math.max(tokens / 4_096, 1)) / 2);
}

/** Names the caller and the features of a request that a provider might refuse. */
export function describeKind(owner: string, prompt: Prompt, conversation: Conversation): string {
  const { temperature, topP, seed, stop, tools, toolChoice, providerOptions, native } = prompt;
  return JSON.stringify([
    owner,
    [temperature, topP, seed, stop, tools, providerOptions].map((given) => given !== undefined),
    typeof toolChoice === "object" || toolChoice,
    prompt.responseFormat?.type,
    prompt.reasoningEffort,
    prompt.messages.some(({ role }) => role === "system"),
    native?.protocol,
    conversation.needs,
    sizeClass(prompt.maxOutputTokens ?? 0),
    sizeClass(conversation.tokens),
  ]);
}
