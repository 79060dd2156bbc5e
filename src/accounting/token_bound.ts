// How many tokens a text can be, whichever tokenizer reads it. A token for each byte is certain,
// but four times too much for prose. Tokenizers save only on what is common in their training
// text, so this discounts only that: the inside of a word, and runs of white space.
import { once } from "../core/mod.ts";
import { countChars, estimateTokens } from "./token_estimate.ts";

/** Weights are in sixteenths of a token. */
const WHOLE = 16;
const INSIDE_WORD = 5;
const INSIDE_CAPITALS = 11;
const REPEATED = 8;
const INDENT = 4;
/** Letters that run on for longer than this are no word, however well they read. */
const LONGEST_WORD = 12;
const PAST_A_WORD = 11;

const VOWELS = "aeiouy";
/** Two consonants in a row are a sign of random letters, unless they are one of these. */
const COMMON_PAIRS = ("bl br ch ck cl cr ct dr ds ff fl fr gh gr ht ld ll ls mb mm mp nc nd ng " +
  "nn ns nt ph pl pp pr pt rd rm rn rr rs rt sc sh sp ss st th tr ts tt wh xt").split(" ");

/**
 * Letters that every tokenizer has merges for. Any other takes a token for each byte, as the rarer
 * Chinese characters do.
 */
const SCRIPTS: readonly (readonly [first: number, last: number, weight: number])[] = [
  [0x0391, 0x03c9, 28], // Greek
  [0x0410, 0x044f, 18], // Cyrillic
  [0x05d0, 0x05ea, 24], // Hebrew
  [0x0627, 0x064a, 24], // Arabic
  [0x3041, 0x30ff, 28], // Japanese syllables
];

const ASCII = 128;

function weighPair(before: string, char: string): number {
  if (char === " ") return before === " " ? INDENT : /[\s\d]/.test(before) ? WHOLE : 0;
  // A space joins the word after it, but not a number or a sign.
  if (!/[a-z]/i.test(char)) {
    if (before === " ") return /\d/.test(char) ? 2 * WHOLE : WHOLE + INDENT;
    return before === char && /[-=*#.\s]/.test(char) ? REPEATED : WHOLE;
  }
  const pair = before + char;
  if (!/^([A-Za-z][a-z]|[A-Z]{2})$/.test(pair)) return WHOLE;
  const letters = pair.toLowerCase();
  const common = [...letters].some((letter) => VOWELS.includes(letter)) ||
    COMMON_PAIRS.includes(letters);
  if (!common) return WHOLE;
  return pair === pair.toUpperCase() ? INSIDE_CAPITALS : INSIDE_WORD;
}

const pairWeights = once(() =>
  Uint8Array.from(
    { length: ASCII * ASCII },
    (_, index) => weighPair(String.fromCharCode(index >> 7), String.fromCharCode(index % ASCII)),
  )
);

function weighBeyondAscii(code: number): number {
  for (const script of SCRIPTS) if (code >= script[0] && code <= script[1]) return script[2];
  // Each half of a surrogate pair stands for two bytes.
  return (code < 0x800 || (code >= 0xd800 && code <= 0xdfff) ? 2 : 3) * WHOLE;
}

/** Reads every character, since a dense stretch can lie anywhere. */
export function boundTokens(text: string): number {
  const weights = pairWeights();
  let total = 0;
  let before = 0;
  let run = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    run = code > 0x40 && code < ASCII ? run + 1 : 0;
    if (code < ASCII) {
      const weight = weights[before * ASCII + code] ?? WHOLE;
      total += run > LONGEST_WORD && weight < PAST_A_WORD ? PAST_A_WORD : weight;
    } else total += weighBeyondAscii(code) + (before === 0x20 ? REPEATED : 0);
    before = code < ASCII ? code : 0;
  }
  return Math.ceil(total / WHOLE);
}

/** Makes an estimate from text err high. */
export const MARGIN = 1.25;

/** No text comes to fewer tokens, in the estimate below, than one for this many characters. */
const MOST_CHARS_PER_TOKEN = 8;

/**
 * A high count of what a model wrote. The usual estimate is far too low for dense text. Text that is
 * plainly `enough` tokens is not read, which for an endless reply would hold up every request.
 */
export function estimateOutput(texts: readonly string[], enough = Infinity): number {
  if (countChars(texts) >= MOST_CHARS_PER_TOKEN * enough) return enough;
  const bound = texts.reduce((sum, text) => sum + boundTokens(text), 0);
  return MARGIN * Math.max(estimateTokens(texts, "close"), bound / 2);
}
