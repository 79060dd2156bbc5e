// Runs Ajv off the event loop. The server imports this only for its address, which bundling keeps.
import { createContext, Script } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import type { ValidateFunction } from "ajv";

export const WORKER_URL: string = import.meta.url;
export const WORKER_NAME = "omniroute-schema-worker";

const SCHEMAS_KEPT = 100;
/** Of all kept schemas together. Compiled, each takes many times its text. */
const CHARACTERS_KEPT = 2 * 1024 * 1024;
const OLD_DRAFT = /draft-0[467]/;

/** Both are JSON text. With no `answer`, the schema is only compiled. */
export interface SchemaJob {
  schema: string;
  answer?: string | undefined;
}

export interface TimedJob extends SchemaJob {
  limitMs: number;
}

/** Schemas from other languages often hold patterns that JavaScript's Unicode mode refuses. */
function lenientRegExp(pattern: string, flags: string): RegExp {
  const source = pattern.replaceAll("(?P<", "(?<");
  try {
    return new RegExp(source, flags);
  } catch {
    return new RegExp(source);
  }
}
lenientRegExp.code = "lenientRegExp";

async function serve(port: NonNullable<typeof parentPort>): Promise<void> {
  const { default: { Ajv } } = await import("ajv");
  const { default: { Ajv2020 } } = await import("ajv/dist/2020.js");
  const compiled = new Map<string, ValidateFunction>();

  function compile(text: string): ValidateFunction {
    const length = compiled.keys().reduce((sum, kept) => sum + kept.length, text.length);
    if (compiled.size >= SCHEMAS_KEPT || length > CHARACTERS_KEPT) compiled.clear();
    const { $schema, $async: _async, ...schema } = JSON.parse(text);
    const old = OLD_DRAFT.test($schema) || text.includes('"items":[');
    // An instance for each schema, so that one caller's `$id` means nothing to another's.
    return new (old ? Ajv : Ajv2020)({
      strict: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
      inlineRefs: false,
      multipleOfPrecision: 9,
      logger: false,
      code: { regExp: lenientRegExp },
    }).compile(schema);
  }

  function findFault({ schema, answer }: SchemaJob): string {
    try {
      const validate = compiled.getOrInsertComputed(schema, compile);
      if (answer === undefined || validate(JSON.parse(answer))) return "";
      const error = validate.errors?.at(-1);
      const extra = error?.params.additionalProperty;
      return `${error?.instancePath || "it"} ${error?.message}${extra ? ` (${extra})` : ""}`;
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
  }

  findFault({ schema: '{"type":"object"}' });
  // Ending a worker from outside does not stop a pattern that it is matching. A script's timeout does.
  const script = new Script("work()");
  const context = createContext();
  port.on("message", (job: TimedJob) => {
    context.work = () => findFault(job);
    try {
      port.postMessage(script.runInContext(context, { timeout: job.limitMs }));
    } catch {
      port.postMessage(null);
    }
  });
  port.postMessage("");
}

if (parentPort && workerData === WORKER_NAME) await serve(parentPort);
