import { assert, assertThrows } from "@std/assert";
import nodeAssert from "node:assert";
import { createRequire } from "node:module";
import "../../src/providers/connection_pool.ts";
import util from "undici/lib/core/util.js";

Deno.test("undici's own checks still fail, and other modules get the real assert", () => {
  assertThrows(() => util.getServerName(80), nodeAssert.AssertionError);
  assert(createRequire(import.meta.url)("node:assert") === nodeAssert);
});
