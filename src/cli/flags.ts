import { InvalidArgumentError } from "commander";
import type { COMMANDS } from "../capabilities/mod.ts";

function text(typed: string): string {
  if (typed.trim() === "") throw new InvalidArgumentError("It must not be blank.");
  return typed.trim();
}

function wholeNumber(typed: string): number {
  return /^\d+$/.test(typed.trim()) ? Number(typed) : NaN;
}

/** How the value of each type of option is read. */
export const PARSERS = {
  text,
  list: (typed: string, earlier: string[] = []): string[] => [
    ...earlier,
    ...typed.split(",").map(text),
  ],
  port(typed: string): number {
    if (wholeNumber(typed) <= 65_535) return Number(typed);
    throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
  },
  count(typed: string): number {
    if (wholeNumber(typed) >= 1) return Number(typed);
    throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  },
  usd(typed: string): number {
    const digits = /^\$?((?:\d+\.?\d*|\.\d+)(?:e-\d+)?)$/i.exec(typed.trim())?.[1];
    if (digits) return Number(digits);
    throw new InvalidArgumentError("It must be an amount in US dollars, such as 0.05.");
  },
  json(typed: string): Record<string, unknown> {
    const refusal = 'It must be a JSON object, such as {"temperature": 0}.';
    if (!typed.trim().startsWith("{")) throw new InvalidArgumentError(refusal);
    try {
      return JSON.parse(typed);
    } catch {
      throw new InvalidArgumentError(refusal);
    }
  },
};

export type CommandName = keyof typeof COMMANDS;

type ValueOf<Option> = Option extends { type: infer Type extends keyof typeof PARSERS }
  ? ReturnType<(typeof PARSERS)[Type]>
  : boolean;

type Options<Name extends CommandName> = (typeof COMMANDS)[Name]["options"];

/** A command's options, as parsed. */
export type Flags<Name extends CommandName> = {
  [Option in keyof Options<Name>]?: ValueOf<Options<Name>[Option]>;
};

/** The options of every command that calls a server. */
export type ClientFlags = Flags<"health">;
