export { agentMessage, taskEvent } from "./events.ts";
export type { Subscription } from "./feed.ts";
export type { Delegate, Started, TaskRequest } from "./request.ts";
export type { StoredTasks } from "./stored_tasks.ts";
export * from "./task.ts";
export type { TaskCounts, TaskPage, TaskQuery } from "./task_lists.ts";
export { Tasks } from "./tasks.ts";
