import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, connect, type Schemas } from "../client.ts";
import { type Entries, Field, Form } from "../components/forms.tsx";
import { Brand, Notice, Page, type Parent } from "../components/layout.tsx";
import { Countdown } from "../components/values.tsx";
import { FieldError } from "../problems.ts";
import { useSession } from "../session.ts";

export function Gate({ children }: Parent): VNode {
  return (
    <main class="gate">
      <Brand />
      <div class="card">{children}</div>
    </main>
  );
}

/** The token in a set-up link, or in the part of one from `#` on. */
export function findSetupToken(link: string): string | undefined {
  return /#setup=([\w-]+)/.exec(link)?.[1];
}

/** What this tab came with. */
interface Belongings {
  key: string | undefined;
  /** When its login was due to expire. The browser drops the cookie then, unknown to the server. */
  loginEnd: string | undefined;
  /** Whether a set-up link opened it. */
  invited: boolean;
}

const KEY_REFUSALS: Readonly<Record<NonNullable<Schemas["AuthStatus"]["refusal"]>, string>> = {
  "expired": "This key has expired.",
  "revoked": "This key has been revoked or replaced.",
  "setup-used": "This set-up token has been used, and works only once.",
  "unknown": "This key is wrong, or is not this server's.",
};

function explainKeyRefusal({ refusal }: Schemas["AuthStatus"]): string {
  return refusal ? KEY_REFUSALS[refusal] : "This key may send prompts, but not manage the server.";
}

/** Why the login form is shown to someone who expected to be in. */
export function explainLoss(
  auth: Schemas["AuthStatus"],
  { key, loginEnd, invited }: Belongings,
): string | undefined {
  if (key) return explainKeyRefusal(auth);
  if (invited) return "This set-up link has been used, and works only once.";
  if (auth.refusal === "expired" || loginEnd && Date.parse(loginEnd) <= Date.now()) {
    return "Your login has expired.";
  }
  if (!auth.refusal && !loginEnd) return undefined;
  return "Your login has ended: it expired or was revoked, or the password was changed.";
}

interface LogInProps {
  why: string | undefined;
  hadKey: boolean;
  onKey(key?: string): void;
}

export function LogIn({ why, hadKey, onKey }: LogInProps): VNode {
  const { api, auth: { hasPassword }, recheck } = useSession();
  const [wantsKey, setWantsKey] = useState(hadKey);
  const [waitMs, setWaitMs] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setWaitMs(undefined), waitMs);
    return () => clearTimeout(timer);
  }, [waitMs]);

  async function withPassword(entries: Entries): Promise<void> {
    try {
      await api.login({ body: { password: entries.raw("password") } });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 429 && error.retryAfterMs) return setWaitMs(error.retryAfterMs);
      throw error.status === 401 ? new FieldError("password", "This password is wrong.") : error;
    }
    // A key from before would be heard in place of the new cookie.
    onKey(undefined);
    recheck();
  }
  async function withKey(entries: Entries): Promise<void> {
    const key = entries.text("key");
    if (/[^ -~]/.test(key ?? "")) throw new FieldError("key", KEY_REFUSALS.unknown);
    const status = await connect(key).api.getAuthStatus();
    if (!status.authenticated) throw new FieldError("key", explainKeyRefusal(status));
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
        {why && <Notice tone="warn">{why} Log in to go on.</Notice>}
        {waitMs !== undefined && (
          <Notice tone="bad">
            Too many wrong passwords. Try again in <Countdown ms={waitMs} />.
          </Notice>
        )}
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
        <div class="tight muted">
          <p>
            Lost the {hasPassword ? "password" : "key"}? Set a new password on the server's machine:
          </p>
          <code>omniroute-a2a password reset</code>
          <code>deno task cli password reset</code>
          <p>
            Use the second in a checkout, and add <code>--demo</code> for the demo.
          </p>
        </div>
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

const WRONG_TOKEN = new FieldError(
  "token",
  "This is not the server's set-up token. Use the link from its latest start.",
);

interface PasswordFormProps {
  beside: ComponentChildren;
  onDone?(): void;
}

/** Sets the first password, with the set-up token, or changes it. */
export function PasswordForm({ beside, onDone }: PasswordFormProps): VNode {
  const { api, auth, setupToken, recheck } = useSession();

  async function save(entries: Entries): Promise<void> {
    const password = entries.raw("password");
    if (password !== entries.raw("again")) {
      throw new FieldError("again", "The two passwords differ.");
    }
    const pasted = entries.text("token");
    const token = pasted && (findSetupToken(pasted) ?? pasted);
    if (token && /[^\w-]/.test(token)) throw WRONG_TOKEN;
    const body = { password, currentPassword: entries.text("currentPassword") };
    await (token ? connect(token).api : api).setPassword({ body }).catch((error) => {
      throw token && error instanceof ApiError && error.status === 401 ? WRONG_TOKEN : error;
    });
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
              Paste the link that start-up prints, or the file <code>setup-token</code>{" "}
              in the data folder.
            </>
          }
        >
          <input name="token" defaultValue={setupToken} autocomplete="off" required />
        </Field>
      )}
      {auth.needsCurrentPassword && (
        <Field label="Current password">
          <input name="currentPassword" type="password" autocomplete="current-password" required />
        </Field>
      )}
      <Field label="New password" hint="At least 8 characters.">
        <input name="password" type="password" autocomplete="new-password" required />
      </Field>
      <Field label="Once more">
        <input name="again" type="password" autocomplete="new-password" required />
      </Field>
    </Form>
  );
}
