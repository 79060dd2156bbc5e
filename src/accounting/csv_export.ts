import { z } from "zod";
import { EXPORT_COLUMNS } from "../../schemas/routes/usage.ts";
import { DAY } from "../core/mod.ts";
import { type Database, where } from "../store/mod.ts";
import { formatExactUsd } from "./money.ts";
import { formatDay } from "./periods.ts";
import { EVERYONE } from "./rollup.ts";
import { ROW_COLUMNS, Sums } from "./totals.ts";
import type { KeyNames } from "./types.ts";

export interface CsvExport {
  filename: string;
  /** Read from the store a day at a time, as fast as the reader takes it. */
  body: ReadableStream<Uint8Array>;
}

const DayRow = Sums.extend({
  bucket: z.number(),
  scope: z.string(),
  provider: z.string(),
  name: z.string(),
});
type DayRow = z.output<typeof DayRow>;

// Literals, so that the partial index `usage_by_day` serves.
const DAILY = `span = ${DAY} AND facet = 'model' AND scope <> '${EVERYONE}'`;

/** A spreadsheet would run the first kind as a formula, and turn the second into a number. */
const NOT_PLAIN_TEXT = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]|^\d[\d.,:/%-]*(e\d+)?$/i;

/** One line for each day, key, provider and model, from the totals, which outlive the ledger. */
export async function exportCsv(
  db: Database,
  owner: string | undefined,
  { from, end }: { from: number; end: number },
  names: KeyNames,
): Promise<CsvExport> {
  const { stringify } = await import("csv-stringify/sync");
  const columns = Object.keys(EXPORT_COLUMNS);
  const options = { columns, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ };
  const encoder = new TextEncoder();

  // The first day is read now, so that a store that is away gives an error and not half a file.
  let rows = await readFirstDay(db, owner, from, end);
  async function* write(): AsyncGenerator<Uint8Array> {
    yield encoder.encode(stringify([], { ...options, header: true }));
    while (rows[0]) {
      yield encoder.encode(stringify(rows.map((row) => toLine(row, names)), options));
      rows = await readFirstDay(db, owner, rows[0].bucket + DAY, end);
    }
  }
  return {
    filename: `usage-${formatDay(from)}-to-${formatDay(end - 1)}.csv`,
    body: ReadableStream.from(write()),
  };
}

/** The rows of the first day in the period that has any. */
function readFirstDay(
  db: Database,
  owner: string | undefined,
  from: number,
  end: number,
): Promise<DayRow[]> {
  const scope = where({ "scope = ?": owner });
  const table = `FROM usage_totals ${scope.sql} AND ${DAILY}`;
  return db.read(
    DayRow,
    `SELECT bucket, scope, provider, name, ${ROW_COLUMNS} ${table}
      AND bucket = (SELECT MIN(bucket) ${table} AND bucket >= ? AND bucket < ?)
      ORDER BY scope, provider, name`,
    ...scope.values,
    ...scope.values,
    from,
    end,
  );
}

function toLine(row: DayRow, names: KeyNames): Record<keyof typeof EXPORT_COLUMNS, unknown> {
  const unknown = row.cost === 0n && row.unpriced_requests > 0;
  return {
    ...row,
    day: formatDay(row.bucket),
    key_id: row.scope,
    key_name: keepAsText(names.get(row.scope) ?? ""),
    provider: keepAsText(row.provider),
    model: keepAsText(row.name),
    cost_usd: unknown ? "" : formatExactUsd(row.cost),
    estimated_usd: formatExactUsd(row.estimated_cost),
    cache_savings_usd: formatExactUsd(row.saved),
  };
}

function keepAsText(name: string): string {
  return NOT_PLAIN_TEXT.test(name) ? `'${name}` : name;
}
