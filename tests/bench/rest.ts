// The median time of everything that is not a send, on a server with many stored tasks.
import { getCall, rpcCall, V1_HEADERS, v1Call } from "./harness/calls.ts";
import { connect, oneByOne } from "./harness/load.ts";
import { figure, median } from "./harness/report.ts";
import { asManager, Stage } from "./harness/stage.ts";

const STORED_TASKS = 100_000;
const CARD = "/.well-known/agent-card.json";
const REPEATS = 21;
/** Keeps a task running for long enough to be subscribed to. */
const PACE = { paced: 2, pauseMs: 50 };

const completed = (text) => /"(TASK_STATE_)?completed"/i.test(text);
const list = (query) => getCall(`/api/a2a/tasks${query}`, '"completed"');
const v1 = (method, params) => rpcCall(method, () => params, completed, V1_HEADERS);
const report = (skill) =>
  rpcCall(
    "message/send",
    () => ({ skill, messages: [{ role: "user", content: "Report" }] }),
    completed,
  );

/** From asking to follow a running task to its first event. */
async function msToSubscribe(server) {
  await using sender = connect({ server, call: v1Call({ stream: true }) }, 0, 1);
  const first = Promise.withResolvers();
  const sent = sender.send(first.resolve).then(() => first.resolve(""));
  const id = `${await first.promise}`.match(/"task":\{"id":"(.+?)"/)?.[1];
  await using follower = connect({ server, call: v1("SubscribeToTask", { id }) }, 0, 1);
  const began = performance.now();
  let ms;
  const followed = await follower.send(() => ms = performance.now() - began);
  await sent;
  if (!followed) throw new Error(`Subscribing failed: ${follower.tally.firstFailure}`);
  return ms;
}

export async function benchRest(options) {
  await using stage = await Stage.open(options, PACE);
  const owner = await stage.withStoredTasks(STORED_TASKS);
  const manager = asManager(owner);
  const page = await fetch(`${owner.url}/api/a2a/tasks?limit=1`, { headers: manager.headers });
  const { tasks: [{ id }], total } = await page.json();
  const { skills } = await (await fetch(owner.url + CARD)).json();
  const reports = skills.map(({ id }) => id).filter((id) => id !== "smart-routing");
  const requests = [
    ["list tasks", manager, list("")],
    ["list tasks by state and skill", manager, list("?state=completed&skill=smart-routing")],
    ["list tasks, the last page", manager, list(`?offset=${STORED_TASKS - 50}`)],
    ["read a task", manager, list(`/${id}`)],
    ["ListTasks", owner, v1("ListTasks", {})],
    ["GetTask", owner, v1("GetTask", { id })],
    ["status", manager, getCall("/api/a2a/status", '"completed"')],
    ["agent card", owner, getCall(CARD, '"smart-routing"')],
    ...reports.map((skill) => [skill, owner, report(skill)]),
  ];
  const rows = [{ measure: "stored tasks", value: figure(total) }];
  const add = (measure, times) => rows.push({ measure, value: figure(median(times), " ms") });
  for (const [name, server, call] of requests) add(name, await oneByOne({ server, call }, REPEATS));
  const subscribing = [];
  while (subscribing.length < REPEATS) subscribing.push(await msToSubscribe(owner));
  add("SubscribeToTask, to the first event", subscribing);
  return rows;
}
