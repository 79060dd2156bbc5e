/**
 * Runs the server for the conformance kit until it is stopped. See docs/conformance.md.
 *
 *     deno run -A tests/a2a/kit_server.ts 1.0|0.3|smart-routing [PORT]
 */
import { sleep, systemClock } from "../../src/core/mod.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { scenarioSkill } from "./scenario_skill.ts";

/** The kit for 0.3 cancels or continues the task that it has just made. */
async function workThenAsk({ signal }) {
  await sleep(systemClock(), 3_000, signal);
  return { inputRequired: "What next?" };
}

const AGENTS = {
  "1.0": { skills: [scenarioSkill()], defaultSkill: "scenario" },
  "0.3": { skills: [scenarioSkill(workThenAsk)], defaultSkill: "scenario" },
  "smart-routing": {},
};

const [agent, port = "9999"] = Deno.args;
if (!(agent in AGENTS)) throw new Error(`Name the agent: ${Object.keys(AGENTS).join(", ")}`);
const provider = await startProvider();
const server = await startServer({
  ...AGENTS[agent],
  port: Number(port),
  config: { providers: { local: provider.entry() }, push: { allowedHosts: ["localhost"] } },
  // The kit registers webhooks on example.com, which must get nothing.
  resolveHost: () => Promise.resolve([]),
  writeLog: console.error,
});
console.log(`Listening on ${server.url}`);
