import { setTimeout as sleep } from "node:timers/promises";
import { assertEquals, assertLess, assertStringIncludes } from "@std/assert";
import { cpuMicros, peakResidentMb } from "../bench/harness/processes.ts";
import { startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { until } from "../support/until.ts";

const ignore = Deno.build.os !== "linux";

Deno.test(
  "a schema check that is given up stops, and takes little memory",
  { ignore },
  async () => {
    await using provider = await startProvider({ text: JSON.stringify(`${"a".repeat(60)}!`) });
    await using server = await startProcess({
      config: { providers: { a: provider.entry() }, routing: { retries: 0 } },
    });
    const check = async (schema) => {
      const response_format = { type: "json_schema", json_schema: { name: "s", schema } };
      return (await server.send("Hi", { response_format })).body.error?.message;
    };
    // Each level tries the one below twice, and keeps every error.
    const $defs = { 0: { type: "number" } };
    for (let level = 1; level <= 40; level++) {
      $defs[level] = { anyOf: Array(2).fill({ $ref: `#/$defs/${level - 1}` }) };
    }
    for (const schema of [{ $defs, $ref: "#/$defs/40" }, { pattern: "^(a+)+$" }]) {
      assertStringIncludes(await check(schema), "takes over");
    }
    await until(async () => {
      const before = cpuMicros(server.pid);
      await sleep(500);
      return cpuMicros(server.pid) - before <= 20_000;
    });
    assertLess(peakResidentMb(server.pid), 550);
    assertEquals(await check({ type: "string" }), undefined);
  },
);
