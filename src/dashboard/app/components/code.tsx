import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

/** Text to be copied. */
export function Code({ label, text }: { label: string; text: string }): VNode {
  const ref = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState<"Copied" | "Selected">();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2_000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      if (ref.current) getSelection()?.selectAllChildren(ref.current);
      setOutcome("Selected");
    }
  }

  return (
    <div class="code" role="group" aria-label={label}>
      <pre ref={ref} class={text.includes("\n") ? undefined : "line"} tabIndex={0}>{text}</pre>
      <button type="button" class="small" aria-live="polite" onClick={copy}>
        <Icon name={outcome ? "done" : "copy"} />
        <span class="label">{outcome ?? "Copy"}</span>
      </button>
    </div>
  );
}
