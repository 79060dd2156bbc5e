import {
  cancelTaskRoute,
  getTaskRoute,
  LARGEST_TASK_PAGE,
  listTasksRoute,
} from "../../../schemas/routes/tasks.ts";
import type { OmniTask } from "../../../schemas/rpc/omniroute.ts";
import { omniroute } from "../../a2a/mod.ts";
import type { Task, Tasks } from "../../tasks/mod.ts";
import type { Api } from "../api.ts";

export function mountTaskRoutes(api: Api, tasks: Tasks): void {
  const encode = (task: Task): OmniTask => omniroute.encodeTask(task, tasks.expiresAt(task));

  api.route(listTasksRoute, async (c) => {
    const { state, skill, ...query } = c.req.valid("query");
    const limit = Math.min(Math.max(query.limit, 1), LARGEST_TASK_PAGE);
    const offset = Math.max(query.offset, 0);
    const states = state && omniroute.statesShownAs(state);
    const page = await tasks.list(
      { order: "created", states, skill: skill || undefined, limit, offset },
      c.var.caller,
    );
    return c.json({ tasks: page.tasks.map(encode), total: page.total, limit, offset }, 200);
  });

  api.route(getTaskRoute, async (c) => {
    return c.json({ task: encode(await tasks.get(c.req.valid("param").id, c.var.caller)) }, 200);
  });

  api.route(cancelTaskRoute, async (c) => {
    const task = await tasks.cancel(c.req.valid("param").id, c.var.caller);
    return c.json({ task: omniroute.encodeRef(task) }, 200);
  });
}
