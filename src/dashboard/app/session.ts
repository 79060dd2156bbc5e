import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Client, Schemas } from "./client.ts";

/** A new key or token, which the server tells only once. */
export interface Secret {
  noun: "key" | "token";
  name: string;
  text: string;
}

/** What every page is given once the operator is in. */
export interface Session extends Client {
  auth: Schemas["AuthStatus"];
  readOnly: boolean;
  /** From the link that start-up prints. */
  setupToken: string | undefined;
  /** Reads `auth` again. */
  recheck(): void;
  /** Shows it over any page, since the form that asked for it may be gone by now. */
  showSecret(secret: Secret): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("A page was rendered outside the session");
  return session;
}
