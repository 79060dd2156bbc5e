import {
  ApiError,
  type Client as SdkClient,
  createClient,
  type UntypedSkills,
} from "../../../sdk/mod.ts";

export { ApiError, TaskError } from "../../../sdk/mod.ts";
export type { ApiResult, Schemas } from "../../../sdk/mod.ts";

/** The skills are those on the card, which an embedder may have added to. */
export type Client = SdkClient<UntypedSkills>;

/** Where this browser reaches the server, a proxy's sub-path included. */
export function serverUrl(): string {
  return new URL(".", location.href).href.slice(0, -1);
}

export class UnreachableError extends Error {
  constructor(cause: unknown) {
    super("The server cannot be reached.", { cause });
  }
}

/** With no key, the browser's login cookie counts. `onRefused` hears of every 401 and 403. */
export function connect(apiKey: string | undefined, onRefused?: () => void): Client {
  return createClient<UntypedSkills>({
    baseUrl: serverUrl(),
    apiKey,
    async fetch(request: Request): Promise<Response> {
      // The agent card would otherwise come from the cache for an hour.
      const response = await fetch(request, { cache: "no-store" }).catch((cause) => {
        request.signal.throwIfAborted();
        throw new UnreachableError(cause);
      });
      // A proxy answers for a server that is down, with a page of its own.
      if (response.status >= 502 && !response.headers.get("content-type")?.includes("json")) {
        throw new UnreachableError(response);
      }
      if (response.status === 401 || response.status === 403) onRefused?.();
      return response;
    },
  });
}

export function unlessMissing<Reply>(reply: Promise<Reply>): Promise<Reply | undefined> {
  return reply.catch((error) => {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  });
}
