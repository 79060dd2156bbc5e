import type { FunctionComponent, VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import type { Schemas } from "./client.ts";
import { Icon, type IconName } from "./components/icon.tsx";
import { Brand, Empty, Failure, Notice, type Parent } from "./components/layout.tsx";
import { useAction } from "./hooks/use_action.ts";
import { asError, CALM_MS, type Query, useQuery } from "./hooks/use_query.ts";
import { href, useRoute } from "./hooks/use_route.ts";
import { Alerts } from "./pages/alerts.tsx";
import { Endpoints } from "./pages/endpoints.tsx";
import { Keys } from "./pages/keys.tsx";
import { Overview } from "./pages/overview.tsx";
import { Playground } from "./pages/playground.tsx";
import { Providers } from "./pages/providers.tsx";
import { Routing } from "./pages/routing.tsx";
import { TaskPage } from "./pages/task.tsx";
import { Tasks } from "./pages/tasks.tsx";
import { useSession } from "./session.ts";

interface Section {
  id: IconName;
  title: string;
  View: FunctionComponent<{ settings: Query<Schemas["Settings"]> }>;
}

const SECTIONS: readonly Section[] = [
  { id: "overview", title: "Overview", View: Overview },
  { id: "tasks", title: "Tasks", View: Tasks },
  { id: "routing", title: "Routing", View: Routing },
  { id: "providers", title: "Providers", View: Providers },
  { id: "playground", title: "Playground", View: Playground },
  { id: "keys", title: "Keys", View: Keys },
  { id: "alerts", title: "Alerts", View: Alerts },
  { id: "endpoints", title: "Endpoints", View: Endpoints },
];

function NoSuchPage(): VNode {
  return (
    <Empty title="No such page">
      <a href={href("overview")}>Go to the overview</a>
    </Empty>
  );
}

/** A fault in one page leaves the navigation working. */
function Contained({ children }: Parent): VNode {
  const [fault] = useErrorBoundary((thrown) => console.error(thrown));
  return fault ? <Failure error={asError(fault)} /> : <>{children}</>;
}

export function Shell({ logOut }: { logOut: (() => Promise<void>) | undefined }): VNode {
  const { api, readOnly } = useSession();
  const { path: [first, id] } = useRoute();
  const section = first || "overview";
  const place = `${section}/${id}`;
  const settings = useQuery(CALM_MS, [], () => api.getSettings());
  const leaving = useAction(async () => await logOut?.());

  const main = useRef<HTMLElement>(null);
  const lastPlace = useRef(place);
  useEffect(() => {
    if (lastPlace.current === place) return;
    lastPlace.current = place;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);

  const View = SECTIONS.find(({ id }) => id === section)?.View ?? NoSuchPage;

  return (
    <div class="shell">
      <header class="sidebar">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <Brand />
        <nav aria-label="Sections">
          {SECTIONS.map(({ id, title }) => (
            <a key={id} href={href(id)} aria-current={id === section ? "page" : undefined}>
              <Icon name={id} />
              {title}
            </a>
          ))}
        </nav>
        <div class="aside">
          <a href="docs">
            <Icon name="docs" />
            <span class="label">API reference</span>
          </a>
          {logOut && (
            <button type="button" onClick={() => leaving.run()}>
              <Icon name="leave" />
              <span class="label">Log out</span>
            </button>
          )}
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Failure error={leaving.error} lead="You are still logged in." />
        {readOnly && (
          <Notice tone="info">
            This token is read-only, so every control that changes something is off.
          </Notice>
        )}
        {settings.data?.a2aEnabled === false && section !== "endpoints" && (
          <Notice tone="warn">
            A2A is switched off, so every request is refused.{" "}
            <a href={href("endpoints")}>Switch it on</a>
          </Notice>
        )}
        <Contained key={place}>
          {section === "tasks" && id ? <TaskPage id={id} /> : <View settings={settings} />}
        </Contained>
      </main>
    </div>
  );
}
