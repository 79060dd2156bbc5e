import {
  assert,
  assertEquals,
  assertGreater,
  assertMatch,
  assertStringIncludes,
} from "@std/assert";
import axe from "axe-core";
import { z } from "zod";
import { launchBrowser, noBrowser } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { testSkill } from "../support/skill.ts";
import { startDemo } from "./demo.ts";
import { checkerFor, operationsOf } from "./published.ts";

const KEY = "operator-key-for-the-docs";
const DESKTOP = { width: 1400, height: 900 };
const PHONE = { width: 360, height: 740 };

Deno.test("the reference is public, and each of its links leads somewhere", async () => {
  await using server = await startServer({ env: { OMNIROUTE_API_KEY: KEY }, enable: false });
  const visitor = server.as();
  const guide = await visitor.get("/docs");
  assertMatch(guide.headers.get("content-security-policy"), /^default-src 'none'(?!.*unsafe)/);
  assertEquals((await visitor.get("/docs/")).body, guide.body);
  assertStringIncludes((await visitor.get("/docs/createKey/")).body, '"../docs/docs.css"');

  const found = (await visitor.get("/docs/search.json")).body.map(({ id }) => id);
  const linked = [...guide.body.matchAll(/(?:href|src)="([^"]+)"/g)].map(([, address]) => address);
  const addresses = [...found, ...linked].map((address) => new URL(address, `${server.url}/docs`));
  assertGreater(addresses.length, 500);
  for (const [path, links] of Map.groupBy(addresses, ({ pathname }) => pathname)) {
    const { status, body } = await visitor.get(path);
    assertEquals(status, 200, path);
    const missing = links.filter(({ hash }) => hash && !body.includes(`id="${hash.slice(1)}"`));
    assertEquals(missing.map(String), []);
  }

  const { headers } = await visitor.get("/docs/docs.js");
  const unchanged = { headers: { "if-none-match": headers.get("etag") } };
  assertEquals((await visitor.get("/docs/docs.js", unchanged)).status, 304);
  assertEquals((await visitor.get("/docs/constructor")).status, 404);
});

Deno.test("an embedder's skill has a page, on which its text stays text", async () => {
  const Tree = z.object({
    "<b>label": z.string().describe("A <img src=x> label."),
    get children() {
      return z.array(Tree);
    },
  });
  const skill = testSkill("acme/outline", () => ({ metadata: {} }), {
    description: "<script>alert(1)</script>",
    input: z.object({ tree: Tree }),
  });
  await using server = await startServer({ skills: [skill] });
  const { body } = await server.get("/docs/skill.acme%2Foutline");
  for (const text of ["&lt;b&gt;label", "&lt;img src=x&gt;", "&lt;script&gt;alert"]) {
    assertStringIncludes(body, text);
  }
  assertEquals(body.match(/<(b|img|script)[ >]/g), ["<script "]);
});

