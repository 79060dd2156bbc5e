// A client that a third party's generator makes from the served document, compiled strictly.
import { assertEquals, assertGreater, assertNotMatch } from "@std/assert";
import { deno, isInstalled, run, scratchFolder } from "../sdk/run.ts";
import { startDemo } from "./demo.ts";

const PROGRAM = `import { httpSendMessage, rpc } from "./client/index.ts";

const model = "simulated-premium/sim-sage";

async function overHttpJson(budget: number): Promise<[boolean, number]> {
  const { data } = await httpSendMessage({
    body: {
      message: { messageId: "m-1", role: "ROLE_USER", parts: [{ text: "Hello" }] },
      metadata: { model, budget },
    },
    throwOnError: true,
  });
  if (!("task" in data)) throw new Error("no task");
  const { policy_verdict, cost_envelope } = data.task.metadata ?? {};
  return [policy_verdict?.allowed ?? true, cost_envelope?.actual ?? NaN];
}

async function overJsonRpc(budget: number): Promise<number> {
  const params = { messages: [{ role: "user", content: "Hello" }], metadata: { model, budget } };
  const { data } = await rpc({
    body: { jsonrpc: "2.0", id: 1, method: "message/send", params },
    throwOnError: true,
  });
  if (!("result" in data && data.result && "metadata" in data.result)) throw new Error("no result");
  if ("messageId" in data.result) throw new Error("no task");
  return data.result.metadata?.cost_envelope?.actual ?? NaN;
}

export const mistake = () =>
  httpSendMessage({
    // @ts-expect-error: a budget is a number
    body: { message: { messageId: "m", role: "ROLE_USER", parts: [] }, metadata: { budget: "1" } },
  });

console.log(JSON.stringify([await overHttpJson(0.05), await overHttpJson(0), await overJsonRpc(0.05)]));
`;

Deno.test("a client made by @hey-api/openapi-ts sends a budget and reads the cost, with no cast", {
  ignore: !isInstalled("npm"),
}, async () => {
  assertNotMatch(PROGRAM, /\b(as|any)\b/);
  await using server = await startDemo();
  await using folder = await scratchFolder();
  const cwd = folder.path;
  const document = JSON.stringify((await server.get("/openapi.json")).body);
  await Deno.writeTextFile(`${cwd}/openapi.json`, document);
  await Deno.writeTextFile(`${cwd}/package.json`, '{ "type": "module" }');
  await Deno.writeTextFile(`${cwd}/main.ts`, PROGRAM);
  const quiet = ["--no-audit", "--no-fund", "--prefer-offline", "--ignore-scripts"];
  await run("npm", ["install", ...quiet, "@hey-api/openapi-ts@0.99.0", "typescript@5.9.3"], {
    cwd,
  });
  // Under Deno, since the generator needs a newer Node than the project does.
  const generator = ["run", "-A", "--deny-net", "node_modules/@hey-api/openapi-ts/bin/run.js"];
  await deno([...generator, "-i", "./openapi.json", "-o", "client"], { cwd });

  const strict = "--strict --noEmit --target esnext --module preserve --allowImportingTsExtensions";
  await run("node", ["node_modules/typescript/bin/tsc", ...strict.split(" "), "main.ts"], { cwd });
  const flags = ["--sloppy-imports", `--allow-net=${new URL(server.url).host}`];
  const [[allowed, cost], refused, rpcCost] = JSON.parse(
    await deno(["run", ...flags, "main.ts"], { cwd }),
  );
  assertEquals([allowed, refused], [true, [false, 0]]);
  assertGreater(cost, 0);
  assertEquals(rpcCost, cost);
});
