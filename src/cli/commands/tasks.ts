import type { Schemas } from "../../../sdk/mod.ts";
import { withManagement } from "../connection.ts";
import type { ClientFlags, Flags } from "../flags.ts";
import { columns, table, time } from "../format.ts";
import { show } from "../terminal.ts";

const DEFAULT_LIMIT = 20;
const PREVIEW_CHARS = 40;

type Task = Schemas["OmniTask"];

export async function list(flags: Flags<"tasks list">): Promise<void> {
  const { skill, limit = DEFAULT_LIMIT } = flags;
  // The server checks the state, and names the ones it knows.
  const state = flags.state as Task["state"] | undefined;
  const tasks = await withManagement(flags, async (client) => {
    const found: Task[] = [];
    for await (const task of client.list.tasks({ state, skill, limit })) {
      if (found.push(task) === limit) break;
    }
    return found;
  });
  await show(flags, { tasks }, () => [
    table(
      ["Id", "State", "Skill", "Created", "Prompt"],
      tasks.map((task) => [task.id, task.state, task.skill, time(task.createdAt), preview(task)]),
    ) || "There are no tasks.",
  ]);
}

export async function get(flags: ClientFlags, id: string): Promise<void> {
  const { task } = await withManagement(flags, ({ api }) => api.getTask({ path: { id } }));
  const route = task.metadata.routing_explanation;
  await show(flags, { task }, () => [
    columns([
      ["Task", task.id],
      ["State", task.state],
      ["Skill", task.skill],
      ["Prompt", preview(task)],
      ...typeof route === "string" ? [["Route", route]] : [],
    ]),
    columns(task.events.map(({ timestamp, state, message = "" }) => [timestamp, state, message])),
    ...task.artifacts.filter(({ type }) => type !== "json").map(({ content }) => content.trimEnd()),
  ]);
}

export async function cancel(flags: ClientFlags, id: string): Promise<void> {
  const { task } = await withManagement(flags, ({ api }) => api.cancelTask({ path: { id } }));
  await show(flags, { task }, () => [`Task ${task.id} is ${task.state}.`]);
}

function preview({ input }: Task): string {
  const prompt = input.messages.at(-1)?.content.trim() ?? "";
  return prompt.length > PREVIEW_CHARS ? `${prompt.slice(0, PREVIEW_CHARS - 1)}…` : prompt;
}
