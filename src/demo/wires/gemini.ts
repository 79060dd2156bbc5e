import type { Metadata } from "../../core/mod.ts";
import { type Answer, asText, countPrompt, frame, type Wire } from "./wire.ts";

interface Body {
  tools?: { functionDeclarations: { name: string; parametersJsonSchema?: Metadata }[] }[];
  contents?: { parts: { functionResponse?: { response: Metadata } }[] }[];
}

const FINISHES: Record<string, string> = { stop: "STOP", length: "MAX_TOKENS", filter: "SAFETY" };

function encodeThoughts({ reasoning }: Answer): object[] {
  return reasoning ? [{ text: reasoning, thought: true }] : [];
}

function encodeChunk(parts: object[]): string {
  return frame({ candidates: [{ content: { role: "model", parts } }] });
}

export const gemini: Wire = {
  whole(answer) {
    const { model, chunks, usage, finish, signature: thoughtSignature, toolCalls = [] } = answer;
    const calls = toolCalls.map(({ name, arguments: written }, index) => ({
      functionCall: { name, args: JSON.parse(written) },
      thoughtSignature: index === 0 ? thoughtSignature : undefined,
    }));
    const text = chunks.join("");
    const said = calls.length === 0 ? [{ text, thoughtSignature }] : text ? [{ text }] : [];
    return {
      candidates: [{
        content: { role: "model", parts: [...encodeThoughts(answer), ...said, ...calls] },
        finishReason: FINISHES[finish] ?? finish,
      }],
      modelVersion: model,
      usageMetadata: usage
        ? {
          promptTokenCount: countPrompt(usage),
          cachedContentTokenCount: usage.cacheRead,
          candidatesTokenCount: usage.output - usage.reasoning,
          thoughtsTokenCount: usage.reasoning,
        }
        : undefined,
    };
  },

  frames: (answer) => ({
    opening: encodeThoughts(answer).map((part) => encodeChunk([part])),
    text: answer.chunks.map((text) => encodeChunk([{ text }])),
    closing: [frame(gemini.whole({ ...answer, chunks: [], reasoning: undefined }))],
  }),

  error: (code, message) => ({ error: { code, message } }),

  readToolUse: ({ tools = [], contents = [] }: Body) => ({
    tools: tools.flatMap(({ functionDeclarations }) => functionDeclarations)
      .map(({ name, parametersJsonSchema }) => ({ name, parameters: parametersJsonSchema })),
    results: (contents.at(-1)?.parts ?? []).flatMap(({ functionResponse: result }) =>
      result ? asText(result.response.output ?? result.response) : []
    ),
  }),
};
