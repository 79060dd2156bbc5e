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
  /** With the order "created". */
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

const STILL_KEPT = `(updated_at > ? OR NOT ${stateIn(FINAL_STATES)})`;
const BY_CHANGE = "updated_at DESC, id DESC";
/** With this many matches, walking back from the newest task fills a page sooner than sorting. */
const MANY_MATCHES = 5_000;

/** Pages and counts of stored tasks. */
export class TaskLists {
  readonly #services: TaskServices;
  #reusable: { counts: TaskCounts; until: number } | undefined;

  constructor(services: TaskServices) {
    this.#services = services;
  }

  /** `beforeLoading` is told the size of the page. */
  async page(query: TaskQuery, beforeLoading: (bytes: number) => Promise<void>): Promise<TaskPage> {
    const { db } = this.#services;
    const cutoff = retentionCutoff(this.#services);
    const [stored, gone] = await Promise.all([
      this.#count(matching(query)),
      this.#count(matching(query, sql(`${stateIn(FINAL_STATES)} AND updated_at <= ?`, cutoff))),
    ]);
    // Leaving out the test for tasks that await the sweep lets a walk stay within an index.
    const kept = gone > 0 ? [sql(STILL_KEPT, cutoff)] : [];
    const candidates = query.order === "updated"
      ? lastChanged(query, kept)
      : lastCreated(query, kept, stored);
    const order = query.order === "updated" ? BY_CHANGE : "id DESC";
    const sized = await db.read(
      Sized,
      `SELECT id, input_bytes + output_bytes AS bytes FROM tasks WHERE id IN (${candidates.sql})
       ORDER BY ${order}`,
      ...candidates.values,
    );
    let room = this.#services.config.current.limits.listPageBytes;
    const fitting = sized.slice(0, query.limit)
      .filter(({ bytes }, index) => (room -= bytes) >= 0 || index === 0);
    const size = fitting.reduce((sum, { bytes }) => sum + bytes, 0);
    await beforeLoading(size);
    const ids = fitting.map(({ id }) => id);
    const loaded = new Map((await loadTasks(db, ids, size)).map(({ task }) => [task.id, task]));
    return {
      tasks: ids.flatMap((id) => loaded.get(id) ?? []),
      total: Math.max(0, stored - gone),
      hasMore: sized.length > ids.length,
    };
  }

  async counts(): Promise<TaskCounts> {
    const { db, runtime: { clock } } = this.#services;
    if (this.#reusable && clock.now() < this.#reusable.until) return this.#reusable.counts;
    const matches = matching({}, sql(STILL_KEPT, retentionCutoff(this.#services)));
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

  async #count({ sql: clause, values }: Statement): Promise<number> {
    const select = `SELECT COUNT(*) AS total FROM tasks ${clause}`;
    return (await this.#services.db.read(Total, select, ...values))[0]?.total ?? 0;
  }
}

function matching(filter: TaskFilter, ...more: Statement[]): Statement {
  const columns = where({
    "owner = ?": filter.owner,
    "skill = ?": filter.skill,
    "context_id = ?": filter.contextId,
    "updated_at >= ?": filter.updatedSince,
  });
  const tests = filter.states ? [sql(stateIn(filter.states)), ...more] : more;
  // With no clause at all, SQLite counts by pages and not by rows.
  if (columns.values.length + tests.length === 0) return sql("");
  return joined([columns, ...tests], " AND ");
}

function joined(pieces: Statement[], glue: string): Statement {
  return sql(
    pieces.map((piece) => piece.sql).join(glue),
    ...pieces.flatMap(({ values }) => values),
  );
}

/** Selects the ids on the page, and one more. */
function lastCreated(query: TaskQuery, kept: Statement[], matches: number): Statement {
  const { sql: clause, values } = matching(query, ...kept);
  // Ids sort by creation. The expression keeps the planner off the key, and on the covering index.
  const order = matches >= MANY_MATCHES ? "id" : "id || ''";
  const select = `SELECT id FROM tasks ${clause} ORDER BY ${order} DESC LIMIT ? OFFSET ?`;
  return sql(select, ...values, query.limit + 1, query.offset ?? 0);
}

/** The same by time of change, in which the index holds each state's tasks. */
function lastChanged(query: TaskQuery, kept: Statement[]): Statement {
  const { after, limit, states = TASK_STATES } = query;
  const start = after ? [sql("(updated_at, id) < (?, ?)", after.updatedAt, after.id)] : [];
  const newest = `ORDER BY ${BY_CHANGE} LIMIT ?`;
  const ofEachState = joined(
    states.map((state) => {
      const { sql: clause, values } = matching({ ...query, states: [state] }, ...kept, ...start);
      const select = `SELECT * FROM (SELECT id, updated_at FROM tasks ${clause} ${newest}) AS one`;
      return sql(select, ...values, limit + 1);
    }),
    " UNION ALL ",
  );
  return sql(
    `SELECT id FROM (${ofEachState.sql}) AS every ${newest}`,
    ...ofEachState.values,
    limit + 1,
  );
}
