import type { TargetedKeyboardEvent, TargetedPointerEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import { Card, type Tone } from "./layout.tsx";

export interface ChartPoint {
  label: string;
  /** Null leaves a gap. */
  value: number | null;
  /** Read out after the value. */
  remark?: string | undefined;
}

interface ChartProps {
  title: string;
  points: readonly ChartPoint[];
  format(value: number): string;
  shape: "bars" | "line";
  tone: Tone;
  /** The least value at the top of the scale. */
  floor?: number;
}

/** A round number at or above `value`, whose half is round too. */
function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

// A point is one unit wide and the scale one unit high; the SVG is stretched to fit.
function barsPath(heights: readonly (number | null)[]): string {
  return heights.map((height, x) =>
    height ? `M${x + 0.14} 1v${-Math.max(height, 0.012)}h.72V1z` : ""
  )
    .join("");
}

function linePath(heights: readonly (number | null)[]): string {
  return heights.map((height, x) =>
    height === null
      ? ""
      : `${typeof heights[x - 1] === "number" ? "L" : "M"}${x + 0.5} ${1 - height}`
  ).join("");
}

/** Strokes of no length, which stay round when stretched. They show a point with no neighbour. */
function dotsPath(heights: readonly (number | null)[]): string {
  return heights.map((height, x) => height === null ? "" : `M${x + 0.5} ${1 - height}h0`).join("");
}

/** Values over time. The pointer or the arrow keys pick a point to read out. */
export function Chart({ title, points, format, shape, tone, floor = 0 }: ChartProps): VNode {
  const [picked, setPicked] = useState<number>();
  const last = points.length - 1;
  const most = Math.max(...points.map(({ value }) => value ?? 0));
  const top = roundUp(Math.max(floor, most) || 1);
  const heights = points.map(({ value }) => value === null ? null : value / top);
  const describe = ({ label, value, remark }: ChartPoint): string =>
    `${label}: ${value === null ? "none" : format(value)}${remark ? `, ${remark}` : ""}`;
  const point = points[picked ?? last];
  const readout = point && describe(point);

  const pick = (index: number): void => setPicked(Math.min(last, Math.max(0, index)));
  function followPointer({ currentTarget, clientX }: TargetedPointerEvent<HTMLElement>): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    pick(Math.floor((clientX - left) / width * points.length));
  }
  function followKeys(event: TargetedKeyboardEvent<HTMLElement>): void {
    const from = picked ?? last;
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    pick(to);
  }

  return (
    <Card title={title} actions={picked !== undefined && <span class="readout">{readout}</span>}>
      <div class={`chart ${tone}`}>
        <div class="scale" aria-hidden="true">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{(most > 0 || value === 0) && format(value)}</span>
          ))}
        </div>
        <div
          class="plot"
          role="slider"
          tabIndex={0}
          aria-label={`${title} over time`}
          aria-valuemax={last}
          aria-valuenow={picked ?? last}
          aria-valuetext={readout}
          onPointerMove={followPointer}
          onPointerDown={followPointer}
          onPointerLeave={({ pointerType }) =>
            pointerType === "mouse" && setPicked(undefined)}
          onKeyDown={followKeys}
          onFocus={() =>
            pick(picked ?? last)}
          onBlur={() => setPicked(undefined)}
        >
          <svg viewBox={`0 0 ${points.length} 1`} preserveAspectRatio="none" aria-hidden="true">
            <path class="rules" d={[0, 0.5, 1].map((y) => `M0 ${y}H${points.length}`).join("")} />
            {picked !== undefined && <rect class="cursor" x={picked} width={1} height={1} />}
            <path class={shape} d={shape === "bars" ? barsPath(heights) : linePath(heights)} />
            {shape === "line" && <path class="dots" d={dotsPath(heights)} />}
          </svg>
        </div>
        <div class="times" aria-hidden="true">
          {[...new Set([0, Math.floor(last / 2), last])].map((index) => (
            <span key={index}>{points[index]?.label}</span>
          ))}
        </div>
      </div>
    </Card>
  );
}
