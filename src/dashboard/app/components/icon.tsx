import type { VNode } from "preact";

const PATHS = {
  overview: "M4 20V12M10 20V4M16 20V9M22 20H2",
  tasks: "M9 6h12M9 12h12M9 18h12M4 6h.01M4 12h.01M4 18h.01",
  routing: "M3 12h5c4 0 3-6 8-6h5M8 12c4 0 3 6 8 6h5M18 3l3 3-3 3M18 15l3 3-3 3",
  providers: "M4 4h16v6H4zM4 14h16v6H4zM8 7h.01M8 17h.01",
  playground: "M7 4l13 8-13 8z",
  keys: "M11 13l9-9M16 8l3 3M12 16a4 4 0 1 1-8 0 4 4 0 0 1 8 0",
  alerts: "M6 10a6 6 0 0 1 12 0v5l2 3H4l2-3zM10 21h4",
  endpoints: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  docs: "M6 3h9l4 4v14H6zM10 12h5M10 16h5",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  done: "M5 13l4 4L19 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
