import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { connect } from "./client.ts";
import { Loaded } from "./components/layout.tsx";
import { CALM_MS, useQuery } from "./hooks/use_query.ts";
import { useHash } from "./hooks/use_route.ts";
import { useTabState } from "./hooks/use_tab_state.ts";
import { explainLoss, findSetupToken, Gate, LogIn, SetUp } from "./pages/gate.tsx";
import { PlaygroundKeeper } from "./pages/playground_state.tsx";
import { SecretDialog } from "./pages/secret_dialog.tsx";
import { type Secret, SessionContext } from "./session.ts";
import { Shell } from "./shell.tsx";

/** Shows set-up, the login form or the pages, as the server says. */
export function App(): VNode {
  const [key, setKey] = useTabState<string>("key");
  const [setupToken, setSetupToken] = useTabState<string>("setup");
  const [loginEnd, setLoginEnd] = useTabState<string>("login-end");
  const [, setDraft] = useTabState("draft");
  const [logouts, setLogouts] = useState(0);
  const [secrets, setSecrets] = useState<readonly Secret[]>([]);
  const [invited, setInvited] = useState(false);
  const linkedToken = findSetupToken(useHash());
  useEffect(() => {
    if (!linkedToken) return;
    setSetupToken(linkedToken);
    setInvited(true);
    location.replace("#/");
  }, [linkedToken]);

  const client = useMemo(() => connect(key, () => status.refresh()), [key]);
  const status = useQuery(CALM_MS, [client], async () => ({
    ...await client.api.getAuthStatus(),
    key,
  }));
  const { data: auth, refresh: recheck } = status;
  useEffect(() => {
    if (!auth?.loggedIn) return;
    setLoginEnd(auth.loginExpiresAt ?? undefined);
    setInvited(false);
  }, [auth]);
  // The answer for another key would say the wrong thing about this one.
  if (!auth || auth.key !== key) {
    return (
      <Gate>
        <Loaded query={{ ...status, data: undefined }}>{() => null}</Loaded>
      </Gate>
    );
  }

  async function logOut(): Promise<void> {
    if (auth?.loggedIn) await client.api.logout();
    for (const forget of [setKey, setLoginEnd, setDraft]) forget(undefined);
    setInvited(false);
    setLogouts(logouts + 1);
    recheck();
  }

  let view = <Shell logOut={auth.loggedIn || key ? logOut : undefined} />;
  if (auth.needsSetup && (invited || !auth.authenticated)) {
    view = <SetUp onSkip={auth.authenticated ? () => setInvited(false) : undefined} />;
  } else if (!auth.authenticated) {
    const why = explainLoss(auth, { key, loginEnd, invited });
    view = <LogIn why={why} hadKey={key !== undefined} onKey={setKey} />;
  }
  const session = {
    ...client,
    auth,
    readOnly: auth.scope === "read",
    setupToken,
    recheck,
    showSecret: (secret: Secret) => setSecrets((shown) => [...shown, secret]),
  };
  const [secret] = secrets;
  return (
    <SessionContext.Provider value={session}>
      <PlaygroundKeeper key={logouts}>{view}</PlaygroundKeeper>
      {secret && (
        <SecretDialog
          key={secret.text}
          secret={secret}
          onClose={() => setSecrets((shown) => shown.filter((other) => other !== secret))}
        />
      )}
    </SessionContext.Provider>
  );
}
