import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * For the box round a table. Where the columns do not fit side by side, it gets the class `stacked`,
 * and each row becomes a block of titled values.
 */
export function useStacking(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    function fit(): void {
      const box = ref.current;
      box?.classList.remove("stacked");
      box?.classList.toggle("stacked", box.scrollWidth > box.clientWidth);
    }
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  });
  return ref;
}
