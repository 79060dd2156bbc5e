// Never run: types_test.ts has the compiler check it. Each marked line must fail to compile.
import { z } from "zod";
import {
  type ApiResult,
  createClient,
  type Schemas,
  TaskError,
  type UntypedSkills,
} from "../../sdk/mod.ts";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends (<T>() => T extends B ? 1 : 2) ? true
  : false;

/** Unlike an annotation, this also refuses `any` and `never`. */
declare function typeOf<Actual>(value: Actual): {
  is<Expected>(...proof: Same<Actual, Expected> extends true ? [] : [never]): void;
};

const client = createClient();

export async function skills(): Promise<void> {
  const routed = await client.send("Hello");
  typeOf(routed.metadata.cost_envelope.actual).is<number | null>();
  typeOf(routed.text).is<string>();
  // @ts-expect-error: a field of another skill's result
  routed.metadata.providerSummary;

  const health = await client.send({ skill: "health-report", prompt: "Well?" });
  typeOf(health.metadata.status).is<"healthy" | "degraded">();
  // @ts-expect-error: a field of another skill's result
  health.metadata.cost_envelope;

  await client.send({ prompt: "Hello", metadata: { combo: "fast-coding", budget: 0.1 } });
  await client.send({ skill: "cost-analysis", prompt: "Spend?", metadata: { range: "7d" } });
  // @ts-expect-error: no such skill
  await client.send({ skill: "smart-rooting", prompt: "Hello" });
  // @ts-expect-error: a budget is a number
  await client.send({ prompt: "Hello", metadata: { budget: "0.1" } });
  // @ts-expect-error: a misspelt input
  await client.send({ prompt: "Hello", metadata: { bugdet: 0.1 } });
  // @ts-expect-error: another skill's input
  await client.send({ skill: "cost-analysis", prompt: "Spend?", metadata: { combo: "x" } });
  // @ts-expect-error: nothing to send
  await client.send({ metadata: { model: "auto" } });
  // @ts-expect-error: two things to send
  await client.send({ prompt: "Hello", messages: [{ content: "Hello" }] });
}

export async function ownSkills(): Promise<void> {
  interface Own {
    translate: { input: { to: string }; output: { from: string } };
  }
  const own = createClient<Own>();
  const result = await own.send({ skill: "translate", prompt: "Hi", metadata: { to: "fr" } });
  typeOf(result.metadata).is<{ from: string }>();
  typeOf((await own.send("Hi")).metadata.truncated).is<boolean>();
  // @ts-expect-error: this skill's input is required
  await own.send({ skill: "translate", prompt: "Hi" });

  const byDefault = createClient<Own, "translate">();
  typeOf((await byDefault.send({ prompt: "Hi", metadata: { to: "fr" } })).metadata.from)
    .is<string>();

  const id: string = "known-only-later";
  const loose = await createClient<UntypedSkills>()
    .send({ skill: id, prompt: "Hi", metadata: { any: 1 } });
  typeOf(loose.metadata).is<Record<string, unknown>>();
}

export async function streams(): Promise<void> {
  for await (const event of client.stream({ skill: "health-report", prompt: "Well?" })) {
    typeOf(event.chunk?.content).is<string | undefined>();
    typeOf(event.metadata?.status).is<"healthy" | "degraded" | undefined>();
  }
  for await (const event of client.streamText({ prompt: "Hello", metadata: { budget: 1 } })) {
    if (event.type === "done") typeOf(event.metadata.response_model).is<string | null>();
    // @ts-expect-error: only the last event has the metadata
    if (event.type === "text") event.metadata;
  }
}

export async function tools(): Promise<void> {
  const result = await client.run({
    prompt: "Rain in Rome?",
    metadata: { budget: 0.1 },
    tools: {
      weather: {
        inputSchema: z.object({ city: z.string(), days: z.int().default(1) }),
        execute: (args) => typeOf(args).is<{ city: string; days: number }>(),
      },
      add: {
        inputSchema: z.object({ a: z.number() }),
        // @ts-expect-error: an argument of another tool
        execute: ({ city }) => city,
      },
      clock: { execute: (args) => typeOf(args).is<unknown>() },
    },
  }, {
    onEvent: (event) => event.type === "done" && typeOf(event.metadata.truncated).is<boolean>(),
  });
  typeOf(result.metadata.cost_envelope.actual).is<number | null>();
  // @ts-expect-error: a tool needs a function
  await client.run({ prompt: "Hi", tools: { clock: { description: "The time." } } });

  const request = { messages: [{ content: "Hi" }], system: "Be brief", files: [new Blob([])] };
  await client.send({ ...request, contextId: "c" }, { idempotencyKey: "k" });
  client.streamText({ ...request, contextId: "c" }, { idempotencyKey: "k" });
}

export async function methods(): Promise<void> {
  typeOf(await client.v1.call("GetTask", { id: "1" })).is<Schemas["V1Task"]>();
  typeOf(await client.v03.call("tasks/get", { id: "1" })).is<Schemas["V03Task"]>();
  typeOf((await client.omniroute.call("tasks/get", { taskId: "1" })).task)
    .is<Schemas["OmniTask"]>();
  typeOf((await client.v1.call("ListTasks")).totalSize).is<number>();
  for await (const event of client.v03.stream("tasks/resubscribe", { id: "1" })) {
    if (event.kind === "status-update") typeOf(event.final).is<boolean>();
  }
  // @ts-expect-error: no such method
  await client.v1.call("GetTasks", { id: "1" });
  // @ts-expect-error: a method of another dialect
  await client.v1.call("tasks/get", { id: "1" });
  // @ts-expect-error: the params of another dialect
  await client.v03.call("tasks/get", { taskId: "1" });
  // @ts-expect-error: the params are required
  await client.v1.call("GetTask");
  // @ts-expect-error: it streams
  await client.v1.call("SubscribeToTask", { id: "1" });
  // @ts-expect-error: it does not stream
  client.v1.stream("GetTask", { id: "1" });
  // @ts-expect-error: 1.0 has no `kind`
  (await client.v1.call("GetTask", { id: "1" })).kind;
}

export async function rest(): Promise<void> {
  typeOf(await client.api.listTasks()).is<Schemas["TaskPage"]>();
  typeOf(await client.api.readMetrics()).is<string>();
  const created: ApiResult<"createKey"> = await client.api.createKey({ body: { name: "agent" } });
  typeOf(created.key).is<string>();
  for await (const task of client.list.tasks({ state: "failed" })) {
    typeOf(task).is<Schemas["OmniTask"]>();
  }
  for await (const event of client.api.httpSubscribeToTask({ path: { id: "1" } })) {
    typeOf(event).is<Schemas["V1StreamEvent"]>();
  }
  // @ts-expect-error: no such operation
  await client.api.listTask();
  // @ts-expect-error: the path's id is required
  await client.api.getTask();
  // @ts-expect-error: no such state
  await client.api.listTasks({ query: { state: "done" } });
  // @ts-expect-error: the body is required
  await client.api.createKey({});
  // @ts-expect-error: it takes no body
  await client.api.listKeys({ body: {} });
  // @ts-expect-error: a listed key has no secret
  (await client.api.listKeys()).keys[0]?.key;
}

export function errors(error: unknown): void {
  if (!(error instanceof TaskError)) return;
  typeOf(error.data.task.id).is<string>();
  typeOf(error.metadata.policy_verdict?.allowed).is<boolean | undefined>();
  typeOf(error.retryAfterMs).is<number | undefined>();
}
