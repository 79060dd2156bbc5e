import { type Message, type Metadata, textOf, textPart } from "../core/mod.ts";
import type { SkillResult } from "./skill.ts";

/** A question's words are looked for only this far into a message. */
const QUESTION_CHARS = 2_000;

export type Cell = string | number | boolean | null;

/** The result of a reporting skill: Markdown for people, then the same facts for programs. */
export function report<Facts extends Metadata>(
  name: string,
  blocks: readonly string[],
  facts: Facts,
): SkillResult<Facts> {
  const markdown = [`# ${name}`, ...blocks].filter((block) => block !== "").join("\n\n");
  const text = { ...textPart(`${markdown}\n`), mediaType: "text/markdown" };
  return { artifacts: [{ name, parts: [text, { kind: "data", data: facts }] }], metadata: facts };
}

/** A Markdown table, or nothing when there are no rows. `null` shows as "unknown". */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  if (rows.length === 0) return "";
  return [headings, headings.map(() => "---"), ...rows.map((row) => row.map(cellText))]
    .map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${plain(line)}`).join("\n");
}

/** Keeps text from being read as Markdown. */
export function plain(text: string): string {
  return text.replaceAll(/[\\|`*<>[\]]/g, "\\$&").replaceAll(/\s+/g, " ");
}

/** The words of a message, in lower case. Ids such as `my-llm.v2` stay whole. */
export function splitWords({ parts }: Message): string[] {
  const question = textOf(parts).slice(0, QUESTION_CHARS).toLowerCase();
  return question.match(/[\p{L}\p{N}]+(?:[._-]+[\p{L}\p{N}]+)*/gu) ?? [];
}

function cellText(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return plain(String(cell ?? "unknown"));
}
