// The reference's samples and example replies, read from its pages as a reader would copy them.
import { assert, assertEquals, assertGreater, assertMatch } from "@std/assert";
import { pathToFileURL } from "node:url";
import replies from "../../schemas/examples/replies.json" with { type: "json" };
import { collectValues, formatTarget } from "../../src/http/openapi/page/calls.ts";
import { deno, isInstalled, ROOT, run, scratchFolder } from "../sdk/run.ts";
import { startDemo } from "./demo.ts";
import { fillIds, findToolCall, readCalls } from "./guide.ts";
import { checkerFor, operationsOf } from "./published.ts";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const hasRequests = await run("python3", ["-c", "import requests"]).then(() => true, () => false);

async function copySamples(server, page, language) {
  const pattern = new RegExp(`data-language="${language}"[^]*?<code>([^]*?)</code>`, "g");
  return [...(await server.get(page)).body.matchAll(pattern)].map(([, markup]) =>
    markup.replaceAll(/<[^>]+>/g, "").replaceAll(/&([#\w]+);/g, (_, name) => ENTITIES[name])
  );
}

/** Each runs the programs one after another, in one process, and gives what they print. */
const RUNNERS = {
  curl: (programs, env) => run("sh", ["-ec", programs.join("\n")], { env }),
  Python: (programs, env) => run("python3", ["-c", programs.join("\n")], { env }),
  async SDK(programs, env) {
    await using folder = await scratchFolder();
    const sdk = pathToFileURL(`${ROOT}sdk/mod.ts`).href;
    const blocks = programs.map((code) =>
      `try {${code.replace(/^import .*/, "")}} catch (error) { console.log(error); }\n`
    );
    const main = `${folder.path}/main.ts`;
    await Deno.writeTextFile(main, `import { createClient } from "${sdk}";\n${blocks.join("")}`);
    const permissions = ["--allow-net=127.0.0.1", "--allow-env"];
    return await deno(["run", "--check", "--config=deno.json", ...permissions, main], { env });
  },
};
const MISSING = { curl: !isInstalled("curl"), Python: !hasRequests, SDK: false };

for (const [language, runAll] of Object.entries(RUNNERS)) {
  Deno.test(`the samples in ${language}`, { ignore: MISSING[language] }, async (t) => {
    await using server = await startDemo();
    const { calls, guide } = await readCalls(server);

    await t.step("the guide's work on a server with no key", async () => {
      const toolCall = await server.post("/a2a/message:send", guide.get("tool-call").body);
      const samples = await copySamples(server, "/docs", language);
      assertEquals(samples.length, guide.size);
      const output = await runAll(
        samples.map((sample) => fillIds(sample, findToolCall(toolCall.body))),
        { no_proxy: "127.0.0.1", OMNIROUTE_CLIENT_KEY: "" },
      );
      assertMatch(output, /simulated answer[^]*chat\.completion[^]*budget[^]*artifactUpdate/);
      assertMatch(output, /my-chat[^]*INPUT_REQUIRED[^]*temperature/);
      const { task } = (await server.get(`/api/a2a/tasks/${toolCall.body.task.id}`)).body;
      assertMatch(task.artifacts[0].content, /The tool said: .*false/);
    });

    // operations_test.ts shows that these requests work.
    await t.step("each operation's sends the document's example", async () => {
      const received = [];
      await using sink = Deno.serve(
        { hostname: "127.0.0.1", port: 0, onListen() {} },
        async (request) => {
          const { pathname, search } = new URL(request.url);
          const text = await request.text();
          const headers = new Headers(request.headers);
          received.push({ headers, line: `${request.method} ${pathname}${search}`, text });
          return Response.json({});
        },
      );
      const samples = [];
      for (const id of calls.keys()) {
        samples.push(...await copySamples(server, `/docs/${id}`, language));
      }
      await runAll(
        samples.map((sample) => sample.replace(server.url, `http://127.0.0.1:${sink.addr.port}`)),
        { no_proxy: "127.0.0.1", OMNIROUTE_CLIENT_KEY: "sk-test" },
      );
      assertEquals(received.length, calls.size);
      for (const [i, [id, call]] of [...calls].entries()) {
        const { headers, line, text } = received[i];
        assertEquals(line, `${call.verb} ${formatTarget(call)}`, id);
        assertEquals(text ? JSON.parse(text) : undefined, call.body, id);
        const needed = Object.entries(collectValues(call, "header"));
        if (call.operation.security.length > 0) needed.push(["authorization", "Bearer sk-test"]);
        for (const [name, value] of needed) assertEquals(headers.get(name), value, id);
      }
    });
  });
}

Deno.test("every example reply fits its schema, and every call that gives JSON has one", async () => {
  await using server = await startDemo();
  const { document: reference, calls, guide } = await readCalls(server);
  const advice = "If its shape has changed, run tests/contract/record_replies.ts";
  for (const document of [reference, (await server.get("/openapi.json")).body]) {
    const { check } = checkerFor(document);
    const shown = operationsOf(document).flatMap(({ name, responses }) =>
      Object.values(responses).flatMap(({ content = {} }) => Object.values(content))
        .flatMap(({ schema, example, examples = {} }) =>
          [example, ...Object.values(examples).map(({ value }) => value)]
            .filter((value) => value !== undefined).map((value) => ({ name, schema, value }))
        )
    );
    assertGreater(shown.length, 100);
    for (const { name, schema, value } of shown) check(schema, value, `${name}. ${advice}`);
  }

  const { check } = checkerFor(reference);
  for (const [name, { operation }] of guide) {
    const { status, type, values } = replies[`guide.${name}`];
    const { schema } = operation.responses[status].content[type];
    for (const value of values) check(schema, value, `${name}. ${advice}`);
  }
  const lacking = [...calls].filter(([, { operation, reply }]) =>
    !reply && Object.keys(Object.values(operation.responses)[0].content ?? {})
      .some((type) => /json|event-stream/.test(type))
  );
  assertEquals(lacking.map(([id]) => id), ["getOpenApi", "getSchema"], advice);
  assert(replies["guide.refusal"].values[0].error.data.metadata.policy_verdict.allowed === false);
});
