import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { exactUsd, moment, shortUsd, span, words } from "../format.ts";
import type { Parent, Tone } from "./layout.tsx";

export function Badge({ tone, children }: Parent & { tone: Tone }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** The states of tasks, decisions, calls, providers and alerts. Any other is a class of failure. */
const TONES: Readonly<Record<string, Tone>> = {
  "completed": "good",
  "answered": "good",
  "ok": "good",
  "healthy": "good",
  "delivered": "good",
  "provider-back": "good",
  "store-back": "good",
  "pending": "info",
  "test": "info",
  "submitted": "info",
  "working": "info",
  "running": "info",
  "refused": "warn",
  "recovering": "warn",
  "stalled": "warn",
  "budget-nearly-spent": "warn",
  "cancelled": "plain",
  "aborted": "plain",
  "unknown": "plain",
};

export function findTone(state: string): Tone {
  return TONES[state] ?? "bad";
}

export function State({ state }: { state: string }): VNode {
  return <Badge tone={findTone(state)}>{words(state)}</Badge>;
}

export function None(): VNode {
  return <span class="muted">–</span>;
}

interface CostProps {
  usd: number | null;
  estimated?: boolean;
  /** Every digit, where there is room. Otherwise they are in the tooltip. */
  exact?: boolean;
}

export function Cost({ usd, estimated, exact }: CostProps): VNode {
  if (usd === null) return <span class="muted" title="No price is known.">unknown</span>;
  return (
    <span class="cost" title={exactUsd(usd)}>
      {exact ? exactUsd(usd) : shortUsd(usd)}
      {estimated && <abbr title="Estimated: a provider did not report what was used.">est.</abbr>}
    </span>
  );
}

export function Time({ at }: { at: string }): VNode {
  return <time dateTime={at} title={at}>{moment(at)}</time>;
}

/** Counts down from the server's own figure, so a wrong clock in the browser does not matter. */
export function Countdown({ ms }: { ms: number }): VNode {
  const [passed, setPassed] = useState(0);
  useEffect(() => {
    const start = performance.now();
    setPassed(0);
    const timer = setInterval(() => setPassed(performance.now() - start), 1_000);
    return () => clearInterval(timer);
  }, [ms]);
  return <span role="timer">{span(ms - passed)}</span>;
}

interface MeterProps {
  /** From 0 to 1. */
  share: number;
  label: string;
  tone?: Tone;
}

export function Meter({ share, label, tone = "info" }: MeterProps): VNode {
  const filled = 100 * Math.min(1, Math.max(0, share));
  return (
    <div class={`meter ${tone}`} role="meter" aria-label={label} aria-valuenow={Math.round(filled)}>
      <div style={{ width: `${filled}%` }} />
    </div>
  );
}

/** How worrying it is that only this share of a quota or budget is left. */
export function rateRemainder(share: number): Tone {
  if (share <= 0.1) return "bad";
  return share <= 0.25 ? "warn" : "good";
}
