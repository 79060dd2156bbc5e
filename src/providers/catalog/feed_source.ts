import { describeError, type Environment, readTextFile, SECOND } from "../../core/mod.ts";
import { Transport } from "../transport.ts";
import { faultyFeed } from "./feed.ts";

/** Less than the command line waits for the server. */
const TIMEOUT_MS = 25 * SECOND;

/** A feed's text, and where it came from in words that are safe to show. */
export interface FetchedFeed {
  feed: string;
  source: string;
}

/** Reads the feed at an HTTP URL or a file's path. */
export async function fetchFeed(
  location: string,
  env: Environment,
  signal: AbortSignal,
): Promise<FetchedFeed> {
  const url = /^https?:\/\//i.test(location) ? URL.parse(location) : null;
  // The query may hold a token.
  const source = url ? url.origin + url.pathname : location;
  try {
    const feed = url ? await download(url, env, signal) : readTextFile(location);
    if (feed === undefined) throw new Error("there is no such file");
    return { feed, source };
  } catch (error) {
    throw faultyFeed(`Cannot read the feed ${source}: ${describeError(error)}`);
  }
}

async function download(url: URL, env: Environment, stop: AbortSignal): Promise<string> {
  if (url.username || url.password) throw new Error("its URL must hold no user name or password");
  const headers = { "accept": "application/json", "user-agent": "omniroute-a2a" };
  const signal = AbortSignal.any([stop, AbortSignal.timeout(TIMEOUT_MS)]);
  const transport = new Transport(env);
  const response = await transport.fetch(url, { method: "GET", headers, signal })
    .finally(() => transport.close());
  if (response.ok) return await response.text();
  const advice = response.status < 400 ? ". Redirects are not followed; give the final URL" : "";
  throw new Error(`HTTP ${response.status}${advice}`);
}
