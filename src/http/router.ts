import type { Result } from "hono/router";
import { TrieRouter } from "hono/router/trie-router";

/**
 * Hono's trie, which is searched only once for a path that has no parameters. Its faster router
 * cannot hold A2A's paths, such as `/tasks/{id}:cancel` beside `/tasks/{id}`.
 */
export class CachingRouter<Handler> extends TrieRouter<Handler> {
  /** By path and method. Only registered paths are keys, so no caller can make it grow. */
  readonly #matches = new Map<string, Map<string, Result<Handler> | undefined>>();

  override add(method: string, path: string, handler: Handler): void {
    super.add(method, path, handler);
    this.#matches.getOrInsert(path, new Map()).set(method, undefined);
  }

  override match(method: string, path: string): Result<Handler> {
    const byMethod = this.#matches.get(path);
    const match = byMethod?.get(method) ?? super.match(method, path);
    if (byMethod?.has(method)) byMethod.set(method, match);
    return match;
  }
}
