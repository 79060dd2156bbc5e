const MISSING = "A task that is unknown, has expired or is someone else's is -32001.";
const REFUSALS = "An unknown skill, model or combo is -32602, a part that cannot be used " +
  "-32005, and a message to a task that has ended -32004.";

/** What the methods of A2A 0.3 and 1.0 do alike, on every binding. */
export const DOCS = {
  send: {
    summary: "Send a message",
    description: "Runs `metadata.skill`, by default `smart-routing`, and waits until the task " +
      "ends or asks for input, unless `configuration` says not to. A provider failure is a " +
      `failed task, not an error. ${REFUSALS}`,
  },
  stream: {
    summary: "Send a message and stream the task",
    description: "The task comes first, then its status and artifact updates. A chunk with " +
      "`append: false` replaces the text so far. Hanging up leaves the task running. " + REFUSALS,
  },
  get: { summary: "Read a task", description: `A running task has its text so far. ${MISSING}` },
  cancel: {
    summary: "Cancel a task",
    description: `Aborts the provider call. A task that has ended is -32002. ${MISSING}`,
  },
  subscribe: {
    summary: "Follow a task",
    description: `A snapshot with the text so far, then every later update. ${MISSING}`,
  },
  list: {
    summary: "List tasks",
    description: "The caller's tasks, the most recently changed first.",
  },
  setWebhook: {
    summary: "Add or replace a webhook",
    description: "Each later change of the task's status is posted to it, in order, with " +
      `retries. A target that is not public is -32602. ${MISSING}`,
  },
  getWebhook: {
    summary: "Read a webhook",
    description: `An unknown webhook is -32001. ${MISSING}`,
  },
  listWebhooks: { summary: "List a task's webhooks", description: `Oldest first. ${MISSING}` },
  deleteWebhook: {
    summary: "Delete a webhook",
    description: `Deleting one that is gone succeeds. ${MISSING}`,
  },
  extendedCard: {
    summary: "Read the agent card as a known caller",
    description: "The public card's content, with only the fields of this protocol version. " +
      "While the agent takes callers without a key there is none, and the answer is -32004.",
  },
};

export const EXAMPLE_PROMPT = "Write a haiku about routers.";
/** `.invalid` never resolves, so trying the example sends nothing anywhere. */
export const EXAMPLE_WEBHOOK = { id: "my-hook", url: "https://hooks.example.invalid/a2a" };