Deno.test("a new user reads /docs in a browser", { ignore: noBrowser }, async (t) => {
  const endless = testSkill("endless", (_task, context) => {
    context.emit("So far");
    return new Promise((end) => context.signal.onabort = () => end({ metadata: {} }));
  });
  await using server = await startDemo({ env: { OMNIROUTE_API_KEY: KEY }, skills: [endless] });
  await using browser = await launchBrowser();
  const { page, problems } = await browser.open("about:blank", { viewport: DESKTOP });
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));

  const open = (topic = "") => page.goto(`${server.url}/docs${topic && `/${topic}`}`);
  const field = (path) => page.locator(`[id="${path}"]`);
  const keyBox = page.getByLabel("API key", { exact: true });

  /** Sends a form, with `edit` applied to its body, and gives the status and the text shown. */
  async function send({ form = page.locator("form"), edit } = {}) {
    if (edit) {
      const body = JSON.parse(await form.locator("textarea").inputValue());
      edit(body);
      await form.locator("textarea").fill(JSON.stringify(body));
    }
    await form.getByRole("button", { name: "Send" }).click();
    const status = await form.locator("output", { hasText: /^\d/ }).innerText();
    return { status: parseInt(status), text: await form.locator(".live").textContent() };
  }
  const sendForJson = async (options) => JSON.parse((await send(options)).text);

  await t.step("advice on which interface to use is on the first screen", async () => {
    await open();
    const advice = page.locator("p", { hasText: "Which interface should you use?" });
    assertMatch(await advice.innerText(), /\/v1[^]*OmniRoute dialect[^]*A2A 1\.0/);
    const { y, height } = await advice.boundingBox();
    assertGreater(DESKTOP.height, y + height);
  });

  await t.step("a send shows its routing fields and its result's, with no click", async () => {
    const sends = [
      ["omniroute.message_send", "params", "result"],
      ["v1.SendMessage", "params", "result.task"],
      ["v03.message_send", "params", "result"],
      ["httpSendMessage", "body", "reply.task"],
    ];
    for (const [topic, input, output] of sends) {
      await open(topic);
      const paths = [
        ...["budget", "model", "combo"].map((name) => `${input}.metadata.${name}`),
        ...["cost_envelope.actual", "usage"].map((name) => `${output}.metadata.${name}`),
      ];
      for (const path of paths) assert(await field(path).isVisible(), `${topic}: ${path}`);
    }
  });

  await t.step("the result's fields, the router's words and a refusal are explained", async () => {
    await open("omniroute.message_send");
    const meanings = {
      "policy_verdict": /budget/,
      "finish_reason": /length: the output cap/,
      "usage": /tokens/,
      "resilience_trace.event": /hedge_lost: it was aborted/,
    };
    for (const [name, meaning] of Object.entries(meanings)) {
      assertMatch(await field(`result.metadata.${name}`).textContent(), meaning);
    }
    await open();
    const guide = await page.locator("main").innerText();
    for (const word of ["target", "combo", "hedge"]) assertStringIncludes(guide, `A ${word} is `);
    assertMatch(guide, /When a budget refuses[^]*402[^]*"allowed": false/);
  });

  await t.step("search finds what people look for, and leads to it", async () => {
    const wanted = {
      "prompt": "Send a prompt",
      "cost": "Budgets and costs",
      "error": "Errors",
      "conversation": "Conversations",
      "create key": "Create an API key",
      "how do I cancel": "Cancel a task",
      "message/send": "Send a prompt",
      "buget": "Budgets and costs",
      "policy_verdict": "policy_verdict",
    };
    const search = async (phrase) => {
      await page.getByRole("searchbox").fill(phrase);
      await page.getByText(`found for “${phrase}”`).waitFor();
      return await page.locator("#results strong").allInnerTexts();
    };
    for (const [phrase, title] of Object.entries(wanted)) {
      const titles = await search(phrase);
      assert(titles.slice(0, 5).includes(title), `${phrase}: ${titles}`);
    }
    assertEquals(await search("zzzzqq"), []);
    await search("cache_write_tokens");
    await page.keyboard.press("Enter");
    await page.waitForURL(/#result\.metadata\.usage\.cache_write_tokens$/);
    await field("result.metadata.usage.cache_write_tokens").waitFor();
  });

  await t.step("one key serves every call, and the latest is the one sent", async () => {
    await open("createKey");
    await keyBox.fill(` ${KEY} `);
    const created = await send();
    assertEquals(created.status, 201);
    await open("getAuthStatus");
    assertEquals((await sendForJson()).credential, "operator");
    await keyBox.fill(JSON.parse(created.text).key);
    assertEquals((await sendForJson()).credential, "key");
    await keyBox.fill(KEY);
    await open("revokeKey");
    assertEquals((await send()).status, 200);
    assertEquals((await server.get("/api/keys")).body.keys, []);
  });

  await t.step("the default id is the task last made, and a prompt is sent as typed", async () => {
    await open("omniroute.message_send");
    const prompt = "What is TASK_ID?";
    await sendForJson();
    const { result: { task: a } } = await sendForJson({
      edit: ({ params }) => params.messages[0].content = prompt,
    });
    await open("v1.SendMessage");
    const { result: { task: b } } = await sendForJson({
      edit: ({ params }) =>
        Object.assign(params, {
          metadata: { skill: endless.id },
          configuration: { returnImmediately: true },
        }),
    });
    await open("omniroute.tasks_get");
    const read = await sendForJson({ edit: ({ params }) => params.taskId = a.id });
    assertEquals(read.result.task.input.messages[0].content, prompt);
    await open("cancelTask");
    assertEquals((await sendForJson()).task, { id: b.id, state: "cancelled" });
  });

  await t.step("a stream is shown as it arrives, and can be stopped", async () => {
    await open("omniroute.message_stream");
    const editor = page.locator("textarea");
    await editor.fill((await editor.inputValue()).replace("smart-routing", endless.id));
    await page.getByRole("button", { name: "Send" }).click();
    await page.locator(".live", { hasText: "So far" }).waitFor();
    await page.getByRole("button", { name: "Stop" }).click();
    await page.getByText("Stopped", { exact: true }).waitFor();
  });

  await t.step("the guide's tool loop works unedited", async () => {
    await open();
    for (const summary of await page.locator("#tools .try summary").all()) await summary.click();
    const [call, result] = await page.locator("#tools form").all();
    assertMatch((await send({ form: call })).text, /INPUT_REQUIRED/);
    assertMatch((await send({ form: result })).text, /The tool said/);
  });

  await t.step("an example reply is a real one, which fits its schema", async () => {
    await open("omniroute.message_send");
    const reply = JSON.parse(await page.locator(".example pre").innerText());
    assertMatch(reply.result.metadata.routing_explanation, /^Selected sim-/);
    const document = (await server.get("/openapi.json")).body;
    const { responses } = operationsOf(document).find(({ name }) => name === "POST /a2a");
    checkerFor(document).check(responses[200].content["application/json"].schema, reply, "reply");
  });

  await t.step("it is readable on a phone and a desktop, in light and in dark", async () => {
    const looks = [["", "light", PHONE], ["", "dark", DESKTOP], ["v1.SendMessage", "dark", PHONE], [
      "listTasks",
      "light",
      DESKTOP,
    ]];
    for (const [topic, colorScheme, viewport] of looks) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(viewport);
      await open(topic);
      await page.evaluate(axe.source);
      const faults = await page.evaluate(async () => {
        const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
        for (const details of document.querySelectorAll("main details")) details.open = true;
        const narrow = [...document.querySelectorAll("main p")]
          .filter(({ clientWidth }) => clientWidth < 240);
        return [
          ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          ...narrow.map(({ textContent }) => `narrow: ${textContent}`),
          ...document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [],
        ];
      });
      assertEquals(faults, [], `${topic} in ${colorScheme}`);
    }
    await page.setViewportSize(PHONE);
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("link", { name: "Budgets and costs", exact: true }).click();
    await page.waitForURL(/docs#budgets-and-costs$/);
  });

  assertEquals([...origins].filter((origin) => origin !== "null"), [server.url]);

  await t.step("it works beneath a proxy's path", async () => {
    await using proxy = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
      const path = /^\/llm(\/.*)/.exec(new URL(request.url).pathname)?.[1];
      if (!path) return new Response(null, { status: 404 });
      const { method, body } = request;
      const headers = { authorization: request.headers.get("authorization") ?? "" };
      return fetch(server.url + path, { method, body, headers });
    });
    await page.goto(`http://127.0.0.1:${proxy.addr.port}/llm/docs`);
    await keyBox.fill(KEY);
    await page.getByRole("searchbox").fill("create key");
    await page.keyboard.press("Enter");
    await page.waitForURL(/\/llm\/docs\/createKey$/);
    assertEquals((await send()).status, 201);
    await page.close();
  });

  assertEquals(problems, []);
});
