import { createHash } from "node:crypto";
import { IdempotencyKey } from "../../schemas/rpc/fields.ts";
import { isObject, validate } from "../core/mod.ts";
import type { TaskRequest } from "../tasks/mod.ts";

/** `asked` is all that decides what the task does. The order of its keys does not matter. */
export function describeIdempotency(header: string, asked: unknown): TaskRequest["idempotency"] {
  const key = validate(IdempotencyKey, header, "Idempotency-Key");
  const json = JSON.stringify(
    asked,
    (_, value: unknown) =>
      isObject(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1))
        : value,
  );
  return { key, fingerprint: createHash("sha256").update(json).digest("base64") };
}
