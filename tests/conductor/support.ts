import { ManualClock } from "../support/clock.ts";
import { startHub } from "../support/hub.ts";
import { startServer } from "../support/server.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";

export const HUB_TOKEN = "hub-token-123456";
export const REPO = { url: "https://example.com/app.git" };

const recall = testSkill("recall", async (_task, { earlierTurns }) => (
  { metadata: { turns: (await earlierTurns()).map(({ parts }) => parts[0].text) } }
));

export function job(changes = {}, conductor = {}) {
  return {
    messages: [{ role: "user", content: "fix it" }],
    metadata: { conductor: { repo: REPO, ...conductor } },
    ...changes,
  };
}

export function taskIn(server, id, state) {
  return until(async () => {
    const { task } = (await server.get(`/api/a2a/tasks/${id}`)).body;
    return task?.state === state && task;
  });
}

/** A server on a manual clock that is reading a hub's events. */
export async function withHub(env = {}) {
  const hub = startHub();
  const clock = new ManualClock();
  const server = await startServer({
    clock,
    skills: [recall],
    env: { CONDUCTOR_HUB_URL: `${hub.url}/`, CONDUCTOR_HUB_TOKEN: HUB_TOKEN, ...env },
  });
  await until(() => hub.readers.size === 1 && hub.callsTo("GET /v1/runners").length === 1);
  return {
    hub,
    clock,
    server,
    delegate: (body = job(), client = server) => client.post("/api/a2a/tasks", body),
    /** Lets seconds pass until `probe` holds. */
    tickUntil: (probe) =>
      until(async () => {
        if (probe()) return true;
        clock.advance(1000);
        // A round trip lets the work that fell due reach the hub before more time passes.
        await server.get("/readyz");
      }),
    async [Symbol.asyncDispose]() {
      await server.close();
      await hub[Symbol.asyncDispose]();
    },
  };
}
