import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { connect } from "./client.ts";
import { Loaded } from "./components/layout.tsx";
import { ONCE, useQuery } from "./hooks/use_query.ts";
import { useHash } from "./hooks/use_route.ts";
import { Gate, LogIn, SetUp } from "./pages/gate.tsx";
import { SessionContext } from "./session.ts";
import { Shell } from "./shell.tsx";

/** A secret that lasts as long as the tab, and never goes into a URL. */
function useTabSecret(name: string): [string | undefined, (secret?: string) => void] {
  const item = `omniroute-a2a:${location.pathname}:${name}`;
  const [secret, setSecret] = useState(sessionStorage.getItem(item) ?? undefined);
  return [secret, (next) => {
    if (next === undefined) sessionStorage.removeItem(item);
    else sessionStorage.setItem(item, next);
    setSecret(next);
  }];
}

/** Shows set-up, the login form or the pages, as the server says. */
export function App(): VNode {
  const [key, setKey] = useTabSecret("key");
  const [setupToken, setSetupToken] = useTabSecret("setup");
  const [invited, setInvited] = useState(false);
  const linkedToken = /^#setup=([\w-]+)/.exec(useHash())?.[1];
  useEffect(() => {
    if (!linkedToken) return;
    setSetupToken(linkedToken);
    setInvited(true);
    location.replace("#/");
  }, [linkedToken]);

  const client = useMemo(() => connect(key, () => status.refresh()), [key]);
  const status = useQuery(ONCE, [client], () => client.api.getAuthStatus());
  const { data: auth, refresh: recheck } = status;
  if (!auth) {
    return (
      <Gate>
        <Loaded query={status}>{() => null}</Loaded>
      </Gate>
    );
  }

  async function logOut(): Promise<void> {
    await client.api.logout();
    setKey(undefined);
    recheck();
  }

  let view = <Shell logOut={auth.loggedIn || key ? logOut : undefined} />;
  if (auth.needsSetup && (invited || !auth.authenticated)) {
    view = <SetUp onSkip={auth.authenticated ? () => setInvited(false) : undefined} />;
  } else if (!auth.authenticated) view = <LogIn onKey={setKey} />;
  return (
    <SessionContext.Provider value={{ ...client, auth, setupToken, recheck }}>
      {view}
    </SessionContext.Provider>
  );
}
