import type { Caller } from "./caller.ts";
import { type Clock, isoTime } from "./clock.ts";
import type { Secrets } from "./secrets.ts";

const LEVELS = ["debug", "info", "warn", "error"] as const;

export type LogLevel = (typeof LEVELS)[number];
export type LogFields = Record<string, string | number | boolean | null | undefined>;

/** Structured logs. Never pass prompt or answer text. */
export type Log = Record<LogLevel, (message: string, fields?: LogFields) => void>;

export interface LogOptions {
  clock: Clock;
  secrets: Secrets;
  /** The least severe level to write. */
  level: () => LogLevel;
  /** Takes one line of JSON. */
  write: (line: string) => void;
}

/** Logs a change to a key, a provider or a setting, with who made it. */
export function logChange(log: Log, author: Caller, message: string, fields?: LogFields): void {
  log.info(message, { ...fields, by: author.owner || "local", byName: author.name });
}

export function createLog({ clock, secrets, level: threshold, write }: LogOptions): Log {
  const at = (level: LogLevel) => (message: string, fields?: LogFields): void => {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(threshold())) return;
    const time = isoTime(clock.now());
    write(secrets.scrub(JSON.stringify({ time, level, message, ...fields })));
  };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
