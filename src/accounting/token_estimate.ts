import { Buffer } from "node:buffer";
import { estimateTokenCount } from "tokenx";

/** `quick` will do for a forecast. On uneven text it can be off by half, so a fit needs `close`. */
export type Care = "quick" | "close";

const SAMPLE_CHARS: Record<Care, number> = { quick: 64, close: 128 };
const FEWEST_SAMPLES = 2;
const MOST_SAMPLES: Record<Care, number> = { quick: 8, close: 32 };
// tokenx counts a run of spaces as nothing, which no tokenizer does.
const MOST_CHARS_PER_TOKEN = 16;

/** Estimates some texts as one. It reads a few thousand characters at most, and copies none. */
export function estimateTokens(texts: readonly string[], care: Care): number {
  const chars = countChars(texts);
  const length = SAMPLE_CHARS[care];
  const wanted = care === "close" ? chars / (2 * length) : Math.sqrt(chars / 1_024);
  const count = Math.min(Math.max(Math.ceil(wanted), FEWEST_SAMPLES), MOST_SAMPLES[care]);
  const sampled = chars > count * length;
  const samples = sampled ? takeSamples(texts, count, length, chars / count) : [texts.join("")];
  const tokens = samples.reduce((sum, sample) => sum + estimateTokenCount(sample), 0);
  // Scripts differ far less in tokens a byte than in tokens a character, but bytes take a pass.
  const measure = care === "close" ? countBytes : countChars;
  const scale = sampled ? measure(texts) / measure(samples) : 1;
  return Math.ceil(Math.max(tokens * scale, chars / MOST_CHARS_PER_TOKEN));
}

export function countChars(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + text.length, 0);
}

export function countBytes(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
}

/** One sample from the middle of each stride. A sample stays within one text. */
function takeSamples(
  texts: readonly string[],
  count: number,
  length: number,
  stride: number,
): string[] {
  const samples: string[] = [];
  let offset = stride / 2;
  for (const text of texts) {
    for (; offset < text.length && samples.length < count; offset += stride) {
      const start = Math.max(0, Math.floor(offset - length / 2));
      samples.push(text.slice(start, start + length));
    }
    offset -= text.length;
  }
  return samples;
}
