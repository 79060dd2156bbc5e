import type { Environment } from "../core/mod.ts";
import { requestHeaders, tokens, word } from "./protocols/mod.ts";
import { Transport } from "./transport.ts";
import type { ListedModel, Provider } from "./types.ts";

interface Row {
  id?: unknown;
  name?: unknown;
  context_length?: unknown;
  context_window?: unknown;
  max_model_len?: unknown;
  max_input_tokens?: unknown;
  inputTokenLimit?: unknown;
  meta?: { n_ctx?: unknown };
}

const NOT_FOR_CHAT = new RegExp(
  [
    "embed|rerank|minilm|\\bbge\\b|moderation",
    "whisper|transcribe|realtime|\\b(tts|audio)\\b",
    "dall-e|stable-diffusion|\\b(image|imagen|sora|veo|flux)\\b",
    // These only complete text.
    "davinci|babbage|turbo-instruct",
  ].join("|"),
  "i",
);

/** Asks a server for its chat models. Rejects when it does not give a list. */
export async function listModels(
  provider: Provider,
  signal: AbortSignal,
  env?: Environment,
): Promise<ListedModel[]> {
  const url = new URL(provider.baseUrl);
  url.pathname = url.pathname.replace(/\/?$/, "/models");
  const headers = requestHeaders(provider, provider.connections[0]?.apiKey);
  const transport = new Transport(env);
  const response = await transport.fetch(url, { method: "GET", headers, signal })
    .finally(() => transport.close());
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const list: { data?: Row[]; models?: Row[] } = await response.json();
  return (list.data ?? list.models ?? []).flatMap((row) => {
    const id = word(row.id) ?? word(row.name)?.replace(/^models\//, "");
    const window = row.meta?.n_ctx ?? row.max_model_len ?? row.context_length ??
      row.context_window ?? row.max_input_tokens ?? row.inputTokenLimit;
    return id && !NOT_FOR_CHAT.test(id) ? [{ id, contextWindow: tokens(window) || null }] : [];
  });
}
