// Written by `deno task generate` from the server's OpenAPI document. Do not edit.
// deno-fmt-ignore-file

/** Each REST operation's method and path, and whether its reply is always a stream. */
export const ROUTES = {
  /** Send a message: `POST /a2a/message:send` */
  httpSendMessage: ["post", "/a2a/message:send"],
  /** Send a message and stream the task: `POST /a2a/message:stream` */
  httpSendStreamingMessage: ["post", "/a2a/message:stream", true],
  /** Cancel a task: `POST /a2a/tasks/{id}:cancel` */
  httpCancelTask: ["post", "/a2a/tasks/{id}:cancel"],
  /** Follow a task: `POST /a2a/tasks/{id}:subscribe` */
  httpSubscribeToTask: ["post", "/a2a/tasks/{id}:subscribe", true],
  /** Follow a task: `GET /a2a/tasks/{id}:subscribe` */
  httpSubscribeToTaskByGet: ["get", "/a2a/tasks/{id}:subscribe", true],
  /** Read a task: `GET /a2a/tasks/{id}` */
  httpGetTask: ["get", "/a2a/tasks/{id}"],
  /** List tasks: `GET /a2a/tasks` */
  httpListTasks: ["get", "/a2a/tasks"],
  /** Add or replace a webhook: `POST /a2a/tasks/{taskId}/pushNotificationConfigs` */
  httpCreatePushConfig: ["post", "/a2a/tasks/{taskId}/pushNotificationConfigs"],
  /** List a task's webhooks: `GET /a2a/tasks/{taskId}/pushNotificationConfigs` */
  httpListPushConfigs: ["get", "/a2a/tasks/{taskId}/pushNotificationConfigs"],
  /** Read a webhook: `GET /a2a/tasks/{taskId}/pushNotificationConfigs/{id}` */
  httpGetPushConfig: ["get", "/a2a/tasks/{taskId}/pushNotificationConfigs/{id}"],
  /** Delete a webhook: `DELETE /a2a/tasks/{taskId}/pushNotificationConfigs/{id}` */
  httpDeletePushConfig: ["delete", "/a2a/tasks/{taskId}/pushNotificationConfigs/{id}"],
  /** Read the agent card as a known caller: `GET /a2a/extendedAgentCard` */
  httpGetExtendedCard: ["get", "/a2a/extendedAgentCard"],
  /** Read the agent card: `GET /.well-known/agent-card.json` */
  getAgentCard: ["get", "/.well-known/agent-card.json"],
  /** Read the agent card at OmniRoute's URL: `GET /.well-known/agent.json` */
  getOmnirouteAgentCard: ["get", "/.well-known/agent.json"],
  /** See whether A2A is on, and how busy: `GET /api/a2a/status` */
  getStatus: ["get", "/api/a2a/status"],
  /** Create a chat completion: `POST /v1/chat/completions` */
  createChatCompletion: ["post", "/v1/chat/completions"],
  /** Create a response: `POST /v1/responses` */
  createResponse: ["post", "/v1/responses"],
  /** Get a stored response: `GET /v1/responses/{id}` */
  getResponse: ["get", "/v1/responses/{id}"],
  /** Delete a stored response: `DELETE /v1/responses/{id}` */
  deleteResponse: ["delete", "/v1/responses/{id}"],
  /** Create a message: `POST /v1/messages` */
  createMessage: ["post", "/v1/messages"],
  /** Estimate a prompt's tokens: `POST /v1/messages/count_tokens` */
  countMessageTokens: ["post", "/v1/messages/count_tokens"],
  /** List the models that this key may use: `GET /v1/models` */
  listCompatibleModels: ["get", "/v1/models"],
  /** Get one of this key's models: `GET /v1/models/{id}` */
  getCompatibleModel: ["get", "/v1/models/{id}"],
  /** List tasks: `GET /api/a2a/tasks` */
  listTasks: ["get", "/api/a2a/tasks"],
  /** Hand a coding job to the Conductor fleet: `POST /api/a2a/tasks` */
  delegateTask: ["post", "/api/a2a/tasks"],
  /** Read a task: `GET /api/a2a/tasks/{id}` */
  getTask: ["get", "/api/a2a/tasks/{id}"],
  /** Cancel a task: `POST /api/a2a/tasks/{id}/cancel` */
  cancelTask: ["post", "/api/a2a/tasks/{id}/cancel"],
  /** List providers: `GET /api/providers` */
  listProviders: ["get", "/api/providers"],
  /** Add or replace a provider: `PUT /api/providers/{id}` */
  putProvider: ["put", "/api/providers/{id}"],
  /** Get a provider: `GET /api/providers/{id}` */
  getProvider: ["get", "/api/providers/{id}"],
  /** Delete a provider: `DELETE /api/providers/{id}` */
  deleteProvider: ["delete", "/api/providers/{id}"],
  /** Test a provider: `POST /api/providers/{id}/test` */
  testProvider: ["post", "/api/providers/{id}/test"],
  /** List combos: `GET /api/combos` */
  listCombos: ["get", "/api/combos"],
  /** Add or replace a combo: `PUT /api/combos/{name}` */
  putCombo: ["put", "/api/combos/{name}"],
  /** Get a combo: `GET /api/combos/{name}` */
  getCombo: ["get", "/api/combos/{name}"],
  /** Delete a combo: `DELETE /api/combos/{name}` */
  deleteCombo: ["delete", "/api/combos/{name}"],
  /** List routing decisions: `GET /api/routing/decisions` */
  listRoutingDecisions: ["get", "/api/routing/decisions"],
  /** Reset a provider: `POST /api/providers/{id}/reset` */
  resetProvider: ["post", "/api/providers/{id}/reset"],
  /** List models: `GET /api/models` */
  listModels: ["get", "/api/models"],
  /** Get the health report: `GET /api/health` */
  getHealth: ["get", "/api/health"],
  /** List quotas: `GET /api/quota` */
  listQuotas: ["get", "/api/quota"],
  /** List the providers that can be used by name: `GET /api/catalog` */
  getCatalog: ["get", "/api/catalog"],
  /** Update prices and models from a feed: `POST /api/catalog/update` */
  updateCatalog: ["post", "/api/catalog/update"],
  /** Report usage and spend: `GET /api/usage` */
  getUsage: ["get", "/api/usage"],
  /** Export spend as CSV: `GET /api/usage/export` */
  exportUsage: ["get", "/api/usage/export"],
  /** List each key's spend: `GET /api/usage/keys` */
  listKeySpend: ["get", "/api/usage/keys"],
  /** List budgets: `GET /api/usage/budgets` */
  listBudgets: ["get", "/api/usage/budgets"],
  /** List the ledger: `GET /api/usage/attempts` */
  listAttempts: ["get", "/api/usage/attempts"],
  /** Create an API key: `POST /api/keys` */
  createKey: ["post", "/api/keys"],
  /** List API keys: `GET /api/keys` */
  listKeys: ["get", "/api/keys"],
  /** Change an API key: `PATCH /api/keys/{id}` */
  updateKey: ["patch", "/api/keys/{id}"],
  /** Revoke an API key: `DELETE /api/keys/{id}` */
  revokeKey: ["delete", "/api/keys/{id}"],
  /** Give an API key a new secret: `POST /api/keys/{id}/rotate` */
  rotateKey: ["post", "/api/keys/{id}/rotate"],
  /** Create an access token: `POST /api/tokens` */
  createToken: ["post", "/api/tokens"],
  /** List access tokens: `GET /api/tokens` */
  listTokens: ["get", "/api/tokens"],
  /** Change an access token: `PATCH /api/tokens/{id}` */
  updateToken: ["patch", "/api/tokens/{id}"],
  /** Revoke an access token: `DELETE /api/tokens/{id}` */
  revokeToken: ["delete", "/api/tokens/{id}"],
  /** Log in: `POST /api/auth/login` */
  login: ["post", "/api/auth/login"],
  /** Log out: `POST /api/auth/logout` */
  logout: ["post", "/api/auth/logout"],
  /** Set or change the password: `POST /api/auth/password` */
  setPassword: ["post", "/api/auth/password"],
  /** See whether you are logged in: `GET /api/auth/status` */
  getAuthStatus: ["get", "/api/auth/status"],
  /** Read the settings: `GET /api/settings` */
  getSettings: ["get", "/api/settings"],
  /** Change settings: `PATCH /api/settings` */
  updateSettings: ["patch", "/api/settings"],
  /** Check that the process is alive: `GET /healthz` */
  checkLiveness: ["get", "/healthz"],
  /** Check that the node can take work: `GET /readyz` */
  checkReadiness: ["get", "/readyz"],
  /** Read this node's metrics: `GET /metrics` */
  readMetrics: ["get", "/metrics"],
  /** Read the config file and .env again: `POST /api/config/reload` */
  reloadConfig: ["post", "/api/config/reload"],
  /** List recent alerts: `GET /api/alerts` */
  listAlerts: ["get", "/api/alerts"],
  /** Send a test alert: `POST /api/alerts/test` */
  testAlerts: ["post", "/api/alerts/test"],
  /** List the Agent Skills catalog: `GET /skills` */
  listSkillFiles: ["get", "/skills"],
  /** Get a SKILL.md: `GET /skills/{id}/SKILL.md` */
  getSkillFile: ["get", "/skills/{id}/SKILL.md"],
  /** Get the OpenAPI document: `GET /openapi.json` */
  getOpenApi: ["get", "/openapi.json"],
  /** Open the API reference: `GET /docs` */
  getDocs: ["get", "/docs"],
  /** Get a page or file of the API reference: `GET /docs/{file}` */
  getDocsFile: ["get", "/docs/{file}"],
  /** List the JSON Schemas: `GET /schemas` */
  listSchemas: ["get", "/schemas"],
  /** Get a JSON Schema: `GET /schemas/{file}` */
  getSchema: ["get", "/schemas/{file}"],
  /** Open the dashboard: `GET /` */
  getDashboard: ["get", "/"],
  /** Get one of the dashboard's files: `GET /dashboard/{file}` */
  getDashboardFile: ["get", "/dashboard/{file}"],
} as const;
