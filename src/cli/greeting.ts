import type { Environment } from "../core/mod.ts";
import type { Server } from "../server.ts";
import { counted, describePriceAge } from "./format.ts";

const TRIAL = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "message/send",
  params: { messages: [{ role: "user", content: "Hello" }] },
});

/** A feed may leave out a provider that is in use, whose prices are then older than the rest. */
function describePrices({ catalog, config }: Server): string {
  const newest = catalog.priceAge();
  const older = config.current.providers
    .filter(({ models }) => models.some(({ price }) => price?.output))
    .flatMap(({ id, vendor, discovery }) => {
      const ageDays = vendor && !discovery ? catalog.priceAge(vendor).ageDays : 0;
      return ageDays > newest.ageDays ? [`; ${id}'s are ${counted(ageDays, "day")} old`] : [];
    });
  return `${describePriceAge(newest)}${older.join("")}. \`catalog update\` renews them.`;
}

/** What start-up prints: where the server is, what it found, and what to do next. */
export function greeting(server: Server, env: Environment): string {
  const { url, config, access } = server;
  const providers = config.current.providers.map(({ id, models }) => {
    const inAuto = models.filter(({ uses }) => uses.length > 0).length;
    const share = inAuto < models.length ? `, ${inAuto} for auto` : "";
    return `${id} (${counted(models.length, "model")}${share})`;
  });
  const keyName = env.OMNIROUTE_API_KEY === undefined ? "YOUR_KEY" : "OMNIROUTE_API_KEY";
  const authorization = access.agentNeedsKey ? ` -H "Authorization: Bearer $${keyName}"` : "";
  const rows = {
    Providers: providers.join(", ") ||
      "none. Add one in the dashboard, set OPENAI_API_KEY or another provider's key, or write omniroute.yaml.",
    Prices: describePrices(server),
    A2A: access.settings.current.a2aEnabled
      ? `on, at ${url}/a2a`
      : "off. Switch it on with --enable, A2A_ENABLED=true, or in the dashboard.",
    Dashboard: `${url}/`,
    "API docs": `${url}/docs`,
    ...(access.setupToken && { "Set up": `${url}/#setup=${access.setupToken}` }),
  };
  return [
    `omniroute-a2a is listening on ${url}`,
    "",
    ...Object.entries(rows).map(([label, value]) => `  ${label.padEnd(11)}${value}`),
    "",
    "Try it:",
    `  curl ${url}/a2a${authorization} -H 'Content-Type: application/json' -d '${TRIAL}'`,
    "",
  ].join("\n");
}
