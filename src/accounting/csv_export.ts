import { z } from "zod";
import { EXPORT_COLUMNS } from "../../schemas/routes/usage/export.ts";
import { DAY } from "../core/mod.ts";
import { type Database, where } from "../store/mod.ts";
import { formatExactUsd, StoredAmount } from "./money.ts";
import { formatDay } from "./periods.ts";
import { EVERYONE } from "./rollup.ts";
import type { KeyNames } from "./types.ts";

export interface CsvExport {
  filename: string;
  /** Read from the store a day at a time, as fast as the reader takes it. */
  body: ReadableStream<Uint8Array>;
}

const DayRow = z.object({
  bucket: z.number(),
  scope: z.string(),
  provider: z.string(),
  name: z.string(),
  counts: z.string(),
  unpriced_requests: z.number(),
  cost: StoredAmount,
  estimated_cost: StoredAmount,
  saved: StoredAmount,
});
type DayRow = z.output<typeof DayRow>;

const HEADER = Object.keys(EXPORT_COLUMNS);
// The store joins the counts, which is several times quicker than reading each of them.
const COUNTS = HEADER.slice(HEADER.indexOf("requests"), HEADER.indexOf("cost_usd"));
const SELECTED = `bucket, scope, provider, name, ${COUNTS.join(" || ',' || ")} AS counts,
  unpriced_requests, CAST(cost AS TEXT) AS cost, CAST(estimated_cost AS TEXT) AS estimated_cost,
  CAST(saved AS TEXT) AS saved`;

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
  const encoder = new TextEncoder();
  // Only names need quoting, and the same few come up day after day.
  const fields = new Map<string, string>();
  const quote = (name: string): string =>
    stringify([[NOT_PLAIN_TEXT.test(name) ? `'${name}` : name]], {
      eof: false,
      quoted_match: /[\r\n;\t]/,
    });
  const toField = (name: string): string => fields.getOrInsertComputed(name, quote);

  function toLine(day: string, row: DayRow): string {
    const about = [row.scope, names.get(row.scope) ?? "", row.provider, row.name].map(toField);
    const cost = row.cost === 0n && row.unpriced_requests > 0 ? "" : formatExactUsd(row.cost);
    const more = [row.estimated_cost, row.saved].map(formatExactUsd);
    return `${day},${about.join()},${row.counts},${cost},${more.join()}\r\n`;
  }

  // The first day is read now, so that a store that is away gives an error and not half a file.
  let rows = await readFirstDay(db, owner, from, end);
  async function* write(): AsyncGenerator<Uint8Array> {
    yield encoder.encode(`${HEADER.join()}\r\n`);
    while (rows[0]) {
      const day = formatDay(rows[0].bucket);
      yield encoder.encode(rows.map((row) => toLine(day, row)).join(""));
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
    `SELECT ${SELECTED} ${table}
      AND bucket = (SELECT MIN(bucket) ${table} AND bucket >= ? AND bucket < ?)
      ORDER BY scope, provider, name`,
    ...scope.values,
    ...scope.values,
    from,
    end,
  );
}
