/** One line of a suite's table. A figure that only gives context has no goal. */
export interface Row {
  measure: string;
  value: string;
  goal?: string;
  met?: boolean;
}

/** Whole numbers from 100 up, and three significant digits below. */
export function figure(value: number, unit = ""): string {
  if (!Number.isFinite(value)) return "n/a";
  const digits = value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en-US", digits) + unit;
}

export function atMost(measure: string, value: number, limit: number, unit = ""): Row {
  return {
    measure,
    value: figure(value, unit),
    goal: `≤ ${figure(limit, unit)}`,
    met: value <= limit,
  };
}

export function atLeast(measure: string, value: number, limit: number, unit = ""): Row {
  return {
    measure,
    value: figure(value, unit),
    goal: `≥ ${figure(limit, unit)}`,
    met: value >= limit,
  };
}

export function skipped(measure: string, reason: string): Row {
  return { measure, value: `skipped: ${reason}` };
}

export function percentile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export function markdownTable(rows: Row[]): string {
  const lines = [
    ["measure", "value", "goal", "met"],
    ...rows.map((
      { measure, value, goal = "", met },
    ) => [measure, value, goal, goal && (met ? "yes" : "NO")]),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  return lines.toSpliced(1, 0, widths.map((width) => "-".repeat(width)))
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}
