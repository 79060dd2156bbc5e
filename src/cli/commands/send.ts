import { type Schemas, TaskError } from "../../../sdk/mod.ts";
import { type AnyClient, withAgent } from "../connection.ts";
import { Exit } from "../exit.ts";
import type { Flags } from "../flags.ts";
import { counted, usd } from "../format.ts";
import { readPipe } from "../input.ts";
import { note, show, write } from "../terminal.ts";

const CUT_ANSWER = "The answer above is not whole. With --whole, another provider can take over.";

type Request = Exclude<Parameters<AnyClient["send"]>[0], string>;

interface SendResult {
  task: Schemas["OmniTaskRef"];
  metadata: TaskError["metadata"];
  /** Why the task did not complete. */
  error?: string;
}

export async function send(flags: Flags<"send">, ...words: string[]): Promise<void> {
  const request = buildRequest(flags, await readPrompt(flags, words));
  // Hanging up cancels a task of this dialect, even before its id is known.
  const hangUp = new AbortController();
  Deno.addSignalListener("SIGINT", () => hangUp.abort());
  const { task, metadata, error } = await withAgent(flags, async (client) => {
    try {
      return flags.json || flags.whole
        ? await printWhole(client, request, flags, hangUp.signal)
        : await printStream(client, request, hangUp.signal);
    } catch (error) {
      throw hangUp.signal.aborted ? new Exit("interrupted", "Cancelled.") : error;
    }
  });
  if (!flags.json) { for (const line of receipt(metadata)) note(line); }
  if (task.state !== "completed") {
    throw new Exit("failed", `Task ${task.id} ${task.state}: ${error}`);
  }
}

async function readPrompt({ skill }: Flags<"send">, words: string[]): Promise<string> {
  const typed = words.filter((word) => word !== "-").join(" ");
  const piped = await readPipe({ needed: words.includes("-") || !(typed || skill) });
  const prompt = [typed, piped].filter((text) => text.trim() !== "").join("\n\n");
  // The reporting skills need no question.
  if (prompt || skill) return prompt;
  throw new Exit("usage", "There is no prompt. Give it as an argument, or pipe it in.");
}

function buildRequest(flags: Flags<"send">, prompt: string): Request {
  const { skill, system, model, combo, budget, maxTokens } = flags;
  const named = Object.entries({ model, combo, budget, max_tokens: maxTokens })
    .filter(([, value]) => value !== undefined);
  return {
    skill,
    messages: [...system ? [{ role: "system", content: system }] : [], { content: prompt }],
    metadata: { ...flags.metadata, ...Object.fromEntries(named) },
  };
}

async function printWhole(
  client: AnyClient,
  request: Request,
  flags: Flags<"send">,
  signal: AbortSignal,
): Promise<SendResult> {
  try {
    const result = await client.send(request, { signal });
    await show(flags, result, () => [result.text.replace(/\n$/, "")]);
    return result;
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    const ending = { task: error.task, metadata: error.metadata, error: error.message };
    if (flags.json) await show(flags, ending, () => []);
    return ending;
  }
}

async function printStream(
  client: AnyClient,
  request: Request,
  signal: AbortSignal,
): Promise<SendResult> {
  let last: Schemas["OmniStreamEvent"] | undefined;
  let printed = "";
  try {
    for await (last of client.stream(request, { signal })) {
      if (last.chunk?.type !== "text" || last.chunk.content === "") continue;
      await write(printed = last.chunk.content);
    }
  } finally {
    if (printed && !printed.endsWith("\n")) await write("\n");
  }
  if (!last) throw new Exit("failed", "The server sent no answer.");
  const { task, metadata = {} } = last;
  const advice = printed && task.state === "failed" ? `\n${CUT_ANSWER}` : "";
  return { task, metadata, error: `${metadata.error}${advice}` };
}

/** Who answered and what it cost, for a task that called a provider. */
function receipt(metadata: SendResult["metadata"]): string[] {
  const { provider, response_model, cost_envelope: cost, usage, resilience_trace = [] } = metadata;
  if (!cost || resilience_trace.length === 0) return [];
  const facts = [
    provider && `${provider}/${response_model}`,
    usage && counted(usage.total_tokens, "token"),
    `cost ${usd(cost.actual)}${
      cost.actual !== null && cost.actual_is_estimate ? " (estimated)" : ""
    }`,
  ];
  return [
    ...resilience_trace.filter(({ event }) => event === "fallback_needed")
      .map(({ provider, model, reason }) => `Passed over ${provider}/${model}: ${reason}`),
    ...metadata.truncated ? ["The answer stopped at the output cap."] : [],
    `[${facts.filter(Boolean).join(", ")}]`,
  ];
}
