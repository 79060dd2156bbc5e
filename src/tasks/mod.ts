export { checkMessageCounts } from "./admission.ts";
export { agentMessage, taskEvent } from "./events.ts";
export type { Subscription } from "./feed.ts";
export type { Delegate, Delivery, Started, TaskRequest } from "./request.ts";
export { StoredTasks } from "./stored_tasks.ts";
export * from "./task.ts";
export type { TaskCounts, TaskPage, TaskQuery } from "./task_lists.ts";
export { Tasks } from "./tasks.ts";
