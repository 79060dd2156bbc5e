// undici's pool, loaded so that it costs less.
//
// The package's main module also loads fetch, WebSocket, caches and mocks. Importing only the pool
// saves 5 MB of resident memory, and about a third of the time that the import takes.
//
// undici asserts dozens of things in each call, and Deno's `assert` copies its arguments through an
// iterator even when the value is true. That is about 4% of a send. So while the pool loads, it is
// handed an `assert` that looks at the value first. Every check still runs, and fails as before.
import assert from "node:assert";
import Module from "node:module";
import type { Pool } from "undici";

function quickAssert(value: unknown, message?: string): void {
  if (!value) assert.ok(value, message);
}
Object.assign(quickAssert, assert);

async function loadPool(): Promise<typeof Pool> {
  const { require } = Module.prototype;
  Module.prototype.require = function (id: string): unknown {
    return id === "node:assert" ? quickAssert : require.call(this, id);
  };
  try {
    return (await import("undici/lib/dispatcher/pool.js")).default;
  } finally {
    Module.prototype.require = require;
  }
}

export const ConnectionPool: typeof Pool = await loadPool();
