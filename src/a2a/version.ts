import { AgentError } from "../core/mod.ts";

export type ProtocolVersion = "0.3" | "1.0";

const SERVED = /^v?(0\.3|1\.0|1(?=$))(?:\.\d+)?$/i;

/** Reads an `A2A-Version`, whose patch number does not count. `undefined` for one not served. */
export function servedVersion(stated: string): ProtocolVersion | undefined {
  const [, version] = SERVED.exec(stated.trim()) ?? [];
  if (version === undefined) return undefined;
  return version === "0.3" ? "0.3" : "1.0";
}

export function versionNotServed(stated: string, served: string): AgentError {
  const message = `A2A-Version ${stated.slice(0, 20)} is not supported here. Use ${served}.`;
  return new AgentError("unsupported-version", message);
}
