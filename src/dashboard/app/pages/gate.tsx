import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { connect } from "../client.ts";
import { type Entries, Field, Form } from "../components/forms.tsx";
import { Brand, Page, type Parent } from "../components/layout.tsx";
import { useSession } from "../session.ts";

export function Gate({ children }: Parent): VNode {
  return (
    <main class="gate">
      <Brand />
      <div class="card">{children}</div>
    </main>
  );
}

export function LogIn({ onKey }: { onKey(key?: string): void }): VNode {
  const { api, auth: { hasPassword }, recheck } = useSession();
  const [wantsKey, setWantsKey] = useState(false);

  async function withPassword(entries: Entries): Promise<void> {
    await api.login({ body: { password: entries.raw("password") } });
    // A key from before would be heard in place of the new cookie.
    onKey(undefined);
    recheck();
  }
  async function withKey(entries: Entries): Promise<void> {
    const key = entries.text("key");
    const { authenticated } = await connect(key).api.getAuthStatus();
    if (!authenticated) throw new Error("This key is wrong, or it may not manage the server.");
    onKey(key);
    recheck();
  }

  const other = hasPassword && (
    <button type="button" onClick={() => setWantsKey(!wantsKey)}>
      Use {wantsKey ? "the password" : "a key"}
    </button>
  );
  return (
    <Gate>
      <Page title="Log in">
        {hasPassword && !wantsKey
          ? (
            <Form key="password" submit="Log in" onSubmit={withPassword} beside={other} focus>
              <Field label="Password">
                <input name="password" type="password" autocomplete="current-password" required />
              </Field>
            </Form>
          )
          : (
            <Form key="key" submit="Log in" onSubmit={withKey} beside={other} focus>
              <Field
                label="Key"
                hint={
                  <>
                    <code>OMNIROUTE_API_KEY</code>, a key that may manage, or an access token. It is
                    kept until this tab closes.
                  </>
                }
              >
                <input name="key" type="password" autocomplete="off" required />
              </Field>
            </Form>
          )}
      </Page>
    </Gate>
  );
}

export function SetUp({ onSkip }: { onSkip: (() => void) | undefined }): VNode {
  return (
    <Gate>
      <Page title="Choose a password" about="It guards this dashboard, and lets you create keys.">
        <PasswordForm beside={onSkip && <button type="button" onClick={onSkip}>Not now</button>} />
      </Page>
    </Gate>
  );
}

interface PasswordFormProps {
  beside: ComponentChildren;
  onDone?(): void;
}

/** Sets the first password, with the set-up token, or changes it. */
export function PasswordForm({ beside, onDone }: PasswordFormProps): VNode {
  const { api, auth, setupToken, recheck } = useSession();

  async function save(entries: Entries): Promise<void> {
    const password = entries.raw("password");
    if (password !== entries.raw("again")) throw new Error("The two passwords differ.");
    const author = auth.needsSetup ? connect(entries.text("token")).api : api;
    const body = { password, currentPassword: entries.text("current") };
    await author.setPassword({ body });
    recheck();
    onDone?.();
  }

  return (
    <Form submit="Set password" onSubmit={save} beside={beside} focus>
      {auth.needsSetup && (
        <Field
          label="Set-up token"
          hint={
            <>
              It is in the link that start-up prints, and in the file <code>setup-token</code>{" "}
              in the data folder.
            </>
          }
        >
          <input name="token" defaultValue={setupToken} autocomplete="off" required />
        </Field>
      )}
      {auth.hasPassword && auth.loggedIn && (
        <Field label="Current password">
          <input name="current" type="password" autocomplete="current-password" required />
        </Field>
      )}
      <Field label="New password" hint="At least 8 characters.">
        <input name="password" type="password" autocomplete="new-password" minLength={8} required />
      </Field>
      <Field label="Once more">
        <input name="again" type="password" autocomplete="new-password" required />
      </Field>
    </Form>
  );
}
