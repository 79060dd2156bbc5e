import { useState } from "preact/hooks";

/** State that lasts as long as the tab, reloads included, and never goes into a URL. */
export function useTabState<Value>(name: string): [Value | undefined, (value?: Value) => void] {
  // Two servers can share an origin, each under its own sub-path.
  const item = `omniroute-a2a:${location.pathname}:state:${name}`;
  const [value, setValue] = useState<Value | undefined>(() =>
    JSON.parse(sessionStorage.getItem(item) ?? "null") ?? undefined
  );
  return [value, (next) => {
    setValue(next);
    sessionStorage.removeItem(item);
    try {
      if (next !== undefined) sessionStorage.setItem(item, JSON.stringify(next));
    } catch {
      // A value past the browser's quota lasts only until the next reload.
    }
  }];
}
