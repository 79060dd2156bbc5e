import type { Target } from "../health/mod.ts";

const SKIPS_KEPT = 10;

/** The first few targets that a request passed over, each with the latest reason. */
export class Skips {
  readonly listed: { target: string; reason: string }[] = [];
  /** Whether there were more than are listed. */
  more = false;

  get full(): boolean {
    return this.listed.length >= SKIPS_KEPT;
  }

  add({ name }: Target, reason: string): void {
    if (this.more) return;
    const known = this.listed.find(({ target }) => target === name);
    if (known) known.reason = reason || known.reason;
    else if (this.full) this.more = true;
    else this.listed.push({ target: name, reason });
  }
}
