import { Buffer } from "node:buffer";
import { estimateTokenCount } from "tokenx";

/** `quick` will do for a forecast. On uneven text it can be off by half, so a fit needs `close`. */
export type Care = "quick" | "close";

const SAMPLE_CHARS = 128;
const FEWEST_SAMPLES = 2;
const MOST_SAMPLES = 32;
// tokenx counts a run of spaces as nothing, which no tokenizer does.
const MOST_CHARS_PER_TOKEN = 16;

/** Reads at most a few thousand characters, however long the text is. */
export function estimateTokens(text: string, care: Care): number {
  const wanted = care === "close"
    ? text.length / (2 * SAMPLE_CHARS)
    : Math.sqrt(text.length / 1_024);
  const samples = Math.min(Math.max(Math.ceil(wanted), FEWEST_SAMPLES), MOST_SAMPLES);
  const counted = text.length <= samples * SAMPLE_CHARS
    ? estimateTokenCount(text)
    : tokensPerByte(text, samples) * Buffer.byteLength(text);
  return Math.ceil(Math.max(counted, text.length / MOST_CHARS_PER_TOKEN));
}

/** By the byte, since scripts differ far less in that than in tokens a character. */
function tokensPerByte(text: string, samples: number): number {
  const stride = text.length / samples;
  let tokens = 0;
  let bytes = 0;
  for (let index = 0; index < samples; index++) {
    const start = Math.floor((index + 0.5) * stride - SAMPLE_CHARS / 2);
    const sample = text.slice(start, start + SAMPLE_CHARS);
    tokens += estimateTokenCount(sample);
    bytes += Buffer.byteLength(sample);
  }
  return tokens / bytes;
}
