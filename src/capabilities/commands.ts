import { DEFAULT_DATA_DIR, DEFAULT_HOST, DEFAULT_PORT } from "../core/mod.ts";

export const PROGRAM = "omniroute-a2a";

export interface OptionSpec {
  type: "switch" | "text" | "list" | "port" | "count" | "usd" | "json";
  /** What the help calls its value. A switch has none. */
  value?: string;
  about: string;
}

export interface CommandSpec {
  summary: string;
  details?: string;
  /** As the help shows them: `<id>` is required, and `[words...]` takes any number. */
  args?: Readonly<Record<string, string>>;
  /** By name: `dataDir` is `--data-dir`. */
  options: Readonly<Record<string, OptionSpec>>;
  examples: readonly string[];
}

export const EXIT_CODES = {
  done: { code: 0, meaning: "done" },
  failed: { code: 1, meaning: "the task failed, the server refused, or the set-up is faulty" },
  usage: { code: 2, meaning: "the command line is wrong" },
  unreachable: { code: 3, meaning: "the server cannot be reached" },
  degraded: { code: 4, meaning: "health found the server degraded" },
  interrupted: { code: 130, meaning: "interrupted" },
} as const;

export function formatFlag(name: string, { value }: OptionSpec): string {
  const flag = `--${name.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return value ? `${flag} <${value}>` : flag;
}

function takes<const Type extends OptionSpec["type"]>(
  type: Type,
  value: string,
  about: string,
): OptionSpec & { type: Type } {
  return { type, value, about };
}

const DATA_DIR = `default: DATA_DIR, or ${DEFAULT_DATA_DIR}`;
const dataDir = takes("text", "dir", `the server's data folder (${DATA_DIR})`);
const config = takes("text", "file", "the config (default: OMNIROUTE_CONFIG, or omniroute.yaml)");
const json = { type: "switch", about: "print JSON, for scripts" } as const;

const listening = {
  host: takes("text", "host", `the address to listen on (default: ${DEFAULT_HOST})`),
  port: takes("port", "port", `the port to listen on (default: PORT, or ${DEFAULT_PORT})`),
};

const client = {
  json,
  url: takes("text", "url", `the server (default: OMNIROUTE_BASE_URL, or PORT on ${DEFAULT_HOST})`),
  key: takes(
    "text",
    "key",
    "an API key or access token (default: OMNIROUTE_CLIENT_KEY, else OMNIROUTE_API_KEY)",
  ),
  dataDir: takes("text", "dir", `where a local server's set-up token is (${DATA_DIR})`),
};

const taskId = { "<id>": "the task's id" };
const providerId = { "<id>": "the provider's id" };
const comboName = { "<name>": "the combo's name" };
const entry = takes("json", "json", "fields of its entry in a config file, as a JSON object");

const period = {
  range: takes(
    "text",
    "range",
    "today, yesterday, this-month, last-month, 1h, 1d, 7d, 30d, 90d, ytd or all (default: 30d)",
  ),
  from: takes("text", "date", "the first day in UTC, such as 2027-01-01"),
  to: takes("text", "date", "the last day in UTC, which is included"),
};

/** What each first word of a two-word command stands for. Alone, it runs its first command. */
export const GROUPS: Readonly<Record<string, string>> = {
  tasks: "list, read and cancel tasks",
  providers: "list, add, test and delete providers",
  combos: "list, add and delete combos",
  keys: "list, create, change, rotate and revoke API keys",
  catalog: "list the providers that can be used by name, and update their prices",
  alerts: "list recent alerts, and send a test",
  config: "check the config",
  password: "replace a lost password",
};

const keyTerms = {
  manage: { type: "switch", about: "let it manage the server too" },
  budget: takes("usd", "usd", "the most it may spend in each period"),
  period: takes("text", "period", "the budget's period, day or month (default: month)"),
  rpm: takes("count", "count", "the most requests it may make in a minute"),
  tpm: takes("count", "count", "the most tokens it may use in a minute"),
  allow: takes("list", "targets", "the only providers, models and combos it may use"),
  defaultModel: takes("text", "model", "the model or combo for a request that names none"),
  expires: takes("text", "time", "when it stops working: a date, or a time with its zone"),
} as const;

/** Every command. The argument parser, `--help` and the capability catalog are built from this. */
export const COMMANDS = {
  "start": {
    summary: "run the server",
    details: "SIGINT or SIGTERM lets running tasks finish, and a second one ends them. SIGHUP " +
      "reloads the config.",
    options: {
      enable: { type: "switch", about: "switch A2A on, and remember that (or set A2A_ENABLED)" },
      ...listening,
      config,
      dataDir,
    },
    examples: ["start --enable", "start --port 8080 --config team.yaml"],
  },
  "demo": {
    summary: "run the server, switched on, with simulated providers",
    details: "It needs no key, and keeps its data in the subfolder demo of the data folder.",
    options: { ...listening, dataDir },
    examples: ["demo"],
  },
  "send": {
    summary: "send a prompt and stream the answer",
    details: "Piped input is added after the words. The answer goes to standard output, and the " +
      "route and cost to standard error. Ctrl-C cancels the task.",
    args: { "[words...]": "the prompt" },
    options: {
      model: takes("text", "model", "auto, an auto/… variant, provider/model, or a model's id"),
      combo: takes("text", "combo", "a combo from the config; overrides --model"),
      budget: takes("usd", "usd", "the most it may cost; 0 allows free models only"),
      maxTokens: takes("count", "count", "a cap on the answer's length"),
      system: takes("text", "text", "a system prompt"),
      skill: takes("text", "skill", "the skill to run (default: smart-routing)"),
      metadata: takes("json", "json", "more of the skill's input, as a JSON object"),
      whole: {
        type: "switch",
        about: "print the answer only once it is whole, so that one cut midway fails over",
      },
      ...client,
    },
    examples: [
      'send "Write a haiku about routers."',
      'send --model auto/cheap --budget 0.01 "Summarize this." < notes.txt',
      "send --skill list-capabilities",
    ],
  },
  "tasks list": {
    summary: "list tasks, newest first",
    options: {
      state: takes("text", "state", "only submitted, working, completed, failed or cancelled"),
      skill: takes("text", "skill", "only tasks of this skill"),
      limit: takes("count", "count", "how many to show (default: 20)"),
      ...client,
    },
    examples: ["tasks list --state failed"],
  },
  "tasks get": {
    summary: "show a task with its events and its answer",
    args: taskId,
    options: client,
    examples: ["tasks get TASK_ID"],
  },
  "tasks cancel": {
    summary: "cancel a task, which aborts its provider call",
    args: taskId,
    options: client,
    examples: ["tasks cancel TASK_ID"],
  },
  "providers list": {
    summary: "list the providers and their state",
    options: client,
    examples: ["providers"],
  },
  "providers get": {
    summary: "show a stored provider's entry, without its secrets",
    args: providerId,
    options: client,
    examples: ["providers get groq"],
  },
  "providers set": {
    summary: "add a provider, or change a stored one",
    details: "Fields that are not given stay as they are. A new address needs the key again.",
    args: providerId,
    options: {
      baseUrl: takes("text", "url", "its address, unless it is in the catalog"),
      askKey: {
        type: "switch",
        about: "ask for its key, or read its keys from a pipe, one a line",
      },
      entry,
      ...client,
    },
    examples: [
      "providers set groq --ask-key",
      "providers set local --base-url http://127.0.0.1:8080/v1",
    ],
  },
  "providers test": {
    summary: "make one small call to a provider",
    args: providerId,
    options: {
      model: takes("text", "model", "the model to call (default: a cheap one)"),
      ...client,
    },
    examples: ["providers test groq"],
  },
  "providers models": {
    summary: "list models, with their windows and prices",
    args: { "[id]": "only this provider's" },
    options: client,
    examples: ["providers models groq"],
  },
  "providers delete": {
    summary: "delete a stored provider, unless it is in use",
    args: providerId,
    options: client,
    examples: ["providers delete groq"],
  },
  "combos list": { summary: "list the combos", options: client, examples: ["combos"] },
  "combos set": {
    summary: "add a combo, or change a stored one",
    details: "Fields that are not given stay as they are.",
    args: { ...comboName, "[targets...]": "its targets in order, each as provider/model" },
    options: {
      strategy: takes("text", "strategy", "how the targets are ordered (default: priority)"),
      entry,
      ...client,
    },
    examples: ["combos set steady local/tiny openai/gpt-5-mini"],
  },
  "combos delete": {
    summary: "delete a stored combo, unless it is in use",
    args: comboName,
    options: client,
    examples: ["combos delete steady"],
  },
  "health": {
    summary: "report breakers, cooldowns, lockouts and latency",
    details: `It exits with ${EXIT_CODES.degraded.code} when the server is degraded.`,
    options: client,
    examples: ["health --json"],
  },
  "quota": {
    summary: "show the quota left on each provider key",
    options: client,
    examples: ["quota"],
  },
  "usage": {
    summary: "show calls, tokens and spend by model and by key",
    options: { ...period, ...client },
    examples: ["usage --range today", "usage --from 2027-01-01 --to 2027-01-15"],
  },
  "usage export": {
    summary: "print spend as CSV, by day, key, provider and model",
    options: { ...period, ...client },
    examples: ["usage export --range last-month > spend.csv"],
  },
  "keys list": { summary: "list the API keys", options: client, examples: ["keys list"] },
  "keys create": {
    summary: "create an API key and print it, once",
    details: "Only the key goes to standard output. From the first key on, sending needs one.",
    args: { "<name>": "what the key is for" },
    options: {
      ...keyTerms,
      ...client,
    },
    examples: ["keys create admin --manage", "keys create research --budget 5 --period day"],
  },
  "keys update": {
    summary: "change an API key's name or limits",
    details: "Only what is given changes. A budget keeps its period unless --period is given.",
    args: { "<id>": "the key's id or name" },
    options: {
      name: takes("text", "name", "what the key is for"),
      ...keyTerms,
      clear: takes("list", "options", "the options to take off the key, such as budget,manage"),
      ...client,
    },
    examples: ["keys update KEY_ID --budget 20", "keys update KEY_ID --clear rpm,expires"],
  },
  "keys rotate": {
    summary: "give an API key a new secret and print it, once",
    details: "The old secret stops working. The key keeps its limits, spend and tasks.",
    args: { "<id>": "the key's id or name" },
    options: client,
    examples: ["keys rotate KEY_ID"],
  },
  "keys revoke": {
    summary: "revoke an API key, and cancel its tasks",
    args: { "<id>": "the key's id or name" },
    options: client,
    examples: ["keys revoke KEY_ID"],
  },
  "enable": { summary: "switch A2A on", options: client, examples: ["enable"] },
  "disable": { summary: "switch A2A off", options: client, examples: ["disable"] },
  "alerts list": {
    summary: "list recent alerts, newest first",
    options: { limit: takes("count", "count", "how many to show (default: 20)"), ...client },
    examples: ["alerts"],
  },
  "alerts test": {
    summary: "send a test alert to each receiver",
    details: "It fails unless every receiver takes it.",
    options: client,
    examples: ["alerts test"],
  },
  "reload": {
    summary: "have the server read its config file and .env again",
    details: "It reaches one node. A faulty config is refused, and the old one stays.",
    options: client,
    examples: ["reload"],
  },
  "catalog list": {
    summary: "list the providers that can be used by name",
    args: { "[text]": "only those with this in their name" },
    options: client,
    examples: ["catalog list bedrock"],
  },
  "catalog update": {
    summary: "update prices, limits and models from a feed in models.dev's format",
    details: "The server stores it for every node. A faulty feed changes nothing.",
    args: { "[source]": "a URL or a file (default: catalog.feed in the config, else models.dev)" },
    options: client,
    examples: ["catalog update", "catalog update api.json"],
  },
  "config check": {
    summary: "check the config as start-up would, and show its providers and combos",
    details: "It needs no server and calls no provider.",
    args: { "[file]": "the same as --config" },
    options: { config, json },
    examples: ["config check team.yaml"],
  },
  "password reset": {
    summary: "replace the dashboard's password and end every login",
    details: "Run it on the server's machine. It asks for the password, or reads it from a pipe. " +
      "Where the demo has been run too, it takes the one that is running, or asks which.",
    options: {
      dataDir,
      demo: { type: "switch", about: "reset the demo's password" },
      real: { type: "switch", about: "reset the real server's password" },
    },
    examples: ["password reset", "password reset --demo"],
  },
} as const satisfies Record<string, CommandSpec>;
