import { useLayoutEffect, useState } from "preact/hooks";

/** Where the operator is. It lives in the fragment, so the server has one page at any sub-path. */
export interface Route {
  /** `#/tasks/ID` is `["tasks", "ID"]`. */
  path: string[];
  query: URLSearchParams;
}

export type RouteQuery = Record<string, string | number | undefined>;

export function href(path: string, query: RouteQuery = {}): string {
  const set = Object.entries(query).flatMap(([name, value]) => value ? [[name, `${value}`]] : []);
  return `#/${path}${set.length > 0 ? `?${new URLSearchParams(set)}` : ""}`;
}

export function go(path: string, query?: RouteQuery): void {
  location.hash = href(path, query);
}

export function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash;
}

export function useRoute(): Route {
  const [, path = "", query] = /^#\/([^?]*)\??(.*)/.exec(useHash()) ?? [];
  return { path: path.split("/"), query: new URLSearchParams(query) };
}
