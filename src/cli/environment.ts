import { DEFAULT_DATA_DIR, describeError, type Environment, SetupError } from "../core/mod.ts";
import { PARSERS } from "./flags.ts";

export function portFrom({ PORT }: Environment): number | undefined {
  try {
    return PORT === undefined ? undefined : PARSERS.port(PORT);
  } catch (error) {
    throw new SetupError(`PORT is "${PORT}". ${describeError(error)}`);
  }
}

export function dataDirFrom(flags: { dataDir?: string | undefined }, env: Environment): string {
  return flags.dataDir ?? env.DATA_DIR ?? DEFAULT_DATA_DIR;
}

/** The demo keeps its simulated spend apart from the real store. */
export function demoDirIn(dataDir: string): string {
  return `${dataDir}/demo`;
}
