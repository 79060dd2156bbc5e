import { z } from "zod";
import { SECOND } from "../core/mod.ts";
import { sql, type Statement, where } from "../store/mod.ts";
import { retentionCutoff, type TaskServices } from "./services.ts";
import { FINAL_STATES, type Task, TASK_STATES, type TaskState } from "./task.ts";
import { loadTasks } from "./task_rows.ts";

export interface TaskFilter {
  owner?: string | undefined;
  states?: readonly TaskState[] | undefined;
  skill?: string | undefined;
  contextId?: string | undefined;
  updatedSince?: number | undefined;
}

export interface TaskQuery extends TaskFilter {
  /** Newest first, by either time. */
  order: "created" | "updated";
  limit: number;
  offset?: number | undefined;
  /** With the order "updated": start after this task's place, even if the task has gone. */
  after?: { updatedAt: number; id: string } | undefined;
}

export interface TaskPage {
  /** Fewer than asked for when the page reached `limits.listPageBytes`. */
  tasks: Task[];
  /** All matches, before paging. */
  total: number;
  hasMore: boolean;
}

export interface TaskCounts {
  byState: ReadonlyMap<TaskState, number>;
  lastChangeAt: number | null;
}

const Total = z.object({ total: z.number() });
const Sized = z.object({ id: z.string(), bytes: z.number() });
const StateCount = z.object({ state: z.enum(TASK_STATES), total: z.number(), last: z.number() });

// Counting is linear and its route is public, so counts this large are reused for a moment.
const COUNTS_WORTH_REUSING = 10_000;
const COUNTS_REUSED_MS = 2 * SECOND;

export function stateIn(states: readonly TaskState[]): string {
  return `state IN (${states.map((state) => `'${state}'`).join()})`;
}

/** Pages and counts of stored tasks. */
export class TaskLists {
  readonly #services: TaskServices;
  #reusable: { counts: TaskCounts; until: number } | undefined;

  constructor(services: TaskServices) {
    this.#services = services;
  }

  async page(query: TaskQuery): Promise<TaskPage> {
    const { db } = this.#services;
    const matches = this.#matching(query);
    const [[count], sized] = await Promise.all([
      db.read(Total, `SELECT COUNT(*) AS total FROM tasks ${matches.sql}`, ...matches.values),
      this.#sizes(query, matches),
    ]);
    let room = this.#services.config.current.limits.listPageBytes;
    const ids = sized.slice(0, query.limit)
      .filter(({ bytes }, index) => (room -= bytes) >= 0 || index === 0)
      .map(({ id }) => id);
    const loaded = new Map((await loadTasks(db, ids)).map(({ task }) => [task.id, task]));
    return {
      tasks: ids.flatMap((id) => loaded.get(id) ?? []),
      total: count?.total ?? 0,
      hasMore: sized.length > ids.length,
    };
  }

  async counts(): Promise<TaskCounts> {
    const { db, runtime: { clock } } = this.#services;
    if (this.#reusable && clock.now() < this.#reusable.until) return this.#reusable.counts;
    const matches = this.#matching({});
    const rows = await db.read(
      StateCount,
      `SELECT state, COUNT(*) AS total, MAX(updated_at) AS last FROM tasks ${matches.sql}
       GROUP BY state`,
      ...matches.values,
    );
    const counts = {
      byState: new Map(rows.map(({ state, total }) => [state, total])),
      lastChangeAt: rows.length === 0 ? null : Math.max(...rows.map(({ last }) => last)),
    };
    if (rows.some(({ total }) => total > COUNTS_WORTH_REUSING)) {
      this.#reusable = { counts, until: clock.now() + COUNTS_REUSED_MS };
    }
    return counts;
  }

  /** The ids on the page and one more, with their sizes, found without reading any task. */
  #sizes(query: TaskQuery, matches: Statement): Promise<z.infer<typeof Sized>[]> {
    const { after, limit, offset = 0 } = query;
    const start = after ? sql("AND (updated_at, id) < (?, ?)", after.updatedAt, after.id) : sql("");
    const order = orderOf(query);
    return this.#services.db.read(
      Sized,
      `SELECT id, input_bytes + output_bytes AS bytes FROM tasks WHERE id IN (
         SELECT id FROM tasks ${matches.sql} ${start.sql} ORDER BY ${order} LIMIT ? OFFSET ?
       ) ORDER BY ${order}`,
      ...matches.values,
      ...start.values,
      limit + 1,
      offset,
    );
  }

  #matching(filter: TaskFilter): Statement {
    const { sql: text, values } = where({
      "owner = ?": filter.owner,
      "skill = ?": filter.skill,
      "context_id = ?": filter.contextId,
      "updated_at >= ?": filter.updatedSince,
      [`(updated_at > ? OR NOT ${stateIn(FINAL_STATES)})`]: retentionCutoff(this.#services),
    });
    return sql(filter.states ? `${text} AND ${stateIn(filter.states)}` : text, ...values);
  }
}

function orderOf({ order, owner, states, skill, contextId }: TaskQuery): string {
  if (order === "updated") return "updated_at DESC, id DESC";
  // Ids sort by creation. With a filter, walking the key would read every row that fails it, so
  // the expression steers the planner to the covering index.
  return (owner ?? states ?? skill ?? contextId) === undefined ? "id DESC" : "id || '' DESC";
}
