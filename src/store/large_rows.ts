import { z } from "zod";
import { inTurns, LARGE_WORK_BYTES, yieldAfterWork } from "../core/mod.ts";
import type { Database, Statement } from "./database.ts";

/** As `db.read`, for rows of about `bytes`. Other requests go before and after each pass over many. */
export async function readSized<Row>(
  db: Database,
  row: z.ZodType<Row>,
  { sql, values }: Statement,
  bytes: number,
): Promise<Row[]> {
  if (bytes < LARGE_WORK_BYTES) return await db.read(row, sql, ...values);
  await yieldAfterWork(bytes);
  const fetched = await db.read(z.unknown(), sql, ...values);
  await yieldAfterWork(bytes);
  const rows: Row[] = [];
  for await (const raw of inTurns(fetched.splice(0))) rows.push(row.parse(raw));
  await yieldAfterWork(bytes);
  return rows;
}
