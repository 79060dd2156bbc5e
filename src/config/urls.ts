import { isPrivateHost, type Protocol } from "../providers/mod.ts";
import { fault } from "./fault.ts";

/** Parses the URL that the setting `field` holds. Errors never quote it. */
export function parseHttpUrl(text: string, field: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw fault(field, "must be a URL that starts with http:// or https://.");
}

/** Refuses a URL that a key or token must not be sent to. `field` names its setting. */
export function checkCredentialUrl(url: URL, field: string): void {
  refuseUserInfo(url, field);
  if (url.protocol === "http:" && !isPrivateHost(url.hostname)) {
    const problem = `a credential would travel unencrypted to the public host ${url.hostname}.`;
    throw fault(field, `${problem} Use https://.`);
  }
}

function refuseUserInfo({ username, password }: URL, field: string): void {
  if (username === "" && password === "") return;
  throw fault(field, "must not hold a user name or password. Give the credential separately.");
}

/** The endpoint's own path, which people often paste along with the base URL. */
const ENDPOINTS: Record<Protocol, RegExp> = {
  openai: /\/(chat\/completions|responses)$/i,
  "openai-responses": /\/responses$/i,
  anthropic: /\/messages$/i,
  gemini: /\/models(\/[^/]+:\w+)?$/i,
};

export function parseBaseUrl(text: string, protocol: Protocol, field: string): URL {
  const url = parseHttpUrl(text, field);
  refuseUserInfo(url, field);
  url.pathname = url.pathname.replace(/\/+$/, "").replace(ENDPOINTS[protocol], "");
  url.hash = "";
  return url;
}

/** OLLAMA_HOST as Ollama reads it: scheme, host and port are each optional. */
export function ollamaBaseUrl(host: string): string {
  const bare = !host.includes("://");
  const url = parseHttpUrl(
    bare ? `http://${host.replace(/^:/, "127.0.0.1:")}` : host,
    "OLLAMA_HOST",
  );
  if (bare && !/:\d+(\/|$)/.test(host)) url.port = "11434";
  // These tell Ollama where to listen, and are no address to call.
  if (url.hostname === "0.0.0.0" || url.hostname === "[::]") url.hostname = "127.0.0.1";
  url.pathname = url.pathname.replace(/(\/v1)?\/*$/, "/v1");
  return url.href;
}
