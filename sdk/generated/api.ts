// Written by `deno task generate` from the server's OpenAPI document. Do not edit.
// deno-fmt-ignore-file

export interface paths {
    "/a2a": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Call a JSON-RPC method
         * @description One endpoint for the OmniRoute dialect and for standard A2A 0.3 and 1.0. The method's name and params tell the dialect, and the reply is in the same one.
         */
        post: operations["rpc"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/message:send": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a message
         * @description The JSON-RPC method `SendMessage`, with its errors as HTTP statuses. Runs `metadata.skill`, by default `smart-routing`, and waits until the task ends or asks for input, unless `configuration` says not to. A provider failure is a failed task, not an error. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004.
         */
        post: operations["httpSendMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/message:stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a message and stream the task
         * @description The JSON-RPC method `SendStreamingMessage`, with its errors as HTTP statuses. The task comes first, then its status and artifact updates. A chunk with `append: false` replaces the text so far. Hanging up leaves the task running. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004.
         */
        post: operations["httpSendStreamingMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/tasks/{id}:cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a task
         * @description The JSON-RPC method `CancelTask`, with its errors as HTTP statuses. Aborts the provider call. A task that has ended is -32002. A task that is unknown, has expired or is someone else's is -32001. One that was cancelled before is returned as it is.
         */
        post: operations["httpCancelTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/tasks/{id}:subscribe": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow a task
         * @description The JSON-RPC method `SubscribeToTask`, with its errors as HTTP statuses. A snapshot with the text so far, then every later update. A task that is unknown, has expired or is someone else's is -32001. One that has ended is -32004.
         */
        get: operations["httpSubscribeToTaskByGet"];
        put?: never;
        /**
         * Follow a task
         * @description The JSON-RPC method `SubscribeToTask`, with its errors as HTTP statuses. A snapshot with the text so far, then every later update. A task that is unknown, has expired or is someone else's is -32001. One that has ended is -32004.
         */
        post: operations["httpSubscribeToTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/tasks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a task
         * @description The JSON-RPC method `GetTask`, with its errors as HTTP statuses. A running task has its text so far. A task that is unknown, has expired or is someone else's is -32001.
         */
        get: operations["httpGetTask"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List tasks
         * @description The JSON-RPC method `ListTasks`, with its errors as HTTP statuses. The caller's tasks, the most recently changed first.
         */
        get: operations["httpListTasks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/tasks/{taskId}/pushNotificationConfigs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a task's webhooks
         * @description The JSON-RPC method `ListTaskPushNotificationConfigs`, with its errors as HTTP statuses. Oldest first. A task that is unknown, has expired or is someone else's is -32001.
         */
        get: operations["httpListPushConfigs"];
        put?: never;
        /**
         * Add or replace a webhook
         * @description The JSON-RPC method `CreateTaskPushNotificationConfig`, with its errors as HTTP statuses. Each later change of the task's status is posted to it, in order, with retries. A target that is not public is -32602. A task that is unknown, has expired or is someone else's is -32001.
         */
        post: operations["httpCreatePushConfig"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/tasks/{taskId}/pushNotificationConfigs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a webhook
         * @description The JSON-RPC method `GetTaskPushNotificationConfig`, with its errors as HTTP statuses. An unknown webhook is -32001. A task that is unknown, has expired or is someone else's is -32001.
         */
        get: operations["httpGetPushConfig"];
        put?: never;
        post?: never;
        /**
         * Delete a webhook
         * @description The JSON-RPC method `DeleteTaskPushNotificationConfig`, with its errors as HTTP statuses. Deleting one that is gone succeeds. A task that is unknown, has expired or is someone else's is -32001.
         */
        delete: operations["httpDeletePushConfig"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/extendedAgentCard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the agent card as a known caller
         * @description The JSON-RPC method `GetExtendedAgentCard`, with its errors as HTTP statuses. The public card's content, with only the fields of this protocol version. While the agent takes callers without a key there is none, and the answer is -32004.
         */
        get: operations["httpGetExtendedCard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/agent-card.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the agent card
         * @description With `A2A-Version: 1.0`, a pure 1.0 card. Otherwise the 0.3 card, with the interfaces that a 1.0 client looks for. Served also while A2A is off.
         */
        get: operations["getAgentCard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/agent.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the agent card at OmniRoute's URL
         * @description With `A2A-Version: 1.0`, a pure 1.0 card. Otherwise the 0.3 card, with the interfaces that a 1.0 client looks for. Served also while A2A is off.
         */
        get: operations["getOmnirouteAgentCard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/a2a/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * See whether A2A is on, and how busy
         * @description Task counts by state, open streams, and what the agent card offers.
         */
        get: operations["getStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/chat/completions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a chat completion
         * @description OpenAI's Chat Completions, onto a provider of any protocol. No prompt is stored.
         */
        post: operations["createChatCompletion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/responses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a response
         * @description OpenAI's Responses, onto a provider of any protocol. Unless `store` is false, this key can name the response and its items in later requests.
         */
        post: operations["createResponse"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/responses/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a stored response
         * @description Only the key that made it can read it.
         */
        get: operations["getResponse"];
        put?: never;
        post?: never;
        /**
         * Delete a stored response
         * @description Deletes its input and output. A conversation that goes through it cannot go on.
         */
        delete: operations["deleteResponse"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a message
         * @description Anthropic's Messages, onto a provider of any protocol. No prompt is stored.
         */
        post: operations["createMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/messages/count_tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Estimate a prompt's tokens
         * @description Counts the messages, system prompt and tools. It is free: no provider is called.
         */
        post: operations["countMessageTokens"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the models that this key may use
         * @description Models, combos and `auto` variants with their windows and prices, in a shape that both OpenAI's and Anthropic's clients read. With `anthropic-version`, errors are Anthropic's.
         */
        get: operations["listCompatibleModels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/models/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get one of this key's models
         * @description One entry of `GET /v1/models`. The id may hold slashes.
         */
        get: operations["getCompatibleModel"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/a2a/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List tasks
         * @description Newest first, and also while A2A is off. A page ends early when it reaches `limits.listPageBytes`, so add the number of tasks received to `offset` for the next.
         */
        get: operations["listTasks"];
        put?: never;
        /**
         * Hand a coding job to the Conductor fleet
         * @description Needs `CONDUCTOR_HUB_URL`. When the hub refuses the job, its status is passed on.
         */
        post: operations["delegateTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/a2a/tasks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a task
         * @description The task with its input, events, artifacts and metadata, whatever dialect made it.
         */
        get: operations["getTask"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/a2a/tasks/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a task
         * @description Aborts the provider call. What was used until then is still billed.
         */
        post: operations["cancelTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List providers
         * @description Each provider with its source, breaker, cooldowns and lockouts.
         */
        get: operations["listProviders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a provider
         * @description Its state, and its entry in a form that can be edited and sent back.
         */
        get: operations["getProvider"];
        /**
         * Add or replace a provider
         * @description Takes an entry of the config file's `providers`, stores it with its secrets encrypted, and puts it in force on every node. No `${…}` is expanded. To keep a stored secret, send its placeholder, or leave out `apiKeys`. A secret is kept only while the address stays the same.
         */
        put: operations["putProvider"];
        post?: never;
        /**
         * Delete a provider
         * @description Deletes a stored provider and its secrets. Its spend stays in the reports.
         */
        delete: operations["deleteProvider"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Test a provider
         * @description Makes one small call, which is in the ledger under the caller's name. It works while A2A is off.
         */
        post: operations["testProvider"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/combos": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List combos
         * @description The combos and the `auto` variants, with the state of each target.
         */
        get: operations["listCombos"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/combos/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a combo
         * @description The state of its targets, and its entry in a form that can be edited and sent back.
         */
        get: operations["getCombo"];
        /**
         * Add or replace a combo
         * @description Takes an entry of the config file's `combos`, stores it, and puts it in force on every node. Its targets may be of any provider, whatever the source.
         */
        put: operations["putCombo"];
        post?: never;
        /**
         * Delete a combo
         * @description Deletes a stored combo, unless a key or another combo names it.
         */
        delete: operations["deleteCombo"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/routing/decisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List routing decisions
         * @description Why each request went where it did, newest first, with no prompt or answer text. A caller without management rights sees only its own.
         */
        get: operations["listRoutingDecisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers/{id}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reset a provider
         * @description Closes its breakers, lifts its cooldowns and lockouts and forgets its rate-limit headers, on every node. Use counted against configured limits stays.
         */
        post: operations["resetProvider"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List models
         * @description Each model with its limits and price, and whether it can take a call now.
         */
        get: operations["listModels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the health report
         * @description What the `health-report` skill reports. The reply is 200 also when degraded.
         */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/quota": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List quotas
         * @description A row for each provider key, from rate-limit headers and configured limits. What is not known is null.
         */
        get: operations["listQuotas"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/catalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the providers that can be used by name
         * @description Every provider in the catalog, configured or not, and how old the prices are.
         */
        get: operations["getCatalog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/catalog/update": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Update prices and models from a feed
         * @description Reads a feed in the format of models.dev's `api.json` and stores it for every node. It changes prices, limits, capabilities and model lists, never an address or a key variable.
         */
        post: operations["updateCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Report usage and spend
         * @description Totals, groups and a time series of the provider calls that have ended. A caller without management rights sees only its own.
         */
        get: operations["getUsage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/usage/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export spend as CSV
         * @description One line for each UTC day, key, provider and model, with exact costs, also after the ledger's rows have been pruned. It holds whole days, so `1h` and `1d` start at midnight. A caller without management rights gets only its own.
         */
        get: operations["exportUsage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/usage/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List each key's spend
         * @description What each API key has spent today and this month, whether or not it has a budget.
         */
        get: operations["listKeySpend"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/usage/budgets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List budgets
         * @description What each API key that has a budget has spent in its current period.
         */
        get: operations["listBudgets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/usage/attempts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the ledger
         * @description One row for each provider call that has ended, failed ones included, the newest task first. A caller without management rights sees only its own.
         */
        get: operations["listAttempts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List API keys
         * @description Every key that has not been revoked, oldest first, without its secret.
         */
        get: operations["listKeys"];
        put?: never;
        /**
         * Create an API key
         * @description The key is in this reply only; the server keeps its hash. From the first key on, `/a2a` needs one. Sent with the set-up token, this spends that token and sets the login cookie.
         */
        post: operations["createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke an API key
         * @description The key is refused from now on, and its tasks, streams, webhooks and logins end on every node. Revoking the last key reopens nothing.
         */
        delete: operations["revokeKey"];
        options?: never;
        head?: never;
        /**
         * Change an API key
         * @description Changes the given fields from the key's next request on. `null` lifts a limit.
         */
        patch: operations["updateKey"];
        trace?: never;
    };
    "/api/keys/{id}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give an API key a new secret
         * @description The old secret is refused from now on. The key keeps its id, limits, spend and tasks. The new secret is in this reply only.
         */
        post: operations["rotateKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List access tokens
         * @description Every token that has not been revoked, oldest first, without its secret.
         */
        get: operations["listTokens"];
        put?: never;
        /**
         * Create an access token
         * @description An `oma_` token is good for management and not for `/a2a`. It is in this reply only. Sent with the set-up token, this spends that token and sets the login cookie.
         */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke an access token
         * @description The token is refused from now on, and the logins made from it end.
         */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        /**
         * Change an access token
         * @description Changes the token's name or scope from its next request on.
         */
        patch: operations["updateToken"];
        trace?: never;
    };
    "/api/auth/login": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Log in
         * @description Trades the password for an HttpOnly cookie, good for management and `/a2a`.
         */
        post: operations["login"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/auth/logout": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Log out
         * @description Ends the cookie's session, on every node, and clears the cookie.
         */
        post: operations["logout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/auth/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Set or change the password
         * @description Ends every login session, and starts a new one for the caller. A login made from a key or token ends with it.
         */
        post: operations["setPassword"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/auth/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * See whether you are logged in
         * @description Tells a user interface whether to show set-up, the login form or its pages.
         */
        get: operations["getAuthStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the settings
         * @description The switches that are kept in the store and shared by every node.
         */
        get: operations["getSettings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change settings
         * @description Changes the given settings, at once, and leaves the others as they are.
         */
        patch: operations["updateSettings"];
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the process is alive
         * @description Looks at nothing else, so a store outage does not get the process restarted.
         */
        get: operations["checkLiveness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the node can take work
         * @description For a load balancer. It does not depend on the A2A switch or on any provider.
         */
        get: operations["checkReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read this node's metrics
         * @description Counts since the process started, in the Prometheus text format.
         */
        get: operations["readMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/config/reload": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read the config file and .env again
         * @description The same as SIGHUP, for this node. Tasks that are running keep the old config.
         */
        post: operations["reloadConfig"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/alerts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List recent alerts
         * @description Those of the whole cluster, newest first. They are kept also with no receiver.
         */
        get: operations["listAlerts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/alerts/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a test alert
         * @description Posts one to each receiver, once, and waits for their answers.
         */
        post: operations["testAlerts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/skills": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the Agent Skills catalog
         * @description What the `list-capabilities` skill reports: an entry for each area of the API, each command and each section of the config.
         */
        get: operations["listSkillFiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/skills/{id}/SKILL.md": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a SKILL.md
         * @description Instructions for one entry of the catalog, in the Agent Skills format. Save it in a folder that is named after the id.
         */
        get: operations["getSkillFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the OpenAPI document
         * @description OpenAPI 3.1 for every route, JSON-RPC method and skill of this server.
         */
        get: operations["getOpenApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/docs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Open the API reference
         * @description The guide, which leads to a page for each call. It loads nothing from other hosts.
         */
        get: operations["getDocs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/docs/{file}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a page or file of the API reference
         * @description The page of an operation, by its id. Also the scripts and styles, and `reference.json`: the OpenAPI document with each JSON-RPC method as an operation of its own.
         */
        get: operations["getDocsFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/schemas": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the JSON Schemas
         * @description One each for the config file, the agent cards, the requests and responses of each dialect, and the input and output of each skill.
         */
        get: operations["listSchemas"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/schemas/{file}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a JSON Schema
         * @description Draft 2020-12. For completion in an editor, start the config file with `# yaml-language-server: $schema=http://127.0.0.1:20128/schemas/config.json`.
         */
        get: operations["getSchema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Open the dashboard
         * @description The page holds no data. It reads this API, under the same access policy as any other caller.
         */
        get: operations["getDashboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dashboard/{file}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get one of the dashboard's files
         * @description Its scripts, styles and icon. It loads nothing from any other host.
         */
        get: operations["getDashboardFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * @example {
         *       "id": "01a3f0c2-7b1e-7000-8d4e-5f6a7b8c9d0e",
         *       "hint": "x7Qe",
         *       "createdAt": "2027-01-02T09:30:00.000Z",
         *       "name": "monitoring",
         *       "scope": "read"
         *     }
         */
        AccessToken: {
            /** @description Also the `owner` of its tasks, spend and decisions. */
            id: string;
            /** @description The secret's last four characters. */
            hint: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            createdAt: string;
            /** @description What it is for, such as the name of the calling agent. */
            name: string;
            /**
             * @description `read` allows only GET.
             * @enum {string}
             */
            scope: "read" | "write";
        };
        /**
         * @example {
         *       "name": "prometheus"
         *     }
         */
        AccessTokenPatch: {
            /** @description What it is for, such as the name of the calling agent. */
            name?: string;
            /**
             * @description `read` allows only GET.
             * @enum {string}
             */
            scope?: "read" | "write";
        };
        /** @description The 0.3 card, with the interfaces that a 1.0 client looks for. */
        AgentCard: {
            /** @description The agent's name. */
            name: string;
            /** @description What the agent does. */
            description: string;
            /** @description The server's version. */
            version: string;
            /** @description Where the API reference is. */
            documentationUrl: string;
            /** @description The media types that a skill takes, unless it names its own. */
            defaultInputModes: string[];
            /** @description The media types that a skill gives, unless it names its own. */
            defaultOutputModes: string[];
            /** @description What the agent can be asked to do. */
            skills: components["schemas"]["AgentSkill"][];
            /**
             * @description The version of A2A spoken at `url`.
             * @enum {string}
             */
            protocolVersion: "0.3.0";
            /** @description Where to send calls. */
            url: string;
            /**
             * @description How calls are written at `url`.
             * @enum {string}
             */
            preferredTransport: "JSONRPC";
            /** @description The optional parts of A2A that the agent supports. */
            capabilities: {
                /** @description Whether a task can be streamed. */
                streaming: boolean;
                /** @description Whether a task's changes can be posted to a webhook. */
                pushNotifications: boolean;
                /** @description What this agent adds to the protocol. */
                extensions: components["schemas"]["AgentExtension"][];
                /** @description Whether a task lists its earlier states. */
                stateTransitionHistory: boolean;
                /** @description Whether known callers can ask for an extended card. */
                extendedAgentCard: boolean;
            };
            /** @description Whether known callers can ask for an extended card. */
            supportsAuthenticatedExtendedCard: boolean;
            /** @description Only when a key is needed. */
            securitySchemes?: {
                [key: string]: {
                    /**
                     * @description A key in the `Authorization` header.
                     * @enum {string}
                     */
                    type: "http";
                    /**
                     * @description The word before the key.
                     * @enum {string}
                     */
                    scheme: "bearer";
                };
            };
            /** @description Only when a key is needed. */
            security?: {
                [key: string]: string[];
            }[];
            /** @description The best comes first. */
            supportedInterfaces: components["schemas"]["V1AgentInterface"][];
            /** @description For OmniRoute clients, at `/.well-known/agent.json` only. */
            authentication?: {
                /** @description The kinds of credential that are taken. */
                schemes: "api-key"[];
                /**
                 * @description The header that carries the key.
                 * @enum {string}
                 */
                apiKeyHeader: "Authorization";
            };
        };
        AgentExtension: {
            /** @description Names the extension. */
            uri: string;
            /** @description What it adds to the protocol. */
            description: string;
            /** @description Whether a client has to understand it. */
            required: boolean;
            /** @description The extension's own data. */
            params: {
                providers: components["schemas"]["ProviderCounts"];
            };
        };
        AgentSkill: {
            /** @description The value for `metadata.skill`. */
            id: string;
            /** @description The skill's name, for people. */
            name: string;
            /** @description What the skill does. */
            description: string;
            /** @description Keywords by which to find it. */
            tags: string[];
            /** @description Prompts that it answers. */
            examples: string[];
            /** @description The media types that it takes, in place of the defaults. */
            inputModes?: string[];
            /** @description The media types that it gives, in place of the defaults. */
            outputModes?: string[];
        };
        AgentStatus: {
            /**
             * @description `disabled` while A2A is switched off.
             * @enum {string}
             */
            status: "ok" | "disabled";
            /** @description Whether the agent takes calls. */
            online: boolean;
            /** @description Whether A2A is switched on. */
            enabled: boolean;
            /** @description Counts of tasks and streams. */
            tasks: {
                /** @description The stored tasks, by state. */
                counts: {
                    /** @description Tasks that have not started. */
                    submitted: number;
                    /** @description Tasks that are running or waiting for input. */
                    working: number;
                    /** @description Tasks that gave their result. */
                    completed: number;
                    /** @description Tasks that failed or were refused. */
                    failed: number;
                    /** @description Tasks that were cancelled. */
                    cancelled: number;
                };
                /** @description All stored tasks. */
                total: number;
                /** @description Streams open on the node that answers. */
                activeStreams: number;
                /**
                 * Format: date-time
                 * @description When a task last changed its state.
                 */
                lastTaskAt: string | null;
            };
            /** @description Null while A2A is off. */
            agent: {
                /** @description The agent's name. */
                name: string;
                /** @description What the agent does. */
                description: string;
                /** @description The server's version. */
                version: string;
                /** @description Where to send calls. */
                url: string;
            } | null;
            /** @description As on the agent card. Null while A2A is off. */
            capabilities: {
                /** @description Whether a task can be streamed. */
                streaming: boolean;
                /** @description Whether a task's changes can be posted to a webhook. */
                pushNotifications: boolean;
                /** @description What this agent adds to the protocol. */
                extensions: components["schemas"]["AgentExtension"][];
                /** @description Whether a task lists its earlier states. */
                stateTransitionHistory: boolean;
            } | null;
            /** @description Empty while A2A is off. */
            skills: components["schemas"]["AgentSkill"][];
        };
        /**
         * @example {
         *       "id": "01a2d574-dc91-7001-87d1-7d4295292a06",
         *       "kind": "provider-down",
         *       "text": "The provider \"groq\" is down: broken (HTTP 502).",
         *       "timestamp": "2027-03-10T12:00:00.000Z",
         *       "provider": "groq",
         *       "deliveries": []
         *     }
         */
        Alert: {
            /** @description The same on every try, so that a receiver can drop a repeat. */
            id: string;
            /**
             * @description What happened.
             * @enum {string}
             */
            kind: "budget-nearly-spent" | "budget-refused" | "provider-down" | "provider-locked-out" | "provider-out-of-credit" | "provider-back" | "store-away" | "store-back" | "test";
            /** @description The same, for people. Slack shows this. */
            text: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            timestamp: string;
            /** @description The provider's id. */
            provider?: string;
            /** @description Which of the provider's keys. */
            connectionId?: string;
            /** @description The API key whose budget it is. */
            keyId?: string;
            /** @description The budget for one period. */
            budgetUsd?: number;
            /** @description What the key has spent in this period. */
            spentUsd?: number;
            /** @description One for each receiver. */
            deliveries: components["schemas"]["AlertDelivery"][];
        };
        AlertDelivery: {
            /** @description The origin of its URL. The rest may be a secret. */
            receiver: string;
            /**
             * @description `failed` is not tried again.
             * @enum {string}
             */
            state: "pending" | "delivered" | "failed";
            /** @description How often it was tried. */
            attempts: number;
            /** @description Why the last try failed. */
            error: string | null;
        };
        AnthropicDocumentBlock: {
            /**
             * @description Always `document`.
             * @enum {string}
             */
            type: "document";
            /** @description The document. */
            source: {
                /**
                 * @description Always `base64`.
                 * @enum {string}
                 */
                type: "base64";
                /** @description Such as `image/png` or `application/pdf`. */
                media_type: string;
                /** @description The bytes, in base64. */
                data: string;
            } | {
                /**
                 * @description Always `url`.
                 * @enum {string}
                 */
                type: "url";
                /** @description For the provider to fetch. Only an image may be given this way. */
                url: string;
            } | {
                /**
                 * @description Always `text`.
                 * @enum {string}
                 */
                type: "text";
                /** @description Plain text. */
                data: string;
            } | {
                /**
                 * @description Always `content`.
                 * @enum {string}
                 */
                type: "content";
                /** @description Text and images. */
                content: string | (components["schemas"]["AnthropicTextBlock"] | components["schemas"]["AnthropicImageBlock"])[];
            };
            /** @description Its name. */
            title?: string | null;
            /** @description What the model should know about it. */
            context?: string | null;
            /** @description Only a provider of this protocol can cite. */
            citations?: {
                /** @description Asks for citations. */
                enabled?: boolean;
            } | null;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description Always `ephemeral`.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        AnthropicError: {
            /**
             * @description Always `error`.
             * @enum {string}
             */
            type: "error";
            /** @description The error. */
            error: {
                /** @description The class of error, such as `invalid_request_error`. */
                type: string;
                /** @description What went wrong. */
                message: string;
            };
        };
        AnthropicImageBlock: {
            /**
             * @description Always `image`. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "image";
            /** @description The image. */
            source: {
                /**
                 * @description Always `base64`.
                 * @enum {string}
                 */
                type: "base64";
                /** @description Such as `image/png` or `application/pdf`. */
                media_type: string;
                /** @description The bytes, in base64. */
                data: string;
            } | {
                /**
                 * @description Always `url`.
                 * @enum {string}
                 */
                type: "url";
                /** @description For the provider to fetch. Only an image may be given this way. */
                url: string;
            };
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description Always `ephemeral`.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        AnthropicInputBlock: components["schemas"]["AnthropicTextBlock"] | components["schemas"]["AnthropicImageBlock"] | components["schemas"]["AnthropicDocumentBlock"] | {
            /**
             * @description Always `tool_reference`.
             * @enum {string}
             */
            type: "tool_reference";
            /** @description A tool that a search has found. */
            tool_name: string;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description Always `ephemeral`.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        } | components["schemas"]["AnthropicThinkingBlock"] | components["schemas"]["AnthropicRedactedThinkingBlock"] | components["schemas"]["AnthropicToolUseBlock"] | {
            /**
             * @description Always `tool_result`.
             * @enum {string}
             */
            type: "tool_result";
            /** @description The call that this answers. */
            tool_use_id: string;
            /** @description What the tool gave. */
            content?: string | (components["schemas"]["AnthropicTextBlock"] | components["schemas"]["AnthropicImageBlock"] | components["schemas"]["AnthropicDocumentBlock"] | {
                /**
                 * @description Always `tool_reference`.
                 * @enum {string}
                 */
                type: "tool_reference";
                /** @description A tool that a search has found. */
                tool_name: string;
                /** @description Asks the provider to cache the prompt up to and including this. */
                cache_control?: {
                    /**
                     * @description Always `ephemeral`.
                     * @enum {string}
                     */
                    type?: "ephemeral";
                    /**
                     * @description How long the provider keeps it.
                     * @enum {string}
                     */
                    ttl?: "5m" | "1h";
                } | null;
            })[] | null;
            /** @description Whether the tool failed. */
            is_error?: boolean | null;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description Always `ephemeral`.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        /** @description A reply. At a stream's start it has no content yet. */
        AnthropicMessage: {
            /** @description The message's id. */
            id: string;
            /**
             * @description Always `message`.
             * @enum {string}
             */
            type: "message";
            /**
             * @description Always `assistant`.
             * @enum {string}
             */
            role: "assistant";
            /** @description The model that answered. */
            model: string;
            /** @description Send it back unchanged with the next turn. */
            content: components["schemas"]["AnthropicOutputBlock"][];
            /** @description Such as `end_turn`, `max_tokens` or `tool_use`. */
            stop_reason: string | null;
            /** @description The one that was met, if the provider says. */
            stop_sequence?: string | null;
            usage: components["schemas"]["AnthropicUsage"];
        };
        AnthropicMessagesEvent: {
            /**
             * @description Always `message_start`.
             * @enum {string}
             */
            type: "message_start";
            message: components["schemas"]["AnthropicMessage"];
        } | {
            /**
             * @description Always `content_block_start`.
             * @enum {string}
             */
            type: "content_block_start";
            /** @description The block's place in the message. */
            index: number;
            content_block: components["schemas"]["AnthropicOutputBlock"];
        } | {
            /**
             * @description Always `content_block_delta`.
             * @enum {string}
             */
            type: "content_block_delta";
            /** @description The block's place in the message. */
            index: number;
            /** @description What to append. */
            delta: {
                /**
                 * @description Always `text_delta`.
                 * @enum {string}
                 */
                type: "text_delta";
                /** @description More text. */
                text: string;
            } | {
                /**
                 * @description Always `thinking_delta`.
                 * @enum {string}
                 */
                type: "thinking_delta";
                /** @description More reasoning. */
                thinking: string;
            } | {
                /**
                 * @description Always `signature_delta`.
                 * @enum {string}
                 */
                type: "signature_delta";
                /** @description Opaque. */
                signature: string;
            } | {
                /**
                 * @description Always `input_json_delta`.
                 * @enum {string}
                 */
                type: "input_json_delta";
                /** @description More of a call's arguments. */
                partial_json: string;
            };
        } | {
            /**
             * @description Always `content_block_stop`.
             * @enum {string}
             */
            type: "content_block_stop";
            /** @description The block's place in the message. */
            index: number;
        } | {
            /**
             * @description Always `message_delta`.
             * @enum {string}
             */
            type: "message_delta";
            /** @description Why the answer ended. */
            delta: {
                /** @description Such as `end_turn`, `max_tokens` or `tool_use`. */
                stop_reason: string | null;
                /** @description The one that was met, if the provider says. */
                stop_sequence?: string | null;
            };
            usage: components["schemas"]["AnthropicUsage"];
        } | {
            /**
             * @description Always `message_stop`.
             * @enum {string}
             */
            type: "message_stop";
        } | {
            /**
             * @description Always `ping`.
             * @enum {string}
             */
            type: "ping";
        };
        /** @description Other fields, and blocks and tools of other types, go unchanged to a provider that speaks this protocol. Targets of other protocols are then skipped. */
        AnthropicMessagesRequest: {
            /** @description `auto`, one of its variants, a combo, `provider/model` or a model's id. `GET /v1/models` lists them. The default is the key's own, or `auto`. */
            model?: string | null;
            /** @description The whole conversation. None of it is dropped. */
            messages: {
                /**
                 * @description Who speaks.
                 * @enum {string}
                 */
                role: "user" | "assistant" | "system";
                /** @description Text, or a list of blocks. */
                content: string | components["schemas"]["AnthropicInputBlock"][];
            }[];
            /** @description The system prompt. */
            system?: string | components["schemas"]["AnthropicTextBlock"][] | null;
            /** @description The tools that the model may call. */
            tools?: components["schemas"]["AnthropicTool"][] | null;
            /** @description Whether the model may, or must, call a tool. */
            tool_choice?: {
                /**
                 * @description It may, must, or must not call one.
                 * @enum {string}
                 */
                type: "auto" | "any" | "none";
                /** @description True allows one call a turn. */
                disable_parallel_tool_use?: boolean | null;
            } | {
                /**
                 * @description Always `tool`.
                 * @enum {string}
                 */
                type: "tool";
                /** @description The tool that it must call. */
                name: string;
                /** @description True allows one call a turn. */
                disable_parallel_tool_use?: boolean | null;
            } | null;
            /** @description The most tokens that the answer may take. */
            max_tokens?: number | null;
            /** @description Higher is more random. */
            temperature?: number | null;
            /** @description Nucleus sampling. */
            top_p?: number | null;
            /** @description Text that ends the answer. */
            stop_sequences?: string[] | null;
            /** @description Asks the model to reason, and to show it. */
            thinking?: {
                /** @description `adaptive`, `enabled` or `disabled`. */
                type: string;
                /** @description On other protocols, the nearest effort is sent. */
                budget_tokens?: number | null;
                /** @description `omitted` hides the reasoning's text. */
                display?: string | null;
            } | null;
            /** @description How to answer. */
            output_config?: {
                /**
                 * @description How long a reasoning model thinks.
                 * @enum {string|null}
                 */
                effort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max" | null;
                /** @description Asks for JSON, which is then checked. */
                format?: {
                    /**
                     * @description Always `json_schema`.
                     * @enum {string}
                     */
                    type: "json_schema";
                    /** @description The JSON Schema that the answer must fit. */
                    schema: {
                        [key: string]: unknown;
                    };
                } | null;
            } | null;
            /** @description The older name of `output_config.format`. */
            output_format?: {
                /**
                 * @description Always `json_schema`.
                 * @enum {string}
                 */
                type: "json_schema";
                /** @description The JSON Schema that the answer must fit. */
                schema: {
                    [key: string]: unknown;
                };
            } | null;
            /** @description Sends the answer as server-sent events. */
            stream?: boolean | null;
        };
        /** @description One block of a reply. */
        AnthropicOutputBlock: components["schemas"]["AnthropicTextBlock"] | components["schemas"]["AnthropicThinkingBlock"] | components["schemas"]["AnthropicRedactedThinkingBlock"] | components["schemas"]["AnthropicToolUseBlock"];
        AnthropicRedactedThinkingBlock: {
            /**
             * @description Always `redacted_thinking`. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "redacted_thinking";
            /** @description Reasoning that is not shown. Send it back unchanged. */
            data: string;
        };
        AnthropicTextBlock: {
            /**
             * @description Always `text`. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "text";
            /** @description The text. */
            text: string;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description Always `ephemeral`.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        AnthropicThinkingBlock: {
            /**
             * @description Always `thinking`. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "thinking";
            /** @description The model's reasoning. */
            thinking: string;
            /** @description Opaque. Send it back unchanged. */
            signature?: string;
        };
        AnthropicTokenCount: {
            /** @description An estimate made here. No provider is asked. */
            input_tokens: number;
        };
        AnthropicTool: {
            /**
             * @description A tool that the caller defines and runs.
             * @enum {string|null}
             */
            type?: "custom" | null;
            /** @description What the model calls it by. */
            name: string;
            /** @description Tells the model when to call it. */
            description?: string | null;
            /** @description A JSON Schema for the arguments. */
            input_schema: {
                [key: string]: unknown;
            };
            /** @description Examples of arguments. */
            input_examples?: {
                [key: string]: unknown;
            }[] | null;
            /** @description Asks the provider to enforce the schema. */
            strict?: boolean | null;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description Always `ephemeral`.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        AnthropicToolUseBlock: {
            /**
             * @description Always `tool_use`. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "tool_use";
            /** @description What the result names in `tool_use_id`. */
            id: string;
            /** @description The tool's name. */
            name: string;
            /** @description The arguments. */
            input: {
                [key: string]: unknown;
            };
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description Always `ephemeral`.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        /** @description The answering call's tokens, and the whole cost. */
        AnthropicUsage: {
            /** @description The prompt, less what the cache read or wrote. */
            input_tokens: number;
            /** @description Read from the provider's cache. */
            cache_read_input_tokens?: number | null;
            /** @description Written to it. */
            cache_creation_input_tokens?: number | null;
            /** @description The answer, with its reasoning. */
            output_tokens: number;
            /** @description US dollars for all of this request's provider calls; `null` when a price is unknown. */
            cost?: number | null;
        };
        /**
         * @example {
         *       "id": "01a3f0c2-7b1e-7000-8d4e-5f6a7b8c9d0e",
         *       "hint": "x7Qe",
         *       "createdAt": "2027-01-02T09:30:00.000Z",
         *       "name": "research-agent",
         *       "budget": {
         *         "usd": 5,
         *         "period": "day"
         *       },
         *       "requestsPerMinute": 60,
         *       "scopes": [],
         *       "allowedTargets": null,
         *       "tokensPerMinute": null,
         *       "defaultModel": null,
         *       "expiresAt": null
         *     }
         */
        ApiKey: {
            /** @description Also the `owner` of its tasks, spend and decisions. */
            id: string;
            /** @description The secret's last four characters. */
            hint: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            createdAt: string;
            /** @description What it is for, such as the name of the calling agent. */
            name: string;
            /** @description Every key may use `/a2a`. `manage` adds management. */
            scopes: "manage"[];
            /** @description The providers, `provider/model` pairs, models and combos it may use. Null: all. */
            allowedTargets: string[] | null;
            /** @description The most it may spend in each period. Null: no limit. */
            budget: {
                /** @description 0 allows free targets only. */
                usd: number;
                /**
                 * @description Starts at midnight UTC, or on the first.
                 * @enum {string}
                 */
                period: "day" | "month";
            } | null;
            /** @description Requests in any 60 seconds, on all nodes together. Null: no limit. */
            requestsPerMinute: number | null;
            /** @description Once its calls have used this many tokens in 60 seconds, new work is refused. Null: no limit. */
            tokensPerMinute: number | null;
            /** @description The model or combo for a request that names none. Null: `auto`, or its one combo. */
            defaultModel: string | null;
            /**
             * Format: date-time
             * @description From then on it is refused. Null: never.
             */
            expiresAt: string | null;
        };
        /**
         * @example {
         *       "budget": {
         *         "usd": 50,
         *         "period": "month"
         *       }
         *     }
         */
        ApiKeyPatch: {
            /** @description What it is for, such as the name of the calling agent. */
            name?: string;
            /** @description Every key may use `/a2a`. `manage` adds management. */
            scopes?: "manage"[];
            /** @description The providers, `provider/model` pairs, models and combos it may use. Null: all. */
            allowedTargets?: string[] | null;
            /** @description The most it may spend in each period. Null: no limit. */
            budget?: {
                /** @description 0 allows free targets only. */
                usd: number;
                /**
                 * @description Starts at midnight UTC, or on the first.
                 * @enum {string}
                 */
                period: "day" | "month";
            } | null;
            /** @description Requests in any 60 seconds, on all nodes together. Null: no limit. */
            requestsPerMinute?: number | null;
            /** @description Once its calls have used this many tokens in 60 seconds, new work is refused. Null: no limit. */
            tokensPerMinute?: number | null;
            /** @description The model or combo for a request that names none. Null: `auto`, or its one combo. */
            defaultModel?: string | null;
            /**
             * @description From then on it is refused: a time with its zone, or a date, which begins at midnight UTC. Null: never.
             * @example 2099-06-30T17:00:00Z
             */
            expiresAt?: string | null;
        };
        /**
         * @example {
         *       "authenticated": false,
         *       "credential": null,
         *       "scope": null,
         *       "refusal": null,
         *       "loggedIn": false,
         *       "loginExpiresAt": null,
         *       "needsSetup": false,
         *       "hasPassword": true,
         *       "needsCurrentPassword": false,
         *       "agentNeedsKey": true
         *     }
         */
        AuthStatus: {
            /** @description Whether this request may use the management routes. */
            authenticated: boolean;
            /**
             * @description The kind of credential it carries; `operator` is `OMNIROUTE_API_KEY`.
             * @enum {string|null}
             */
            credential: "operator" | "key" | "token" | "session" | "setup" | null;
            /**
             * @description What it may do on the management routes: `read` allows only GET.
             * @enum {string|null}
             */
            scope: "read" | "write" | null;
            /**
             * @description Why the key, token or cookie that it carries is not accepted. A login that was ended by a new password, or with the key that made it, is `revoked`.
             * @enum {string|null}
             */
            refusal: "expired" | "revoked" | "setup-used" | "unknown" | null;
            /** @description Whether it carries a valid login cookie. */
            loggedIn: boolean;
            /**
             * Format: date-time
             * @description When that login ends.
             */
            loginExpiresAt: string | null;
            /** @description Whether no management credential exists, so that the set-up token is in force. */
            needsSetup: boolean;
            /** @description Whether a password has been set. */
            hasPassword: boolean;
            /** @description Whether this credential must give `currentPassword` to change the password. */
            needsCurrentPassword: boolean;
            /** @description Whether `/a2a` needs a key or a login from this sender. */
            agentNeedsKey: boolean;
        };
        BudgetStatus: {
            /** @description The limit for one period. */
            usd: number;
            /**
             * @description A calendar day or month, in UTC.
             * @enum {string}
             */
            period: "day" | "month";
            /** @description USD since `startedAt`. */
            spent: number;
            /** @description Held for calls that are under way. */
            reserved: number;
            /** @description Neither spent nor reserved. */
            remaining: number;
            /**
             * Format: date-time
             * @description When the current period began.
             */
            startedAt: string;
            /**
             * Format: date-time
             * @description When the next period begins.
             */
            resetsAt: string;
        };
        /** @description One entry of the Agent Skills catalog. */
        Capability: {
            /** @description Starts with `omni-`, `cli-` or `config-`, by category. */
            id: string;
            /** @description Its name, for people. */
            name: string;
            /** @description What it covers, and when to use it. */
            description: string;
            /**
             * @description Whether it is about routes, commands or the config file.
             * @enum {string}
             */
            category: "api" | "cli" | "config";
            /** @description The part of the product that it covers. */
            area: string;
            /** @description For `api`: each route, as `METHOD /path`. */
            endpoints: string[];
            /** @description For `cli`: each command. */
            commands: string[];
            /** @description For `config`: each key of the section. */
            settings: string[];
            /**
             * Format: uri
             * @description Serves its `SKILL.md`, to anyone.
             */
            rawUrl: string;
        };
        Catalog: {
            /** @description The best known come first. */
            providers: components["schemas"]["CatalogEntry"][];
            prices: components["schemas"]["PriceAge"];
        };
        CatalogEntry: {
            /** @description Its name in the config, as in `providers: { groq: {} }`. */
            id: string;
            /** @description Shown to people. */
            name: string;
            /** @description Other ids that mean the same provider. */
            aliases: string[];
            /**
             * @description The protocol it is called in, unless a model has its own.
             * @enum {string}
             */
            protocol: "openai" | "anthropic" | "gemini" | "openai-responses";
            /** @description Its address, with `${NAME}` for each of `addressVariables`. */
            baseUrl: string;
            /** @description The variables that complete its address, such as a region. Or give `baseUrl`. */
            addressVariables: string[];
            /** @description The first of these that is set holds its key. */
            keyVariables: string[];
            /**
             * @description What it needs: `apiKeys`, `serviceAccount` or nothing.
             * @enum {string}
             */
            credential: "api-key" | "service-account" | "none";
            /** @description Whether its key variable alone switches it on. The others must be named. */
            foundByKey: boolean;
            /** @description Whether it is a server that you run yourself. */
            local: boolean;
            /** @description Whether it is known to have a free tier. */
            freeTier: boolean;
            /** @description The models that the catalog knows. With 0, the provider is asked for them. */
            modelCount: number;
            /** @description Of `chat`, `vision`, `pdf`, `reasoning`, `local` and `free`, those it is known for. */
            capabilities: string[];
            /**
             * Format: date-time
             * @description When its prices were read. Null when the catalog has none.
             */
            pricesUpdatedAt: string | null;
        };
        CatalogUpdate: {
            /** @description How many of the catalog's providers the feed covered. */
            providers: number;
            /** @description How many chat models it gave for them. */
            models: number;
            prices: components["schemas"]["PriceAge"];
        };
        /**
         * @example {
         *       "feed": {
         *         "openai": {
         *           "models": {
         *             "gpt-4o": {
         *               "tool_call": true
         *             }
         *           }
         *         }
         *       }
         *     }
         */
        CatalogUpdateRequest: {
            /**
             * Format: uri
             * @description Where to fetch the feed. Defaults to `catalog.feed` in the config.
             */
            url?: string;
            /** @description The feed itself, in place of `url`. Send a large one as a string of JSON text. */
            feed?: {
                [key: string]: unknown;
            } | string;
        };
        ChatCompletion: {
            /** @description The completion's id. */
            id: string;
            /** @description When it was made, in Unix seconds. */
            created: number;
            /** @description The model that answered. */
            model: string;
            /**
             * @description Always `chat.completion`.
             * @enum {string}
             */
            object: "chat.completion";
            /** @description The one answer. */
            choices: {
                /** @description Always 0. */
                index: number;
                /** @description Send it back unchanged with the next turn. */
                message: {
                    /**
                     * @description Always `assistant`.
                     * @enum {string}
                     */
                    role: "assistant";
                    /** @description The answer's text. */
                    content?: string | null;
                    /** @description What the model said in refusing. */
                    refusal?: string | null;
                    /** @description The model's reasoning. */
                    reasoning_content?: string | null;
                    /** @description The tools to run. */
                    tool_calls?: components["schemas"]["ChatToolCall"][] | null;
                };
                /** @description `stop`, `length` or `tool_calls`. */
                finish_reason: string;
            }[];
            usage: components["schemas"]["ChatUsage"];
        };
        ChatCompletionChunk: {
            /** @description The completion's id. */
            id: string;
            /** @description When it was made, in Unix seconds. */
            created: number;
            /** @description The model that answered. */
            model: string;
            /**
             * @description Always `chat.completion.chunk`.
             * @enum {string}
             */
            object: "chat.completion.chunk";
            /** @description Empty in the chunk that has the usage. */
            choices: {
                /** @description Always 0. */
                index: number;
                /** @description What to append. */
                delta: {
                    /**
                     * @description Always `assistant`.
                     * @enum {string}
                     */
                    role?: "assistant";
                    /** @description The answer's text. */
                    content?: string | null;
                    /** @description What the model said in refusing. */
                    refusal?: string | null;
                    /** @description The model's reasoning. */
                    reasoning_content?: string | null;
                    /** @description Pieces of the tool calls. */
                    tool_calls?: {
                        /** @description What the result names in `tool_call_id`. */
                        id?: string;
                        /**
                         * @description The only kind of call.
                         * @enum {string}
                         */
                        type?: "function";
                        /** @description A piece of the call. */
                        function?: {
                            /** @description The tool's name. */
                            name?: string;
                            /** @description JSON as the model wrote it, which may not parse. */
                            arguments?: string;
                        };
                        /** @description What the provider needs in order to go on. Send it back unchanged. */
                        extra_content?: {
                            /** @description Named for Gemini, whose field clients already send back. */
                            google?: {
                                /** @description Opaque, whichever provider it is from. */
                                thought_signature?: string;
                            };
                        } | null;
                        /** @description Asks the provider to cache the prompt up to and including this. */
                        cache_control?: {
                            /**
                             * @description The only kind of cache.
                             * @enum {string}
                             */
                            type?: "ephemeral";
                            /**
                             * @description How long the provider keeps it.
                             * @enum {string}
                             */
                            ttl?: "5m" | "1h";
                        } | null;
                        /** @description Which call this is a piece of. */
                        index: number;
                    }[] | null;
                };
                /** @description `stop`, `length` or `tool_calls`. */
                finish_reason?: string | null;
            }[];
            usage?: components["schemas"]["ChatUsage"] & (Record<string, never> | null);
        };
        /** @description Other fields, and blocks and tools of other types, go unchanged to a provider that speaks this protocol. Targets of other protocols are then skipped. */
        ChatCompletionRequest: {
            /** @description `auto`, one of its variants, a combo, `provider/model` or a model's id. `GET /v1/models` lists them. The default is the key's own, or `auto`. */
            model?: string | null;
            /** @description The whole conversation. None of it is dropped. */
            messages: components["schemas"]["ChatMessage"][];
            /** @description The functions that the model may call. */
            tools?: components["schemas"]["ChatTool"][] | null;
            tool_choice?: components["schemas"]["ChatToolChoice"];
            /** @description False allows one call a turn. */
            parallel_tool_calls?: boolean | null;
            /** @description The most tokens that the answer may take. */
            max_completion_tokens?: number | null;
            /** @description The older name of `max_completion_tokens`. */
            max_tokens?: number | null;
            /** @description Higher is more random. */
            temperature?: number | null;
            /** @description Nucleus sampling. */
            top_p?: number | null;
            /** @description Asks for a repeatable answer. */
            seed?: number | null;
            /** @description Text that ends the answer. */
            stop?: string | string[] | null;
            /** @description Asks for JSON, which is then checked. */
            response_format?: {
                /**
                 * @description Plain text, the default.
                 * @enum {string}
                 */
                type: "text";
            } | {
                /**
                 * @description Any JSON object.
                 * @enum {string}
                 */
                type: "json_object";
            } | {
                /**
                 * @description JSON that is checked against a schema.
                 * @enum {string}
                 */
                type: "json_schema";
                /** @description The schema, with its name. */
                json_schema: {
                    /** @description A name for the schema. */
                    name?: string;
                    /** @description Tells the model what the answer is for. */
                    description?: string;
                    /** @description The JSON Schema that the answer must fit. */
                    schema: {
                        [key: string]: unknown;
                    };
                    /** @description Asks the provider to enforce the schema as it writes. */
                    strict?: boolean;
                };
            } | null;
            /**
             * @description How long a reasoning model thinks.
             * @enum {string|null}
             */
            reasoning_effort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max" | null;
            /** @description Asks for `reasoning_content`. The default is true where `reasoning_effort` is set. */
            include_reasoning?: boolean | null;
            /** @description Sends the answer as server-sent events. */
            stream?: boolean | null;
            /** @description Options for a stream. */
            stream_options?: {
                /** @description Adds a last chunk with the usage and cost. */
                include_usage?: boolean | null;
            } | null;
            /** @description Names the conversation. */
            prompt_cache_key?: string | null;
        };
        ChatContentPart: components["schemas"]["ChatTextPart"] | {
            /**
             * @description An image.
             * @enum {string}
             */
            type: "image_url";
            /** @description The image, or just its URL. */
            image_url: {
                /** @description A `data:` URL, or an http(s) URL for the model to fetch. */
                url: string;
                /** @description A hint of how closely to look. */
                detail?: string | null;
            } | string;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        } | {
            /**
             * @description A PDF or a text file.
             * @enum {string}
             */
            type: "file";
            /** @description The file. */
            file: {
                /** @description A `data:` URL, or base64. */
                file_data: string;
                /** @description Gives the media type where the data does not. */
                filename?: string | null;
            };
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        } | {
            /**
             * @description A recording.
             * @enum {string}
             */
            type: "input_audio";
            /** @description The recording and its format. */
            input_audio: {
                /** @description The recording, in base64. */
                data: string;
                /** @description Such as `wav` or `mp3`. */
                format: string;
            };
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        } | {
            /**
             * @description An earlier refusal by the model.
             * @enum {string}
             */
            type: "refusal";
            /** @description What the model said. */
            refusal: string;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        ChatMessage: {
            /**
             * @description `developer` is read as `system`.
             * @enum {string}
             */
            role: "system" | "developer" | "user" | "assistant" | "tool";
            /** @description Text, or a list of parts. */
            content?: string | components["schemas"]["ChatContentPart"][] | null;
            /** @description Who speaks; with the role `tool`, the tool's name. */
            name?: string | null;
            /** @description The tools that the assistant called. */
            tool_calls?: components["schemas"]["ChatToolCall"][] | null;
            /** @description With the role `tool`: the call that this answers. */
            tool_call_id?: string | null;
            /** @description The assistant's reasoning, as it was returned. */
            reasoning_content?: string | null;
            /** @description What the assistant said in refusing. */
            refusal?: string | null;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        ChatTextPart: {
            /**
             * @description Text.
             * @enum {string}
             */
            type: "text";
            /** @description The text. */
            text: string;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        ChatTool: {
            /**
             * @description The only kind of tool.
             * @enum {string}
             */
            type: "function";
            /** @description The tool. */
            function: {
                /** @description What the model calls it by. */
                name: string;
                /** @description Tells the model when to call it. */
                description?: string | null;
                /** @description A JSON Schema for the arguments. */
                parameters?: {
                    [key: string]: unknown;
                } | null;
                /** @description Asks the provider to enforce that schema. */
                strict?: boolean | null;
            };
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        ChatToolCall: {
            /** @description What the result names in `tool_call_id`. */
            id: string;
            /**
             * @description The only kind of call.
             * @enum {string}
             */
            type?: "function";
            /** @description What to run. */
            function: {
                /** @description The tool's name. */
                name: string;
                /** @description JSON as the model wrote it, which may not parse. */
                arguments: string;
            };
            /** @description What the provider needs in order to go on. Send it back unchanged. */
            extra_content?: {
                /** @description Named for Gemini, whose field clients already send back. */
                google?: {
                    /** @description Opaque, whichever provider it is from. */
                    thought_signature?: string;
                };
            } | null;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        /** @description Whether the model may, or must, call a tool. */
        ChatToolChoice: ("auto" | "none" | "required") | {
            /**
             * @description Names the one tool to call.
             * @enum {string}
             */
            type: "function";
            /** @description The tool. */
            function: {
                /** @description Its name. */
                name: string;
            };
        } | null;
        /** @description The answering call's tokens, and the request's cost. */
        ChatUsage: {
            /** @description The whole prompt, cached or not. */
            prompt_tokens: number;
            /** @description The answer, with its reasoning. */
            completion_tokens: number;
            /** @description Both together. */
            total_tokens: number;
            /** @description Parts of `prompt_tokens`. */
            prompt_tokens_details?: {
                /** @description Read from the provider's cache. */
                cached_tokens?: number;
                /** @description Written to it. */
                cache_write_tokens?: number;
            } | null;
            /** @description Parts of `completion_tokens`. */
            completion_tokens_details?: {
                /** @description Spent on reasoning. */
                reasoning_tokens?: number;
            } | null;
            /** @description US dollars for all of this request's provider calls; `null` when a price is unknown. */
            cost: number | null;
        };
        ComboDetails: {
            /** @description Null while it is out of use. */
            combo: components["schemas"]["ListedCombo"] | null;
            /** @description What was stored. Null for a read-only combo. */
            entry: components["schemas"]["ComboEntry"] | null;
            /** @description Why the stored entry is not wholly in use. */
            problem: string | null;
        };
        /**
         * @example {
         *       "strategy": "priority",
         *       "targets": [
         *         "simulated-premium/sim-sage"
         *       ]
         *     }
         */
        ComboEntry: {
            /**
             * @description How the targets are ordered, or with `fusion` and `pipeline` how they work together.
             * @default priority
             * @enum {string}
             */
            strategy?: "priority" | "weighted" | "round-robin" | "random" | "fill-first" | "p2c" | "least-used" | "cost-optimized" | "headroom" | "reset-aware" | "strict-random" | "reset-window" | "expiry-first" | "quota-weighted" | "lkgp" | "context-optimized" | "cache-optimized" | "auto" | "fusion" | "pipeline";
            /** @description The models that it chooses among. */
            targets: (string | {
                /** @description `provider/model`, a bare model id, another combo or an `auto` variant. */
                target: string;
                /**
                 * @description Its share under `weighted`. At 0 it serves only as a fallback.
                 * @default 1
                 */
                weight?: number;
                /** @description Under `pipeline`: this step's system prompt. */
                prompt?: string;
            })[];
            /** @description Also starts the next target when the first has said nothing for this long. */
            hedgeAfterMs?: number;
            /** @description Under `fusion`: who writes the answer from the panel's. Defaults to the first target. */
            judge?: string;
            /** @description Under `fusion`: how many answers the judge waits for, 2 by default. */
            minPanel?: number;
            /** @description Under `fusion`: how much longer the rest then get, 8000 by default. */
            stragglerGraceMs?: number;
        };
        /**
         * @example {
         *       "name": "fast-coding",
         *       "strategy": "priority",
         *       "hedgeAfterMs": null,
         *       "targets": [
         *         {
         *           "target": "local/tiny",
         *           "weight": 1,
         *           "free": false,
         *           "freeTier": false,
         *           "available": true,
         *           "availableAt": null,
         *           "obstacle": null
         *         }
         *       ]
         *     }
         */
        ComboStatus: {
            /** @description What a request gives as `combo` or `model`. */
            name: string;
            /**
             * @description How its targets are ordered for each request.
             * @enum {string}
             */
            strategy: "priority" | "weighted" | "round-robin" | "random" | "fill-first" | "p2c" | "least-used" | "cost-optimized" | "headroom" | "reset-aware" | "strict-random" | "reset-window" | "expiry-first" | "quota-weighted" | "lkgp" | "context-optimized" | "cache-optimized" | "auto" | "fusion" | "pipeline";
            /** @description How long a call may be silent before a second target is called beside it. Null: never. */
            hedgeAfterMs: number | null;
            /** @description The models that it chooses among. */
            targets: {
                /** @description The target, as `provider/model`. */
                target: string;
                /** @description Its share of requests under a weighted strategy. */
                weight: number;
                /** @description Whether its price is known to be 0. */
                free: boolean;
                /** @description Whether its provider has a free tier. */
                freeTier: boolean;
                /** @description Whether it can take a call now. */
                available: boolean;
                /**
                 * Format: date-time
                 * @description Null while it is available.
                 */
                availableAt: string | null;
                /** @description Why it is not available. */
                obstacle: string | null;
            }[];
        };
        CompatibleModelList: {
            /**
             * @description Always `list`.
             * @enum {string}
             */
            object: "list";
            /** @description The `auto` variants, then the combos, then the models. */
            data: components["schemas"]["ListedModel"][];
            /** @description Whether `limit` left some out. */
            has_more: boolean;
            /** @description The first id on this page. */
            first_id: string | null;
            /** @description The last id on this page. */
            last_id: string | null;
        };
        /**
         * @example {
         *       "id": "01a3f0c2-7b1e-7000-8d4e-5f6a7b8c9d0e",
         *       "hint": "x7Qe",
         *       "createdAt": "2027-01-02T09:30:00.000Z",
         *       "name": "monitoring",
         *       "scope": "read",
         *       "token": "oma_…x7Qe"
         *     }
         */
        CreatedAccessToken: {
            /** @description Also the `owner` of its tasks, spend and decisions. */
            id: string;
            /** @description The secret's last four characters. */
            hint: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            createdAt: string;
            /** @description What it is for, such as the name of the calling agent. */
            name: string;
            /**
             * @description `read` allows only GET.
             * @enum {string}
             */
            scope: "read" | "write";
            /** @description Shown only this once. */
            token: string;
        };
        /**
         * @example {
         *       "id": "01a3f0c2-7b1e-7000-8d4e-5f6a7b8c9d0e",
         *       "hint": "x7Qe",
         *       "createdAt": "2027-01-02T09:30:00.000Z",
         *       "name": "research-agent",
         *       "budget": {
         *         "usd": 5,
         *         "period": "day"
         *       },
         *       "requestsPerMinute": 60,
         *       "scopes": [],
         *       "allowedTargets": null,
         *       "tokensPerMinute": null,
         *       "defaultModel": null,
         *       "expiresAt": null,
         *       "key": "sk-…x7Qe"
         *     }
         */
        CreatedApiKey: {
            /** @description Also the `owner` of its tasks, spend and decisions. */
            id: string;
            /** @description The secret's last four characters. */
            hint: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            createdAt: string;
            /** @description What it is for, such as the name of the calling agent. */
            name: string;
            /** @description Every key may use `/a2a`. `manage` adds management. */
            scopes: "manage"[];
            /** @description The providers, `provider/model` pairs, models and combos it may use. Null: all. */
            allowedTargets: string[] | null;
            /** @description The most it may spend in each period. Null: no limit. */
            budget: {
                /** @description 0 allows free targets only. */
                usd: number;
                /**
                 * @description Starts at midnight UTC, or on the first.
                 * @enum {string}
                 */
                period: "day" | "month";
            } | null;
            /** @description Requests in any 60 seconds, on all nodes together. Null: no limit. */
            requestsPerMinute: number | null;
            /** @description Once its calls have used this many tokens in 60 seconds, new work is refused. Null: no limit. */
            tokensPerMinute: number | null;
            /** @description The model or combo for a request that names none. Null: `auto`, or its one combo. */
            defaultModel: string | null;
            /**
             * Format: date-time
             * @description From then on it is refused. Null: never.
             */
            expiresAt: string | null;
            /** @description Shown only this once. */
            key: string;
        };
        Delegated: {
            /** @description The hub's id. */
            conductor_task_id: string;
            /**
             * Format: uuid
             * @description The id of the task that mirrors it. Either id reads that task.
             */
            task_id: string;
            /**
             * @description The job has not started yet.
             * @enum {string}
             */
            state: "submitted";
        };
        /** @description The repository, and how to work on it. */
        DelegationMetadata: {
            /** @description What the fleet needs for the job. */
            conductor: {
                /** @description Where the code is. */
                repo: {
                    /** @description The git repository to work on. */
                    url: string;
                    /** @description The default is `main`. */
                    base_ref?: string | null;
                };
                /** @description The default is `solo`. */
                mode?: string | null;
                /** @description A runner's CLI profile. */
                cli?: string | null;
                /** @description The model that the runner should use. */
                model?: string | null;
            };
        } & {
            [key: string]: unknown;
        };
        /**
         * @example {
         *       "messages": [
         *         {
         *           "role": "user",
         *           "content": "Fix the failing test."
         *         }
         *       ],
         *       "metadata": {
         *         "conductor": {
         *           "repo": {
         *             "url": "https://example.com/team/app.git"
         *           }
         *         }
         *       }
         *     }
         */
        DelegationRequest: {
            /** @description `conductor` (the default), or `conductor-cli-<profile>`, whose profile overrides `cli`. */
            skill?: string | null;
            /** @description The last user message is the prompt. */
            messages: components["schemas"]["OmniIncomingMessage"][];
            metadata: components["schemas"]["DelegationMetadata"];
        };
        DeletedEntry: {
            /** @description The id or name, as it was stored. */
            deleted: string;
        };
        DeletedResponse: {
            /** @description The response's id. */
            id: string;
            /**
             * @description Always `response`.
             * @enum {string}
             */
            object: "response";
            /**
             * @description Always true.
             * @enum {boolean}
             */
            deleted: true;
        };
        EntryFault: {
            /** @description The provider's id or the combo's name. */
            name: string;
            /** @description What is wrong, and what to do. */
            problem: string;
        };
        HealthCheck: {
            /** @description The service that was checked. */
            name: string;
            /** @description Whether it works. */
            healthy: boolean;
            /** @description What the check found. */
            detail: string;
        };
        /** @description A cooldown or a lockout that is in force. */
        Hold: {
            /** @description The provider's id. */
            provider: string;
            /**
             * @description A `cooldown` waits out a rate limit. A `lockout` sets a failing key or model aside.
             * @enum {string}
             */
            kind: "cooldown" | "lockout";
            /** @description The class of failure behind it, such as `rate-limit`. */
            cause: string;
            /** @description Null when it covers every key. */
            connectionId: string | null;
            /** @description Null when it covers every model. */
            model: string | null;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            until: string;
            /** @description How long until it ends. */
            retryAfterMs: number;
        };
        /**
         * @example {
         *       "day": "2027-01-01",
         *       "month": "2027-01",
         *       "keys": [
         *         {
         *           "keyId": "01c0e2a4-1a00-7000-8f3b-6d2c9a41e7b5",
         *           "name": "research-agent",
         *           "today": 0.054399,
         *           "thisMonth": 0.054399
         *         }
         *       ]
         *     }
         */
        KeySpendList: {
            /** @description The UTC day that `today` covers, such as `2027-01-31`. */
            day: string;
            /** @description The UTC month that `thisMonth` covers, such as `2027-01`. */
            month: string;
            /** @description The keys in force, oldest first, and then the revoked ones. */
            keys: {
                /** @description The key's id. */
                keyId: string;
                /** @description The key's name. */
                name: string;
                /** @description USD, without the calls of unknown cost. */
                today: number;
                /** @description USD, without the calls of unknown cost. */
                thisMonth: number;
            }[];
        };
        KeyUsage: {
            /** @description A provider's id, `provider/model`, or a key's id (empty for no key). */
            id: string;
            /** @description Provider calls. A task that failed over or hedged made several. */
            requests: number;
            /** @description Calls that gave a whole answer. */
            answered: number;
            /** @description Calls that failed. A cancelled call is not an error. */
            errors: number;
            /** @description The mean over answered calls, if there are any. */
            avgLatencyMs: number | null;
            /** @description USD; null when all that was billed has no known price. */
            cost: number | null;
            /** @description The part of `cost` that rests on estimates. */
            estimatedCost: number;
            /** @description USD: what the prompts would have cost with no cache, less what they did. It is negative while writing to the cache has cost more than reading from it has saved. */
            cacheSavings: number;
            /** @description Calls for which the provider reported no final usage. */
            estimatedRequests: number;
            /** @description Calls of unknown cost, which `cost` leaves out. */
            unpricedRequests: number;
            tokens: components["schemas"]["TokenCounts"];
            /** @description The name of the key or token, also once it is revoked; null for any other caller. */
            name: string | null;
        };
        LedgerEntry: {
            /** @description The call's own id. */
            id: string;
            /** @description The task, or the `/v1` request, that made the call. */
            taskId: string;
            /** @description Empty for a caller with no key. */
            keyId: string;
            /** @description The name of the key or token, also once it is revoked; null for any other caller. */
            keyName: string | null;
            /** @description The provider's id. */
            provider: string;
            /** @description The model that was asked. */
            model: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            startedAt: string;
            /** @description Null while it runs, or if the server died meanwhile. */
            latencyMs: number | null;
            /** @description `ok`, `aborted`, `interrupted` (the server died), `running`, or the class of the provider's failure. A running call shows what it would be charged if it were interrupted. A `correction` is no call: it adds what an `interrupted` one turned out to cost beyond that. */
            outcome: string;
            /** @description USD; null when the price is unknown. */
            cost: number | null;
            /** @description Whether the provider reported no final usage or cost. */
            estimated: boolean;
            /** @description USD: what the prompts would have cost with no cache, less what they did. It is negative while writing to the cache has cost more than reading from it has saved. */
            cacheSavings: number;
            tokens: components["schemas"]["TokenCounts"];
        };
        /**
         * @example {
         *       "attempts": [
         *         {
         *           "id": "01c0e2b7-5c10-7001-9a6e-0b7d41c3f258",
         *           "taskId": "01c0e2b7-5c10-7000-b1d4-83e95f0a6c27",
         *           "keyId": "01c0e2a4-1a00-7000-8f3b-6d2c9a41e7b5",
         *           "keyName": "research-agent",
         *           "provider": "local",
         *           "model": "tiny",
         *           "startedAt": "2027-01-01T11:58:00.000Z",
         *           "latencyMs": 1200,
         *           "outcome": "ok",
         *           "cost": 0.054399,
         *           "estimated": false,
         *           "cacheSavings": -0.009228,
         *           "tokens": {
         *             "input": 3,
         *             "cacheRead": 0,
         *             "cacheWrite": 12304,
         *             "output": 550,
         *             "reasoning": 0,
         *             "total": 12857
         *           }
         *         }
         *       ],
         *       "nextCursor": null
         *     }
         */
        LedgerPage: {
            /** @description The newest task first. */
            attempts: components["schemas"]["LedgerEntry"][];
            /** @description Pass it as `cursor`; null on the last page. */
            nextCursor: string | null;
        };
        ListCapabilitiesOutput: {
            /** @description How many entries the catalog has. */
            totalSkills: number;
            /** @description The catalog's entries. */
            skills: components["schemas"]["Capability"][];
        };
        /**
         * @example {
         *       "name": "fast-coding",
         *       "strategy": "priority",
         *       "hedgeAfterMs": null,
         *       "targets": [
         *         {
         *           "target": "local/tiny",
         *           "weight": 1,
         *           "free": false,
         *           "freeTier": false,
         *           "available": true,
         *           "availableAt": null,
         *           "obstacle": null
         *         }
         *       ],
         *       "source": "file",
         *       "readOnly": true
         *     }
         */
        ListedCombo: {
            /** @description What a request gives as `combo` or `model`. */
            name: string;
            /**
             * @description How its targets are ordered for each request.
             * @enum {string}
             */
            strategy: "priority" | "weighted" | "round-robin" | "random" | "fill-first" | "p2c" | "least-used" | "cost-optimized" | "headroom" | "reset-aware" | "strict-random" | "reset-window" | "expiry-first" | "quota-weighted" | "lkgp" | "context-optimized" | "cache-optimized" | "auto" | "fusion" | "pipeline";
            /** @description How long a call may be silent before a second target is called beside it. Null: never. */
            hedgeAfterMs: number | null;
            /** @description The models that it chooses among. */
            targets: {
                /** @description The target, as `provider/model`. */
                target: string;
                /** @description Its share of requests under a weighted strategy. */
                weight: number;
                /** @description Whether its price is known to be 0. */
                free: boolean;
                /** @description Whether its provider has a free tier. */
                freeTier: boolean;
                /** @description Whether it can take a call now. */
                available: boolean;
                /**
                 * Format: date-time
                 * @description Null while it is available.
                 */
                availableAt: string | null;
                /** @description Why it is not available. */
                obstacle: string | null;
            }[];
            /**
             * @description Where it is defined. `api` is the store, and covers the dashboard and the CLI.
             * @enum {string}
             */
            source: "file" | "environment" | "api";
            /** @description True unless its source is `api`. */
            readOnly: boolean;
        };
        ListedModel: {
            /** @description What `model` takes. */
            id: string;
            /**
             * @description Always `model`.
             * @enum {string}
             */
            object: "model";
            /**
             * @description Always `model`.
             * @enum {string}
             */
            type: "model";
            /** @description The same as `id`. */
            display_name: string;
            /** @description The provider's id, or `combo` or `auto`. */
            owned_by: string;
            /** @description 0, since the date is unknown. */
            created: number;
            /** @description The epoch, since the date is unknown. */
            created_at: string;
            /** @description The context window in tokens; for a combo or `auto`, the largest among its targets. */
            context_length: number | null;
            /** @description The context window in tokens; for a combo or `auto`, the largest among its targets. */
            max_input_tokens: number | null;
            /** @description The longest answer, in tokens. */
            max_tokens: number | null;
            /** @description USD per million tokens; null when unknown. */
            price: {
                /** @description For the prompt's tokens. */
                input: number;
                /** @description For the answer's tokens, reasoning included. */
                output: number;
                /** @description For tokens read from the prompt cache. */
                cacheRead?: number;
                /** @description For tokens written to the prompt cache. */
                cacheWrite?: number;
                /** @description Other rates, for long prompts. */
                tiers?: {
                    /** @description For the prompt's tokens. */
                    input: number;
                    /** @description For the answer's tokens, reasoning included. */
                    output: number;
                    /** @description For tokens read from the prompt cache. */
                    cacheRead?: number;
                    /** @description For tokens written to the prompt cache. */
                    cacheWrite?: number;
                    /** @description These rates hold for a prompt with more tokens than this. */
                    aboveInputTokens: number;
                }[];
            } | null;
            /** @description The same price in OpenRouter's form. `null` when unknown, or not one price. */
            pricing: {
                /** @description US dollars a token, as a decimal. */
                prompt: string;
                /** @description US dollars a token, as a decimal. */
                completion: string;
            } | null;
        };
        /**
         * @example {
         *       "id": "local",
         *       "name": "local",
         *       "protocol": "openai",
         *       "capabilities": [
         *         "chat",
         *         "local"
         *       ],
         *       "freeTier": false,
         *       "noAuth": false,
         *       "oauth": null,
         *       "modelCount": 1,
         *       "connections": [
         *         "local:3f9a1c07"
         *       ],
         *       "health": "healthy",
         *       "available": true,
         *       "retryAfterMs": 0,
         *       "breaker": {
         *         "state": "closed",
         *         "failures": 0,
         *         "openUntil": null,
         *         "retryAfterMs": 0
         *       },
         *       "holds": [],
         *       "lastFailure": null,
         *       "lastFailureReason": null,
         *       "calls": 12,
         *       "failures": 0,
         *       "latencyMs": 410,
         *       "inFlight": 0,
         *       "source": "file",
         *       "readOnly": true
         *     }
         */
        ListedProvider: {
            /** @description The provider's id, as in `provider/model`. */
            id: string;
            /** @description Its name, for people. */
            name: string;
            /**
             * @description The API that it speaks.
             * @enum {string}
             */
            protocol: "openai" | "anthropic" | "gemini" | "openai-responses";
            /** @description What it offers, such as `chat` or `vision`. */
            capabilities: string[];
            /** @description Whether it has a free tier. */
            freeTier: boolean;
            /** @description Whether it needs no key. */
            noAuth: boolean;
            /**
             * @description The state of its OAuth token; null when it does not use OAuth.
             * @enum {string|null}
             */
            oauth: "none" | "valid" | "expiring" | "expired" | "failed" | null;
            /** @description How many models it has. */
            modelCount: number;
            /** @description An id for each key. Never the key itself. */
            connections: string[];
            /**
             * @description `healthy`: its latest call was answered. `recovering`: the same, but a key or model is still resting. `failing`: its latest call failed. `stalled`: its calls are overdue. `down`: it takes no calls for now. `unknown`: untested since start-up or a reset.
             * @enum {string}
             */
            health: "healthy" | "recovering" | "failing" | "stalled" | "down" | "unknown";
            /** @description Whether any of its models can take a call now. */
            available: boolean;
            /** @description How long until one can. */
            retryAfterMs: number;
            /** @description The circuit breaker, which stops calls to a provider that keeps failing. */
            breaker: {
                /**
                 * @description `closed` lets calls through, `open` stops them, and `half-open` lets a trial through.
                 * @enum {string}
                 */
                state: "closed" | "open" | "half-open";
                /** @description In a row. */
                failures: number;
                /**
                 * Format: date-time
                 * @description ISO 8601, in UTC.
                 */
                openUntil: string | null;
                /** @description How long until the breaker lets a call through. */
                retryAfterMs: number;
            };
            /** @description The cooldowns and lockouts in force on its keys and models. */
            holds: components["schemas"]["Hold"][];
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            lastFailure: string | null;
            /** @description Its class and cause. Only management sees a provider's own words. */
            lastFailureReason: string | null;
            /** @description On this node, since start-up. */
            calls: number;
            /** @description Calls that failed, but for those that other providers refused too. */
            failures: number;
            /** @description A running average of the time to the first text. */
            latencyMs: number | null;
            /** @description Its calls that are under way on this node. */
            inFlight: number;
            /**
             * @description Where it is defined. `api` is the store, and covers the dashboard and the CLI.
             * @enum {string}
             */
            source: "file" | "environment" | "api";
            /** @description True unless its source is `api`. */
            readOnly: boolean;
        };
        /**
         * @example {
         *       "password": "a long phrase of your own"
         *     }
         */
        LoginRequest: {
            /** @description The operator's password. */
            password: string;
        };
        /**
         * @example {
         *       "id": "local/tiny",
         *       "provider": "local",
         *       "model": "tiny",
         *       "contextWindow": 8192,
         *       "maxOutputTokens": 1024,
         *       "price": {
         *         "input": 0.1,
         *         "output": 0.4
         *       },
         *       "free": false,
         *       "images": false,
         *       "pdfs": false,
         *       "reasoning": false,
         *       "uses": [
         *         "general"
         *       ],
         *       "available": true,
         *       "availableAt": null,
         *       "obstacle": null,
         *       "calls": 12,
         *       "failures": 0,
         *       "latencyMs": 410
         *     }
         */
        ModelStatus: {
            /** @description `provider/model`, as a request names it. */
            id: string;
            /** @description The provider's id. */
            provider: string;
            /** @description The model's id at that provider. */
            model: string;
            /** @description The most tokens that it reads. Null when unknown. */
            contextWindow: number | null;
            /** @description The most tokens that it writes. Null when unknown. */
            maxOutputTokens: number | null;
            /** @description USD per million tokens; null when unknown. */
            price: {
                /** @description For the prompt's tokens. */
                input: number;
                /** @description For the answer's tokens, reasoning included. */
                output: number;
                /** @description For tokens read from the prompt cache. */
                cacheRead?: number;
                /** @description For tokens written to the prompt cache. */
                cacheWrite?: number;
                /** @description Other rates, for long prompts. */
                tiers?: {
                    /** @description For the prompt's tokens. */
                    input: number;
                    /** @description For the answer's tokens, reasoning included. */
                    output: number;
                    /** @description For tokens read from the prompt cache. */
                    cacheRead?: number;
                    /** @description For tokens written to the prompt cache. */
                    cacheWrite?: number;
                    /** @description These rates hold for a prompt with more tokens than this. */
                    aboveInputTokens: number;
                }[];
            } | null;
            /** @description Whether its price is known to be 0. */
            free: boolean;
            /** @description Whether it reads images. */
            images: boolean;
            /** @description Whether it reads PDFs. */
            pdfs: boolean;
            /** @description Whether it can reason before it answers. */
            reasoning: boolean;
            /** @description What `auto` may choose it for. */
            uses: string[];
            /** @description Whether it can take a call now. */
            available: boolean;
            /**
             * Format: date-time
             * @description Null while it is available.
             */
            availableAt: string | null;
            /** @description Why it is not available. */
            obstacle: string | null;
            /** @description On this node, since start-up. */
            calls: number;
            /** @description Calls that failed, but for those that other providers refused too. */
            failures: number;
            /** @description A running average of the time to the first text. */
            latencyMs: number | null;
        };
        /**
         * @example {
         *       "name": "monitoring",
         *       "scope": "read"
         *     }
         */
        NewAccessToken: {
            /** @description What it is for, such as the name of the calling agent. */
            name: string;
            /**
             * @description `read` allows only GET.
             * @enum {string}
             */
            scope: "read" | "write";
        };
        /**
         * @example {
         *       "name": "research-agent",
         *       "budget": {
         *         "usd": 5,
         *         "period": "day"
         *       },
         *       "requestsPerMinute": 60
         *     }
         */
        NewApiKey: {
            /** @description What it is for, such as the name of the calling agent. */
            name: string;
            /** @description Every key may use `/a2a`. `manage` adds management. */
            scopes?: "manage"[];
            /** @description The providers, `provider/model` pairs, models and combos it may use. Null: all. */
            allowedTargets?: string[] | null;
            /** @description The most it may spend in each period. Null: no limit. */
            budget?: {
                /** @description 0 allows free targets only. */
                usd: number;
                /**
                 * @description Starts at midnight UTC, or on the first.
                 * @enum {string}
                 */
                period: "day" | "month";
            } | null;
            /** @description Requests in any 60 seconds, on all nodes together. Null: no limit. */
            requestsPerMinute?: number | null;
            /** @description Once its calls have used this many tokens in 60 seconds, new work is refused. Null: no limit. */
            tokensPerMinute?: number | null;
            /** @description The model or combo for a request that names none. Null: `auto`, or its one combo. */
            defaultModel?: string | null;
            /**
             * @description From then on it is refused: a time with its zone, or a date, which begins at midnight UTC. Null: never.
             * @example 2099-06-30T17:00:00Z
             */
            expiresAt?: string | null;
        };
        Ok: {
            /**
             * @description The check passed.
             * @enum {string}
             */
            status: "ok";
        };
        /** @description A piece of a task's output. */
        OmniArtifact: {
            /**
             * @description `text` is an answer, `json` is data, and `error` says why the task failed.
             * @enum {string}
             */
            type: "text" | "json" | "error";
            /** @description The text, or JSON as a string. */
            content: string;
        };
        /** @description The task that was cancelled. */
        OmniCancelResult: {
            task: components["schemas"]["OmniTaskRef"];
        };
        /** @description As in OpenAI's Chat Completions. */
        OmniIncomingMessage: {
            /** @description Text, or a list of parts. */
            content?: string | components["schemas"]["ChatContentPart"][] | null;
            /** @description Who speaks; with the role `tool`, the tool's name. */
            name?: string | null;
            /** @description The tools that the assistant called. */
            tool_calls?: components["schemas"]["ChatToolCall"][] | null;
            /** @description With the role `tool`: the call that this answers. */
            tool_call_id?: string | null;
            /** @description The assistant's reasoning, as it was returned. */
            reasoning_content?: string | null;
            /** @description What the assistant said in refusing. */
            refusal?: string | null;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @enum {string}
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
            /** @description `system`, `user` (the default), `assistant` or `tool`. */
            role?: string | null;
            /** @description In place of `content`. */
            parts?: {
                /** @description The text. */
                text: string;
            }[];
            /** @description On the last message: the skill's input, where the request's `metadata` leaves it unset. */
            metadata?: {
                [key: string]: unknown;
            } | null;
        };
        /** @description The prompt, and how to route it. */
        OmniSendParams: {
            /** @description The default is `smart-routing`. */
            skill?: string | null;
            /** @description The conversation, oldest first. The last message is the prompt. */
            messages?: components["schemas"]["OmniIncomingMessage"][] | null;
            /** @description One message, in place of `messages`. */
            message?: components["schemas"]["OmniIncomingMessage"] | null;
            metadata?: components["schemas"]["SendMetadata"];
        };
        /** @description The answer, with its route and cost. */
        OmniSendResult: {
            task: components["schemas"]["OmniTaskRef"];
            /** @description The output. The first artifact's `content` is the answer. */
            artifacts: components["schemas"]["OmniArtifact"][];
            metadata: components["schemas"]["ResultMetadata"];
        };
        /**
         * @description The last three are final.
         * @enum {string}
         */
        OmniState: "submitted" | "working" | "completed" | "failed" | "cancelled";
        /** @description One event of the stream. The last has `metadata`. */
        OmniStreamEvent: {
            task: components["schemas"]["OmniTaskRef"];
            /** @description Output, as it is produced. The first chunk is empty. */
            chunk?: {
                /**
                 * @description `text` is an answer, `json` is data, and `error` says why the task failed.
                 * @enum {string}
                 */
                type: "text" | "json" | "error";
                /** @description The text, or JSON as a string. */
                content: string;
            };
            /** @description With `include_reasoning`: the model's reasoning, as it is produced. */
            reasoning?: string;
            metadata?: components["schemas"]["ResultMetadata"];
        };
        /** @description A task, with its input and output. */
        OmniTask: {
            /**
             * Format: uuid
             * @description The task's id.
             */
            id: string;
            /** @description The skill that it runs. */
            skill: string;
            state: components["schemas"]["OmniState"];
            /** @description What was sent. */
            input: {
                /** @description The skill that was asked for. */
                skill: string;
                /** @description The messages, as text. */
                messages: {
                    /** @description Who spoke. */
                    role: string;
                    /** @description What was said. */
                    content: string;
                    /** @description The tools that the assistant called. */
                    tool_calls?: components["schemas"]["ChatToolCall"][];
                    /** @description The call that a `tool` message answers. */
                    tool_call_id?: string;
                }[];
                /** @description The request's metadata. */
                metadata?: {
                    [key: string]: unknown;
                };
            };
            /** @description The task's output. */
            artifacts: components["schemas"]["OmniArtifact"][];
            /** @description Each change of state, oldest first. */
            events: {
                /**
                 * Format: date-time
                 * @description ISO 8601, in UTC.
                 */
                timestamp: string;
                state: components["schemas"]["OmniState"];
                /** @description Why the state changed. */
                message?: string;
            }[];
            /** @description The request's metadata, and over it the skill's result metadata. */
            metadata: {
                [key: string]: unknown;
            };
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            createdAt: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            updatedAt: string;
            /**
             * Format: date-time
             * @description When a finished task is deleted, or an unfinished one fails if it makes no more progress.
             */
            expiresAt: string;
        };
        /** @description `error.data` when the task of an OmniRoute `message/send` does not complete. */
        OmniTaskFailure: {
            task: components["schemas"]["OmniTaskRef"];
            metadata: components["schemas"]["ResultMetadata"];
        };
        /** @description Names the task. */
        OmniTaskParams: {
            /** @description The task's id. */
            taskId: string;
        };
        /** @description The task's id and state. */
        OmniTaskRef: {
            /**
             * Format: uuid
             * @description The task's id.
             */
            id: string;
            state: components["schemas"]["OmniState"];
        };
        /** @description The task as it now is. */
        OmniTaskResult: {
            task: components["schemas"]["OmniTask"];
        };
        OpenAiError: {
            /** @description The error. */
            error: {
                /** @description What went wrong. */
                message: string;
                /** @description The class of error, such as `invalid_request_error`. */
                type: string;
                /** @description Such as `context_length_exceeded`. */
                code: string | null;
                /** @description The field at fault, where there is one. */
                param: string | null;
            };
        };
        /**
         * @example {
         *       "password": "a long phrase of your own"
         *     }
         */
        PasswordChange: {
            /** @description The new password. */
            password: string;
            /** @description Needed with the login cookie, once a password exists. Checked whenever given. */
            currentPassword?: string;
        };
        /** @description How old the catalog's prices are. */
        PriceAge: {
            /**
             * Format: date-time
             * @description When the last feed was read, or else the built-in prices' date.
             */
            updatedAt: string;
            /** @description Whole days since then. */
            ageDays: number;
            /** @description Where the prices came from. */
            source: string;
        };
        /** @description How many providers the catalog knows. */
        ProviderCounts: {
            /** @description Providers in the catalog. */
            total: number;
            /** @description Those with a free tier. */
            freeTier: number;
            /** @description Those that need no key. */
            noAuth: number;
        };
        ProviderDetails: {
            /** @description Null while it is out of use. */
            provider: components["schemas"]["ListedProvider"] | null;
            /** @description What was stored, with a placeholder such as `[secret:3f9a1c2b]` for each secret. Null for a read-only provider. */
            entry: components["schemas"]["ProviderEntry"] | null;
            /** @description Why the stored entry is not wholly in use. */
            problem: string | null;
        };
        /**
         * @example {
         *       "baseUrl": "http://127.0.0.1:8080/v1",
         *       "apiKeys": [
         *         "sk-example-key"
         *       ],
         *       "models": {
         *         "tiny": {
         *           "price": {
         *             "input": 0.1,
         *             "output": 0.4
         *           }
         *         }
         *       }
         *     }
         */
        ProviderEntry: {
            /** @description The catalog provider to start from; by default, its own id. */
            extends?: string;
            /** @description Shown to people. */
            name?: string;
            /**
             * @description Defaults to the catalog's, else `openai`.
             * @enum {string}
             */
            protocol?: "openai" | "anthropic" | "gemini" | "openai-responses";
            /** @description Includes the version segment, such as `/v1`. */
            baseUrl?: string;
            /** @description None, one or several. Defaults to the catalog provider's key variable. */
            apiKeys?: string[];
            /** @description OAuth 2 client credentials, in place of `apiKeys`. */
            oauth?: {
                /** @description The token endpoint. */
                tokenUrl: string;
                /** @description The client's id. */
                clientId: string;
                /** @description The client's secret. */
                clientSecret: string;
                /**
                 * @description Whether the secret goes in the Authorization header or in the form.
                 * @default basic
                 * @enum {string}
                 */
                clientAuth?: "basic" | "post";
                /** @description The scopes to ask for, with spaces between them. */
                scope?: string;
                /** @description The API that the token is for. */
                audience?: string;
            };
            /** @description The JSON text of a Google service account's key, in place of `apiKeys`. */
            serviceAccount?: string;
            /** @description Limits of each key. */
            quota?: {
                /** @description Calls in a minute. */
                requestsPerMinute?: number;
                /** @description Calls in a day. */
                requestsPerDay?: number;
                /** @description Tokens in a minute. */
                tokensPerMinute?: number;
                /** @description Tokens in a day. */
                tokensPerDay?: number;
            };
            /** @description Adds models, or overrides the catalog's. */
            models?: {
                [key: string]: {
                    /** @description The catalog model that it is, as for an Azure deployment with a name of its own. */
                    extends?: string;
                    /**
                     * @description Defaults to its provider's.
                     * @enum {string}
                     */
                    protocol?: "openai" | "anthropic" | "gemini" | "openai-responses";
                    /** @description Tokens of prompt and answer together. */
                    contextWindow?: number;
                    /** @description The longest answer that it can give, in tokens. */
                    maxOutputTokens?: number;
                    /** @description USD per million tokens. 0 is free; no price is unknown. */
                    price?: {
                        /** @description For the prompt. */
                        input: number;
                        /** @description For the answer and its reasoning. */
                        output: number;
                        /** @description Defaults to `input`. */
                        cacheRead?: number;
                        /** @description Defaults to `input`. */
                        cacheWrite?: number;
                        /** @description Rates for the whole call once its prompt is longer than `aboveInputTokens`. */
                        tiers?: {
                            /** @description Where the tier begins. */
                            aboveInputTokens: number;
                            /** @description For the prompt. */
                            input: number;
                            /** @description For the answer and its reasoning. */
                            output: number;
                            /** @description Defaults to `input`. */
                            cacheRead?: number;
                            /** @description Defaults to `input`. */
                            cacheWrite?: number;
                        }[];
                    };
                    /** @description False keeps images away from this model. */
                    images?: boolean;
                    /** @description False keeps PDFs away from this model. */
                    pdfs?: boolean;
                    /** @description False keeps requests with tools away from this model. */
                    tools?: boolean;
                    /** @description Whether it reasons before it answers. */
                    reasoning?: boolean;
                    /** @description Added to each request's body, over the provider's. */
                    extraBody?: {
                        [key: string]: unknown;
                    };
                    /** @description False leaves out `temperature` and `top_p`. */
                    sampling?: boolean;
                    /** @description What `auto` may choose it for. Empty keeps it out of `auto`. */
                    uses?: ("general" | "coding" | "fast" | "smart")[];
                };
            };
            /** @description The only models `auto` may choose here, in place of the catalog's short list. */
            auto?: string[];
            /** @description Whether reports say that it has a free tier. */
            freeTier?: boolean;
            /** @description True for a provider that takes no key. */
            noAuth?: boolean;
            /** @description Whether reports call it local. By default, whether its address is private. */
            local?: boolean;
            /** @description True for a full OmniRoute gateway, which takes any model or combo name. */
            gateway?: boolean;
            /** @description Whether it stops writing and billing a stream when the connection closes. Where it may not, a budget is charged the whole output cap for a call that is broken off. */
            stopsOnDisconnect?: boolean;
            /**
             * @description The name of the output cap in the OpenAI protocol.
             * @enum {string}
             */
            maxTokensField?: "max_tokens" | "max_completion_tokens";
            /** @description False for a server that refuses `stream_options`. */
            streamOptions?: boolean;
            /** @description Defaults to 2023-06-01. */
            anthropicVersion?: string;
            /** @description The header that carries the key. `authorization` gets a bearer token. */
            authHeader?: string;
            /** @description Sent with every call. */
            headers?: {
                [key: string]: string;
            };
            /** @description Added to each request's body. */
            extraBody?: {
                [key: string]: unknown;
            };
        };
        /**
         * @description A provider and its health.
         * @example {
         *       "id": "local",
         *       "name": "local",
         *       "protocol": "openai",
         *       "capabilities": [
         *         "chat",
         *         "local"
         *       ],
         *       "freeTier": false,
         *       "noAuth": false,
         *       "oauth": null,
         *       "modelCount": 1,
         *       "connections": [
         *         "local:3f9a1c07"
         *       ],
         *       "health": "healthy",
         *       "available": true,
         *       "retryAfterMs": 0,
         *       "breaker": {
         *         "state": "closed",
         *         "failures": 0,
         *         "openUntil": null,
         *         "retryAfterMs": 0
         *       },
         *       "holds": [],
         *       "lastFailure": null,
         *       "lastFailureReason": null,
         *       "calls": 12,
         *       "failures": 0,
         *       "latencyMs": 410,
         *       "inFlight": 0
         *     }
         */
        ProviderStatus: {
            /** @description The provider's id, as in `provider/model`. */
            id: string;
            /** @description Its name, for people. */
            name: string;
            /**
             * @description The API that it speaks.
             * @enum {string}
             */
            protocol: "openai" | "anthropic" | "gemini" | "openai-responses";
            /** @description What it offers, such as `chat` or `vision`. */
            capabilities: string[];
            /** @description Whether it has a free tier. */
            freeTier: boolean;
            /** @description Whether it needs no key. */
            noAuth: boolean;
            /**
             * @description The state of its OAuth token; null when it does not use OAuth.
             * @enum {string|null}
             */
            oauth: "none" | "valid" | "expiring" | "expired" | "failed" | null;
            /** @description How many models it has. */
            modelCount: number;
            /** @description An id for each key. Never the key itself. */
            connections: string[];
            /**
             * @description `healthy`: its latest call was answered. `recovering`: the same, but a key or model is still resting. `failing`: its latest call failed. `stalled`: its calls are overdue. `down`: it takes no calls for now. `unknown`: untested since start-up or a reset.
             * @enum {string}
             */
            health: "healthy" | "recovering" | "failing" | "stalled" | "down" | "unknown";
            /** @description Whether any of its models can take a call now. */
            available: boolean;
            /** @description How long until one can. */
            retryAfterMs: number;
            /** @description The circuit breaker, which stops calls to a provider that keeps failing. */
            breaker: {
                /**
                 * @description `closed` lets calls through, `open` stops them, and `half-open` lets a trial through.
                 * @enum {string}
                 */
                state: "closed" | "open" | "half-open";
                /** @description In a row. */
                failures: number;
                /**
                 * Format: date-time
                 * @description ISO 8601, in UTC.
                 */
                openUntil: string | null;
                /** @description How long until the breaker lets a call through. */
                retryAfterMs: number;
            };
            /** @description The cooldowns and lockouts in force on its keys and models. */
            holds: components["schemas"]["Hold"][];
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            lastFailure: string | null;
            /** @description Its class and cause. Only management sees a provider's own words. */
            lastFailureReason: string | null;
            /** @description On this node, since start-up. */
            calls: number;
            /** @description Calls that failed, but for those that other providers refused too. */
            failures: number;
            /** @description A running average of the time to the first text. */
            latencyMs: number | null;
            /** @description Its calls that are under way on this node. */
            inFlight: number;
        };
        ProviderTest: {
            /** @description Whether the provider answered. */
            ok: boolean;
            /** @description The `provider/model` that was called, if it has any. */
            model: string | null;
            /** @description How long the call took. */
            latencyMs: number;
            /** @description In USD; null when the price is unknown. */
            cost: number | null;
            /** @description Why it did not answer. */
            error: string | null;
        };
        QuotaLimit: {
            /** @description Such as `requests`, `tokens` or `requestsPerDay`. */
            unit: string;
            /**
             * @description Whether the limit is configured, or read from the provider's replies.
             * @enum {string}
             */
            source: "config" | "headers";
            /** @description Null when it covers every model. */
            model: string | null;
            /** @description How much is left; null when it is not known. */
            remaining: number | null;
            /** @description How much is used, in the limit's unit; null when it is not known. */
            quotaUsed: number | null;
            /** @description How much the limit allows; null when it is not known. */
            quotaTotal: number | null;
            /** @description From 0 to 100; null when it is not known. */
            percentRemaining: number | null;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            resetAt: string | null;
        };
        /** @description One key. Its figures are those of its tightest limit. */
        QuotaRow: {
            /** @description The provider's id. */
            provider: string;
            /** @description Which of the provider's keys. Never the key itself. */
            connectionId: string;
            /** @description How much is used, in the limit's unit; null when it is not known. */
            quotaUsed: number | null;
            /** @description How much the limit allows; null when it is not known. */
            quotaTotal: number | null;
            /** @description From 0 to 100; null when it is not known. */
            percentRemaining: number | null;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            resetAt: string | null;
            /**
             * @description The OAuth token's state. A plain key is `valid` until it is refused, and then `failed`.
             * @enum {string}
             */
            tokenStatus: "none" | "valid" | "expiring" | "expired" | "failed";
            /** @description Whether this key can take a call for some model now. */
            usable: boolean;
            /**
             * Format: date-time
             * @description When its last cooldown or lockout ends.
             */
            heldUntil: string | null;
            /** @description Every known limit, the tightest first. */
            limits: components["schemas"]["QuotaLimit"][];
        };
        ReloadedConfig: {
            /** @description The ids of the providers now in force. */
            providers: string[];
            /** @description The names of the combos now in force. */
            combos: string[];
            /** @description The config file that was read, if there is one. */
            file: string | null;
            /** @description Variables that have changed, and are read only at start-up. */
            needsRestart: string[];
        };
        /** @description A response, with the options that it was made with. */
        ResponseObject: {
            /** @description The system prompt, for this response only. */
            instructions?: string | null;
            /** @description A response that this key has stored. Its conversation comes before `input`. */
            previous_response_id?: string | null;
            /** @description The tools that the model may call. */
            tools?: components["schemas"]["ResponsesTool"][] | null;
            /** @description Whether the model may, or must, call a tool. */
            tool_choice?: ("auto" | "none" | "required") | {
                /**
                 * @description The kind of tool.
                 * @enum {string}
                 */
                type: "function" | "custom";
                /** @description What the model calls the tool by. */
                name: string;
            } | {
                /**
                 * @description Always `allowed_tools`.
                 * @enum {string}
                 */
                type: "allowed_tools";
                /**
                 * @description Whether it may, or must, call one.
                 * @enum {string}
                 */
                mode: "auto" | "required";
                /** @description The tools that it may choose from. */
                tools: {
                    /**
                     * @description The kind of tool.
                     * @enum {string}
                     */
                    type: "function" | "custom";
                    /** @description What the model calls the tool by. */
                    name: string;
                }[];
            } | null;
            /** @description False allows one call a turn. */
            parallel_tool_calls?: boolean | null;
            /** @description The most tokens that the answer may take. */
            max_output_tokens?: number | null;
            /** @description Higher is more random. */
            temperature?: number | null;
            /** @description Nucleus sampling. */
            top_p?: number | null;
            /** @description Options for a reasoning model. */
            reasoning?: {
                /**
                 * @description How long a reasoning model thinks.
                 * @enum {string|null}
                 */
                effort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max" | null;
                /** @description Any value but `none` asks to see the reasoning. */
                summary?: string | null;
            } | null;
            /** @description Options for the answer's text. */
            text?: {
                /** @description Asks for JSON, which is then checked. */
                format?: {
                    /**
                     * @description Plain text, or any JSON object.
                     * @enum {string}
                     */
                    type: "text" | "json_object";
                } | {
                    /**
                     * @description Always `json_schema`.
                     * @enum {string}
                     */
                    type: "json_schema";
                    /** @description A name for the schema. */
                    name?: string;
                    /** @description Tells the model what the answer is for. */
                    description?: string;
                    /** @description The JSON Schema that the answer must fit. */
                    schema: {
                        [key: string]: unknown;
                    };
                    /** @description Asks the provider to enforce the schema. */
                    strict?: boolean | null;
                } | null;
            } | null;
            /** @description The caller's own labels, which the response repeats. */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /** @description What `previous_response_id` takes. */
            id: string;
            /**
             * @description Always `response`.
             * @enum {string}
             */
            object: "response";
            /** @description When it was made, in Unix seconds. */
            created_at: number;
            /**
             * @description `incomplete` when a cap or a budget cut it short.
             * @enum {string}
             */
            status: "in_progress" | "completed" | "incomplete" | "failed";
            /** @description The model that answered. */
            model: string;
            /** @description Reasoning, messages and tool calls, in order. */
            output: components["schemas"]["ResponsesOutputItem"][];
            /** @description Whether it was stored. */
            store: boolean;
            /** @description Why a stream failed. */
            error: {
                /** @description Such as `server_error`. */
                code: string;
                /** @description What went wrong. */
                message: string;
            } | null;
            /** @description Why it is incomplete. */
            incomplete_details: {
                /** @description `max_output_tokens`. */
                reason: string;
            } | null;
            usage: components["schemas"]["ResponsesUsage"];
        };
        ResponsesContent: {
            /**
             * @description Always `input_text`.
             * @enum {string}
             */
            type: "input_text";
            /** @description The text. */
            text: string;
        } | {
            /**
             * @description Always `output_text`.
             * @enum {string}
             */
            type: "output_text";
            /** @description The text. */
            text: string;
            /** @description Citations, where the provider gives any. */
            annotations?: {
                [key: string]: unknown;
            }[] | null;
        } | {
            /**
             * @description Always `refusal`.
             * @enum {string}
             */
            type: "refusal";
            /** @description The text. */
            refusal: string;
        } | {
            /**
             * @description Always `input_image`.
             * @enum {string}
             */
            type: "input_image";
            /** @description A `data:` URL, or an http(s) URL for the model. */
            image_url: string;
            /** @description A hint of how closely to look. */
            detail?: string | null;
        } | {
            /**
             * @description Always `input_file`.
             * @enum {string}
             */
            type: "input_file";
            /** @description A `data:` URL, or base64. */
            file_data: string;
            /** @description Gives the media type where the data does not. */
            filename?: string | null;
        };
        ResponsesEvent: {
            /** @description Such as `response.output_text.delta` or `response.completed`. */
            type: string;
            /** @description Counts the stream's events from 0. */
            sequence_number: number;
            response?: components["schemas"]["ResponseObject"];
            /** @description The item's place in `output`. */
            output_index?: number;
            item?: components["schemas"]["ResponsesOutputItem"];
            /** @description The item that the event belongs to. */
            item_id?: string;
            /** @description The part's place in a message. */
            content_index?: number;
            /** @description The part's place in a summary. */
            summary_index?: number;
            /** @description A part that starts or ends. */
            part?: {
                /**
                 * @description Always `output_text`.
                 * @enum {string}
                 */
                type: "output_text";
                /** @description The text. */
                text: string;
                /** @description Citations, where the provider gives any. */
                annotations?: {
                    [key: string]: unknown;
                }[] | null;
            } | {
                /**
                 * @description Always `refusal`.
                 * @enum {string}
                 */
                type: "refusal";
                /** @description The text. */
                refusal: string;
            } | {
                /**
                 * @description Always `summary_text`.
                 * @enum {string}
                 */
                type: "summary_text";
                /** @description The text. */
                text: string;
            };
            /** @description What to append. */
            delta?: string;
            /** @description A part's whole text. */
            text?: string;
            /** @description Empty, unless the provider gives them. */
            logprobs?: {
                [key: string]: unknown;
            }[];
            /** @description The function that is called. */
            name?: string;
            /** @description A function call's whole arguments. */
            arguments?: string;
            /** @description A custom tool's whole input. */
            input?: string;
        };
        ResponsesInputItem: {
            /**
             * @description Always `message`.
             * @enum {string}
             */
            type?: "message";
            /**
             * @description Who speaks.
             * @enum {string}
             */
            role: "system" | "developer" | "user" | "assistant";
            /** @description Text, or a list of parts. */
            content: string | components["schemas"]["ResponsesContent"][];
        } | {
            /**
             * @description Always `reasoning`.
             * @enum {string}
             */
            type: "reasoning";
            /** @description The item's id, for `item_reference`. */
            id?: string | null;
            /** @description The reasoning that may be shown. */
            summary?: {
                /**
                 * @description Always `summary_text`.
                 * @enum {string}
                 */
                type: "summary_text";
                /** @description The text. */
                text: string;
            }[] | null;
            /** @description The reasoning itself. */
            content?: {
                /** @description The text. */
                text: string;
            }[] | null;
            /** @description Opaque. Send it back unchanged. */
            encrypted_content?: string | null;
        } | {
            /**
             * @description Always `function_call`.
             * @enum {string}
             */
            type: "function_call";
            /** @description Ties a call to its output. */
            call_id: string;
            /** @description What the model calls the tool by. */
            name: string;
            /** @description The namespace that the tool is in. */
            namespace?: string | null;
            /** @description JSON as the model wrote it, which may not parse. */
            arguments: string;
        } | {
            /**
             * @description Always `custom_tool_call`.
             * @enum {string}
             */
            type: "custom_tool_call";
            /** @description Ties a call to its output. */
            call_id: string;
            /** @description What the model calls the tool by. */
            name: string;
            /** @description The namespace that the tool is in. */
            namespace?: string | null;
            /** @description The tool's free-text input. */
            input: string;
        } | {
            /**
             * @description Always `tool_search_call`.
             * @enum {string}
             */
            type: "tool_search_call";
            /** @description Ties a call to its output. */
            call_id: string;
            /**
             * @description The caller runs the search.
             * @enum {string}
             */
            execution?: "client";
            /** @description What to search for. */
            arguments?: unknown;
        } | {
            /**
             * @description A tool's result.
             * @enum {string}
             */
            type: "function_call_output" | "custom_tool_call_output";
            /** @description Ties a call to its output. */
            call_id: string;
            /** @description What the tool gave. */
            output: string | components["schemas"]["ResponsesContent"][];
        } | {
            /**
             * @description Always `tool_search_output`.
             * @enum {string}
             */
            type: "tool_search_output";
            /** @description Ties a call to its output. */
            call_id: string;
            /** @description More tools that the model may call. */
            tools: components["schemas"]["ResponsesTool"][];
        } | {
            /**
             * @description Always `additional_tools`.
             * @enum {string}
             */
            type: "additional_tools";
            /** @description More tools that the model may call. */
            tools: components["schemas"]["ResponsesTool"][];
        } | {
            /**
             * @description Always `item_reference`.
             * @enum {string}
             */
            type: "item_reference";
            /** @description An output item of a response that this key has stored. */
            id: string;
        };
        /** @description One item of a response's output. */
        ResponsesOutputItem: {
            /**
             * @description Always `message`.
             * @enum {string}
             */
            type: "message";
            /** @description The item's id, for `item_reference`. */
            id: string;
            /**
             * @description Whether the item is whole.
             * @enum {string}
             */
            status?: "in_progress" | "completed" | "incomplete";
            /**
             * @description Always `assistant`.
             * @enum {string}
             */
            role: "assistant";
            /** @description The answer. */
            content: ({
                /**
                 * @description Always `output_text`.
                 * @enum {string}
                 */
                type: "output_text";
                /** @description The text. */
                text: string;
                /** @description Citations, where the provider gives any. */
                annotations?: {
                    [key: string]: unknown;
                }[] | null;
            } | {
                /**
                 * @description Always `refusal`.
                 * @enum {string}
                 */
                type: "refusal";
                /** @description The text. */
                refusal: string;
            })[];
        } | {
            /**
             * @description Always `reasoning`.
             * @enum {string}
             */
            type: "reasoning";
            /** @description The item's id, for `item_reference`. */
            id: string;
            /** @description The reasoning that may be shown. */
            summary?: {
                /**
                 * @description Always `summary_text`.
                 * @enum {string}
                 */
                type: "summary_text";
                /** @description The text. */
                text: string;
            }[] | null;
            /** @description The reasoning itself. */
            content?: {
                /** @description The text. */
                text: string;
            }[] | null;
            /** @description Opaque. Send it back unchanged. */
            encrypted_content?: string | null;
            /**
             * @description Whether the item is whole.
             * @enum {string}
             */
            status?: "in_progress" | "completed" | "incomplete";
        } | {
            /**
             * @description Always `function_call`.
             * @enum {string}
             */
            type: "function_call";
            /** @description Ties a call to its output. */
            call_id: string;
            /** @description What the model calls the tool by. */
            name: string;
            /** @description The namespace that the tool is in. */
            namespace?: string | null;
            /** @description JSON as the model wrote it, which may not parse. */
            arguments: string;
            /** @description The item's id, for `item_reference`. */
            id: string;
            /**
             * @description Whether the item is whole.
             * @enum {string}
             */
            status?: "in_progress" | "completed" | "incomplete";
        } | {
            /**
             * @description Always `custom_tool_call`.
             * @enum {string}
             */
            type: "custom_tool_call";
            /** @description Ties a call to its output. */
            call_id: string;
            /** @description What the model calls the tool by. */
            name: string;
            /** @description The namespace that the tool is in. */
            namespace?: string | null;
            /** @description The tool's free-text input. */
            input: string;
            /** @description The item's id, for `item_reference`. */
            id: string;
            /**
             * @description Whether the item is whole.
             * @enum {string}
             */
            status?: "in_progress" | "completed" | "incomplete";
        } | {
            /**
             * @description Always `tool_search_call`.
             * @enum {string}
             */
            type: "tool_search_call";
            /** @description Ties a call to its output. */
            call_id: string;
            /**
             * @description The caller runs the search.
             * @enum {string}
             */
            execution?: "client";
            /** @description What to search for. */
            arguments?: unknown;
            /** @description The item's id, for `item_reference`. */
            id: string;
            /**
             * @description Whether the item is whole.
             * @enum {string}
             */
            status?: "in_progress" | "completed" | "incomplete";
        };
        /** @description Other fields, and blocks and tools of other types, go unchanged to a provider that speaks this protocol. Targets of other protocols are then skipped. */
        ResponsesRequest: {
            /** @description `auto`, one of its variants, a combo, `provider/model` or a model's id. `GET /v1/models` lists them. The default is the key's own, or `auto`. */
            model?: string | null;
            /** @description A prompt, or the items of the conversation. */
            input?: string | components["schemas"]["ResponsesInputItem"][] | null;
            /** @description The system prompt, for this response only. */
            instructions?: string | null;
            /** @description A response that this key has stored. Its conversation comes before `input`. */
            previous_response_id?: string | null;
            /** @description Unless false, the input and output are kept here for `tasks.contextMinutes`. */
            store?: boolean | null;
            /** @description The tools that the model may call. */
            tools?: components["schemas"]["ResponsesTool"][] | null;
            /** @description Whether the model may, or must, call a tool. */
            tool_choice?: ("auto" | "none" | "required") | {
                /**
                 * @description The kind of tool.
                 * @enum {string}
                 */
                type: "function" | "custom";
                /** @description What the model calls the tool by. */
                name: string;
            } | {
                /**
                 * @description Always `allowed_tools`.
                 * @enum {string}
                 */
                type: "allowed_tools";
                /**
                 * @description Whether it may, or must, call one.
                 * @enum {string}
                 */
                mode: "auto" | "required";
                /** @description The tools that it may choose from. */
                tools: {
                    /**
                     * @description The kind of tool.
                     * @enum {string}
                     */
                    type: "function" | "custom";
                    /** @description What the model calls the tool by. */
                    name: string;
                }[];
            } | null;
            /** @description False allows one call a turn. */
            parallel_tool_calls?: boolean | null;
            /** @description The most tokens that the answer may take. */
            max_output_tokens?: number | null;
            /** @description Higher is more random. */
            temperature?: number | null;
            /** @description Nucleus sampling. */
            top_p?: number | null;
            /** @description Options for a reasoning model. */
            reasoning?: {
                /**
                 * @description How long a reasoning model thinks.
                 * @enum {string|null}
                 */
                effort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max" | null;
                /** @description Any value but `none` asks to see the reasoning. */
                summary?: string | null;
            } | null;
            /** @description Options for the answer's text. */
            text?: {
                /** @description Asks for JSON, which is then checked. */
                format?: {
                    /**
                     * @description Plain text, or any JSON object.
                     * @enum {string}
                     */
                    type: "text" | "json_object";
                } | {
                    /**
                     * @description Always `json_schema`.
                     * @enum {string}
                     */
                    type: "json_schema";
                    /** @description A name for the schema. */
                    name?: string;
                    /** @description Tells the model what the answer is for. */
                    description?: string;
                    /** @description The JSON Schema that the answer must fit. */
                    schema: {
                        [key: string]: unknown;
                    };
                    /** @description Asks the provider to enforce the schema. */
                    strict?: boolean | null;
                } | null;
            } | null;
            /** @description Extra output. `reasoning.encrypted_content` is always given. */
            include?: string[] | null;
            /** @description The caller's own labels, which the response repeats. */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /** @description Sends the answer as server-sent events. */
            stream?: boolean | null;
            /** @description Names the conversation. */
            prompt_cache_key?: string | null;
        };
        ResponsesTool: {
            /**
             * @description Always `function`.
             * @enum {string}
             */
            type: "function";
            /** @description What the model calls the tool by. */
            name: string;
            /** @description Tells the model when to call it. */
            description?: string | null;
            /** @description A JSON Schema for the arguments. */
            parameters?: {
                [key: string]: unknown;
            } | null;
            /** @description Asks the provider to enforce the schema. */
            strict?: boolean | null;
        } | {
            /**
             * @description Always `custom`.
             * @enum {string}
             */
            type: "custom";
            /** @description What the model calls the tool by. */
            name: string;
            /** @description Tells the model when to call it. */
            description?: string | null;
            /** @description The form of its free-text input. */
            format?: {
                /** @description `text` or `grammar`. */
                type: string;
                /** @description `lark` or `regex`. */
                syntax?: string;
                /** @description The grammar. */
                definition?: string;
            } | null;
        } | {
            /**
             * @description Always `namespace`.
             * @enum {string}
             */
            type: "namespace";
            /** @description What the model calls the tool by. */
            name: string;
            /** @description Tells the model when to call it. */
            description?: string | null;
            /** @description The tools in it. */
            tools: ({
                /**
                 * @description Always `function`.
                 * @enum {string}
                 */
                type: "function";
                /** @description What the model calls the tool by. */
                name: string;
                /** @description Tells the model when to call it. */
                description?: string | null;
                /** @description A JSON Schema for the arguments. */
                parameters?: {
                    [key: string]: unknown;
                } | null;
                /** @description Asks the provider to enforce the schema. */
                strict?: boolean | null;
            } | {
                /**
                 * @description Always `custom`.
                 * @enum {string}
                 */
                type: "custom";
                /** @description What the model calls the tool by. */
                name: string;
                /** @description Tells the model when to call it. */
                description?: string | null;
                /** @description The form of its free-text input. */
                format?: {
                    /** @description `text` or `grammar`. */
                    type: string;
                    /** @description `lark` or `regex`. */
                    syntax?: string;
                    /** @description The grammar. */
                    definition?: string;
                } | null;
            })[];
        } | {
            /**
             * @description Always `tool_search`.
             * @enum {string}
             */
            type: "tool_search";
            /**
             * @description The caller runs the search.
             * @enum {string}
             */
            execution: "client";
            /** @description Tells the model when to call it. */
            description?: string | null;
            /** @description A JSON Schema for the arguments. */
            parameters?: {
                [key: string]: unknown;
            } | null;
        };
        /** @description The answering call's tokens, and the whole cost. */
        ResponsesUsage: {
            /** @description The whole prompt, cached or not. */
            input_tokens: number;
            /** @description Parts of `input_tokens`. */
            input_tokens_details: {
                /** @description Read from the provider's cache. */
                cached_tokens: number;
                /** @description Written to it. */
                cache_write_tokens?: number;
            };
            /** @description The answer, with its reasoning. */
            output_tokens: number;
            /** @description Parts of `output_tokens`. */
            output_tokens_details: {
                /** @description Spent on reasoning. */
                reasoning_tokens: number;
            };
            /** @description Both together. */
            total_tokens: number;
            /** @description US dollars for all of this request's provider calls; `null` when a price is unknown. */
            cost: number | null;
        } | null;
        /**
         * @example {
         *       "error": "Task not found"
         *     }
         */
        RestError: {
            /** @description What went wrong. */
            error: string;
        };
        /** @description What the skill reports, such as route and cost. It comes when the task ends or asks for input. The fields here are those of `smart-routing`. `Skills` gives the others'. */
        ResultMetadata: {
            /** @description Starts `Selected MODEL via provider "PROVIDER"` when there is an answer. */
            routing_explanation?: string;
            /** @description The request's `combo`. */
            requested_combo?: string | null;
            /** @description The combo's name if one was given, else `model`. */
            dispatched_model?: string;
            /** @description The model that answered. */
            response_model?: string | null;
            /** @description The combo that really ran. */
            confirmed_combo?: string | null;
            /** @description The provider that answered. */
            provider?: string | null;
            /** @description What the task cost, over all its rounds. */
            cost_envelope?: {
                /** @description USD, estimated before the first call; null when its price is unknown. */
                estimated: number | null;
                /** @description USD for every billed attempt together; null when one of them has no known price. */
                actual: number | null;
                /** @description Whether `actual` rests on token counts that a provider did not report. */
                actual_is_estimate: boolean;
                /**
                 * @description The currency of both amounts.
                 * @constant
                 */
                currency: "USD";
            };
            /** @description USD that prompt caching saved over every attempt; negative when writing to the cache cost more. Absent when it made no difference. */
            cache_savings?: number;
            /** @description What happened, in order. */
            resilience_trace?: components["schemas"]["Skill.smart-routing.output.TraceEvent"][];
            /** @description Whether the budget and the key's limits let the request be made. */
            policy_verdict?: {
                /** @description False when a budget or the key's `allowedTargets` kept every call from being made. */
                allowed: boolean;
                /** @description Why it was allowed or refused, in words. */
                reason: string;
            };
            /** @description The tokens of the call that answered. */
            usage?: {
                /** @description Cached tokens included. */
                prompt_tokens: number;
                /** @description Reasoning tokens included. */
                completion_tokens: number;
                /** @description The prompt's and the completion's together. */
                total_tokens: number;
                /** @description The prompt's tokens that were read from the provider's cache. */
                cache_read_tokens: number;
                /** @description The prompt's tokens that were written to that cache. */
                cache_write_tokens: number;
                /** @description The completion's tokens that were spent on reasoning. */
                reasoning_tokens: number;
                /** @description Whether these counts are estimates, because the provider reported none. */
                estimated: boolean;
            } | null;
            /** @description Why the model stopped. `stop`: it had finished. `length`: the output cap or the budget cut it. `tool_calls`: it waits for tools' results. `content_filter`: the provider's filter refused. Null when there is no answer. */
            finish_reason?: ("stop" | "length" | "tool_calls" | "content_filter") | null;
            /** @description In the OmniRoute dialect: the calls to run. Send them back as they are. */
            tool_calls?: components["schemas"]["Skill.smart-routing.output.ChatToolCall"][];
            /** @description In the OmniRoute dialect, with `include_reasoning`: the model's reasoning. */
            reasoning?: string;
            /** @description Whether the answer stopped at the output cap. */
            truncated?: boolean;
            /** @description How many of the conversation's oldest turns were left out to fit the model. */
            dropped_turns?: number;
            /** @description After a failure: when trying again may work. */
            retry_after_ms?: number;
            /** @description On an OmniRoute stream's last event: why the task did not complete. */
            error?: string;
        } & {
            [key: string]: unknown;
        };
        /**
         * @example {
         *       "id": "01a2f0c4-5b10-7000-8d3e-6f1c2a9b7e44",
         *       "via": "a2a",
         *       "taskId": "01a2f0c4-5a02-7000-b1c7-0e5d8a3f6c21",
         *       "owner": "",
         *       "timestamp": "2027-03-10T12:00:00.000Z",
         *       "requested": "fast-coding",
         *       "requestedCombo": "fast-coding",
         *       "combo": "fast-coding",
         *       "strategy": "priority",
         *       "outcome": "answered",
         *       "provider": "local",
         *       "model": "tiny",
         *       "reason": "fast-coding: the first available in order",
         *       "latencyMs": 412,
         *       "cost": 0.000021,
         *       "costIsEstimate": false,
         *       "candidates": [
         *         {
         *           "target": "local/tiny",
         *           "score": 0
         *         }
         *       ],
         *       "skipped": [],
         *       "moreSkipped": false,
         *       "attempts": [
         *         {
         *           "target": "local/tiny",
         *           "connectionId": "local:3f9a1c07",
         *           "outcome": "success",
         *           "latencyMs": 410,
         *           "cost": 0.000021
         *         }
         *       ]
         *     }
         */
        RoutingDecision: {
            /** @description The decision's own id. */
            id: string;
            /** @description The id of the task, or of the `/v1` request. */
            taskId: string;
            /**
             * @description Where the request came in. Only `a2a` makes a task.
             * @default a2a
             * @enum {string}
             */
            via?: "a2a" | "chat" | "responses" | "messages";
            /** @description The id of the credential that asked; empty for none. */
            owner: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            timestamp: string;
            /** @description The combo or model that was asked for. */
            requested: string;
            /** @description The combo that the request named, if any. */
            requestedCombo: string | null;
            /** @description Set only when that combo is known to have run. */
            combo: string | null;
            /**
             * @description How the targets were ordered.
             * @enum {string}
             */
            strategy: "priority" | "weighted" | "round-robin" | "random" | "fill-first" | "p2c" | "least-used" | "cost-optimized" | "headroom" | "reset-aware" | "strict-random" | "reset-window" | "expiry-first" | "quota-weighted" | "lkgp" | "context-optimized" | "cache-optimized" | "auto" | "fusion" | "pipeline";
            /**
             * @description How the request ended. `refused`: a budget or the key's limits allowed no call.
             * @enum {string}
             */
            outcome: "answered" | "failed" | "refused" | "cancelled";
            /** @description The provider that answered, if one did. */
            provider: string | null;
            /** @description The model that answered, if one did. */
            model: string | null;
            /** @description Why that target was chosen, or why none answered. */
            reason: string;
            /** @description How long routing took, with every attempt. */
            latencyMs: number;
            /** @description In USD; null when a price is unknown. */
            cost: number | null;
            /** @description Whether `cost` rests on token counts that a provider did not report. */
            costIsEstimate: boolean;
            /** @description The best five at the first pick. */
            candidates: {
                /** @description The candidate, as `provider/model`. */
                target: string;
                /** @description Higher goes first. Null when what the strategy goes by is unknown. */
                score: number | null;
                /** @description For `auto`. Each runs from 0 to 1, and more is better. */
                factors?: {
                    /** @description How reliably it has answered lately. */
                    health: number;
                    /** @description How much of its quota is left. */
                    quota: number;
                    /** @description How cheap it is beside the others. */
                    cost: number;
                    /** @description How fast it is beside the others. */
                    latency: number;
                    /** @description How well it suits the kind of task. */
                    fit: number;
                };
            }[];
            /** @description The first ten targets that were passed over. */
            skipped: {
                /** @description The target, as `provider/model`. */
                target: string;
                /** @description Why it was not called. */
                reason: string;
            }[];
            /** @description Whether more were passed over than `skipped` lists. */
            moreSkipped: boolean;
            /** @description In the order they ended. */
            attempts: {
                /** @description What was called, as `provider/model`. */
                target: string;
                /** @description Which of the provider's keys was used. Never the key itself. */
                connectionId: string;
                /** @description `success`, `hedge-lost`, or the class of failure. */
                outcome: string;
                /** @description The HTTP status of a failure. */
                status?: number;
                /** @description How long the call took. */
                latencyMs: number;
                /** @description In USD; null when a price is unknown. */
                cost: number | null;
            }[];
        };
        /** @description Runs `skill`, by default `smart-routing`, and waits for its result. Hanging up cancels the task. An unknown skill is -32601 (HTTP 404). A task that fails, is refused by policy or is cancelled is -32603 (HTTP 500), with `task` and the `metadata` so far in `error.data`. */
        "Rpc.omniroute.message_send": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "message/send";
            params: components["schemas"]["OmniSendParams"];
        };
        /**
         * @description The first event gives the task's id and the last its final state. Hanging up cancels the task. An error before the task exists is a plain JSON reply.
         *
         *     The reply is a stream of server-sent events. Each `data:` line holds one frame as JSON, a comment line goes out every 15 s, and the stream closes after the final state.
         */
        "Rpc.omniroute.message_stream": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "message/stream";
            params: components["schemas"]["OmniSendParams"];
        };
        /** @description Aborts the provider call. A task that has finished is -32602 (HTTP 400). */
        "Rpc.omniroute.tasks_cancel": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/cancel";
            params: components["schemas"]["OmniTaskParams"];
        };
        /** @description A task that is unknown, has expired or is someone else's is -32601 (HTTP 404). */
        "Rpc.omniroute.tasks_get": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/get";
            params: components["schemas"]["OmniTaskParams"];
        };
        /** @description The public card's content, with only the fields of this protocol version. While the agent takes callers without a key there is none, and the answer is -32004. */
        "Rpc.v03.agent_getAuthenticatedExtendedCard": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "agent/getAuthenticatedExtendedCard";
            params?: components["schemas"]["V03ExtendedCardParams"];
        };
        /** @description Runs `metadata.skill`, by default `smart-routing`, and waits until the task ends or asks for input, unless `configuration` says not to. A provider failure is a failed task, not an error. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004. */
        "Rpc.v03.message_send": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "message/send";
            params: components["schemas"]["V03SendParams"];
        };
        /**
         * @description The task comes first, then its status and artifact updates. A chunk with `append: false` replaces the text so far. Hanging up leaves the task running. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004.
         *
         *     The reply is a stream of server-sent events. Each `data:` line holds one frame as JSON, a comment line goes out every 15 s, and the stream closes after the final state.
         */
        "Rpc.v03.message_stream": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "message/stream";
            params: components["schemas"]["V03SendParams"];
        };
        /** @description Aborts the provider call. A task that has ended is -32002. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v03.tasks_cancel": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/cancel";
            params: components["schemas"]["V03TaskParams"];
        };
        /** @description A running task has its text so far. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v03.tasks_get": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/get";
            params: components["schemas"]["V03GetParams"];
        };
        /** @description Deleting one that is gone succeeds. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v03.tasks_pushNotificationConfig_delete": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/pushNotificationConfig/delete";
            params: components["schemas"]["V03DeletePushConfigParams"];
        };
        /** @description An unknown webhook is -32001. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v03.tasks_pushNotificationConfig_get": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/pushNotificationConfig/get";
            params: components["schemas"]["V03GetPushConfigParams"];
        };
        /** @description Oldest first. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v03.tasks_pushNotificationConfig_list": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/pushNotificationConfig/list";
            params: components["schemas"]["V03TaskParams"];
        };
        /** @description Each later change of the task's status is posted to it, in order, with retries. A target that is not public is -32602. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v03.tasks_pushNotificationConfig_set": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/pushNotificationConfig/set";
            params: components["schemas"]["V03TaskPushConfig"];
        };
        /**
         * @description A snapshot with the text so far, then every later update. A task that is unknown, has expired or is someone else's is -32001. For one that has ended, the snapshot is all.
         *
         *     The reply is a stream of server-sent events. Each `data:` line holds one frame as JSON, a comment line goes out every 15 s, and the stream closes after the final state.
         */
        "Rpc.v03.tasks_resubscribe": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "tasks/resubscribe";
            params: components["schemas"]["V03TaskParams"];
        };
        /** @description Aborts the provider call. A task that has ended is -32002. A task that is unknown, has expired or is someone else's is -32001. One that was cancelled before is returned as it is. */
        "Rpc.v1.CancelTask": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "CancelTask";
            params: components["schemas"]["V1TaskParams"];
        };
        /** @description Each later change of the task's status is posted to it, in order, with retries. A target that is not public is -32602. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v1.CreateTaskPushNotificationConfig": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "CreateTaskPushNotificationConfig";
            params: components["schemas"]["V1TaskPushConfig"];
        };
        /** @description Deleting one that is gone succeeds. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v1.DeleteTaskPushNotificationConfig": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "DeleteTaskPushNotificationConfig";
            params: components["schemas"]["V1PushConfigParams"];
        };
        /** @description The public card's content, with only the fields of this protocol version. While the agent takes callers without a key there is none, and the answer is -32004. */
        "Rpc.v1.GetExtendedAgentCard": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "GetExtendedAgentCard";
            params?: components["schemas"]["V1ExtendedCardParams"];
        };
        /** @description A running task has its text so far. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v1.GetTask": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "GetTask";
            params: components["schemas"]["V1GetParams"];
        };
        /** @description An unknown webhook is -32001. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v1.GetTaskPushNotificationConfig": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "GetTaskPushNotificationConfig";
            params: components["schemas"]["V1PushConfigParams"];
        };
        /** @description Oldest first. A task that is unknown, has expired or is someone else's is -32001. */
        "Rpc.v1.ListTaskPushNotificationConfigs": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "ListTaskPushNotificationConfigs";
            params: components["schemas"]["V1ListPushConfigsParams"];
        };
        /** @description The caller's tasks, the most recently changed first. */
        "Rpc.v1.ListTasks": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "ListTasks";
            params?: components["schemas"]["V1ListParams"];
        };
        /** @description Runs `metadata.skill`, by default `smart-routing`, and waits until the task ends or asks for input, unless `configuration` says not to. A provider failure is a failed task, not an error. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004. */
        "Rpc.v1.SendMessage": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "SendMessage";
            params: components["schemas"]["V1SendParams"];
        };
        /**
         * @description The task comes first, then its status and artifact updates. A chunk with `append: false` replaces the text so far. Hanging up leaves the task running. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004.
         *
         *     The reply is a stream of server-sent events. Each `data:` line holds one frame as JSON, a comment line goes out every 15 s, and the stream closes after the final state.
         */
        "Rpc.v1.SendStreamingMessage": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "SendStreamingMessage";
            params: components["schemas"]["V1SendParams"];
        };
        /**
         * @description A snapshot with the text so far, then every later update. A task that is unknown, has expired or is someone else's is -32001. One that has ended is -32004.
         *
         *     The reply is a stream of server-sent events. Each `data:` line holds one frame as JSON, a comment line goes out every 15 s, and the stream closes after the final state.
         */
        "Rpc.v1.SubscribeToTask": {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id?: components["schemas"]["RpcId"];
            /**
             * @description The method's name.
             * @enum {string}
             */
            method: "SubscribeToTask";
            params: components["schemas"]["V1TaskParams"];
        };
        /** @description Why the call was refused, or failed. */
        RpcError: {
            /** @description The kind of error, for programs. */
            code: number;
            /** @description What went wrong, in words. */
            message: string;
            /** @description More about it, such as the task that failed. */
            data?: unknown;
        };
        RpcErrorResponse: {
            /**
             * @description The version of JSON-RPC.
             * @enum {string}
             */
            jsonrpc: "2.0";
            id: components["schemas"]["RpcId"];
            error: components["schemas"]["RpcError"];
        };
        /** @description Echoed in the reply, with its type intact. */
        RpcId: string | number | null;
        /** @description For code generators: each JSON-RPC method, by dialect and name. It is never sent. */
        RpcMethods: {
            /** @description What programs written for OmniRoute send, and the shortest way to ask. A call is in this dialect when its params have `messages`, `skill`, `message.content` or `taskId`. */
            omniroute: {
                /** @description Send a prompt. Runs `skill`, by default `smart-routing`, and waits for its result. Hanging up cancels the task. An unknown skill is -32601 (HTTP 404). A task that fails, is refused by policy or is cancelled is -32603 (HTTP 500), with `task` and the `metadata` so far in `error.data`. */
                "message/send": {
                    params: components["schemas"]["OmniSendParams"];
                    result: components["schemas"]["OmniSendResult"];
                };
                /** @description Send a prompt and stream the answer. The first event gives the task's id and the last its final state. Hanging up cancels the task. An error before the task exists is a plain JSON reply. */
                "message/stream": {
                    params: components["schemas"]["OmniSendParams"];
                    event: components["schemas"]["OmniStreamEvent"];
                };
                /** @description Read a task. A task that is unknown, has expired or is someone else's is -32601 (HTTP 404). */
                "tasks/get": {
                    params: components["schemas"]["OmniTaskParams"];
                    result: components["schemas"]["OmniTaskResult"];
                };
                /** @description Cancel a task. Aborts the provider call. A task that has finished is -32602 (HTTP 400). */
                "tasks/cancel": {
                    params: components["schemas"]["OmniTaskParams"];
                    result: components["schemas"]["OmniCancelResult"];
                };
            };
            /** @description Standard A2A 1.0 over JSON-RPC. A task outlives its connection. The skill and its input go in `params.metadata`, and the route and cost come back in `task.metadata`. */
            v1: {
                /** @description Send a message. Runs `metadata.skill`, by default `smart-routing`, and waits until the task ends or asks for input, unless `configuration` says not to. A provider failure is a failed task, not an error. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004. */
                SendMessage: {
                    params: components["schemas"]["V1SendParams"];
                    result: components["schemas"]["V1SendResult"];
                };
                /** @description Send a message and stream the task. The task comes first, then its status and artifact updates. A chunk with `append: false` replaces the text so far. Hanging up leaves the task running. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004. */
                SendStreamingMessage: {
                    params: components["schemas"]["V1SendParams"];
                    event: components["schemas"]["V1StreamEvent"];
                };
                /** @description Read a task. A running task has its text so far. A task that is unknown, has expired or is someone else's is -32001. */
                GetTask: {
                    params: components["schemas"]["V1GetParams"];
                    result: components["schemas"]["V1Task"];
                };
                /** @description List tasks. The caller's tasks, the most recently changed first. */
                ListTasks: {
                    params: components["schemas"]["V1ListParams"];
                    result: components["schemas"]["V1TaskPage"];
                };
                /** @description Cancel a task. Aborts the provider call. A task that has ended is -32002. A task that is unknown, has expired or is someone else's is -32001. One that was cancelled before is returned as it is. */
                CancelTask: {
                    params: components["schemas"]["V1TaskParams"];
                    result: components["schemas"]["V1Task"];
                };
                /** @description Follow a task. A snapshot with the text so far, then every later update. A task that is unknown, has expired or is someone else's is -32001. One that has ended is -32004. */
                SubscribeToTask: {
                    params: components["schemas"]["V1TaskParams"];
                    event: components["schemas"]["V1StreamEvent"];
                };
                /** @description Add or replace a webhook. Each later change of the task's status is posted to it, in order, with retries. A target that is not public is -32602. A task that is unknown, has expired or is someone else's is -32001. */
                CreateTaskPushNotificationConfig: {
                    params: components["schemas"]["V1TaskPushConfig"];
                    result: components["schemas"]["V1TaskPushConfig"];
                };
                /** @description Read a webhook. An unknown webhook is -32001. A task that is unknown, has expired or is someone else's is -32001. */
                GetTaskPushNotificationConfig: {
                    params: components["schemas"]["V1PushConfigParams"];
                    result: components["schemas"]["V1TaskPushConfig"];
                };
                /** @description List a task's webhooks. Oldest first. A task that is unknown, has expired or is someone else's is -32001. */
                ListTaskPushNotificationConfigs: {
                    params: components["schemas"]["V1ListPushConfigsParams"];
                    result: components["schemas"]["V1PushConfigPage"];
                };
                /** @description Delete a webhook. Deleting one that is gone succeeds. A task that is unknown, has expired or is someone else's is -32001. */
                DeleteTaskPushNotificationConfig: {
                    params: components["schemas"]["V1PushConfigParams"];
                    result: components["schemas"]["V1Empty"];
                };
                /** @description Read the agent card as a known caller. The public card's content, with only the fields of this protocol version. While the agent takes callers without a key there is none, and the answer is -32004. */
                GetExtendedAgentCard: {
                    params: components["schemas"]["V1ExtendedCardParams"];
                    result: components["schemas"]["V1AgentCard"];
                };
            };
            /** @description Standard A2A 0.3 over JSON-RPC, on the same tasks as 1.0. A protocol error before a stream's first event is sent as the stream's only frame. */
            v03: {
                /** @description Send a message. Runs `metadata.skill`, by default `smart-routing`, and waits until the task ends or asks for input, unless `configuration` says not to. A provider failure is a failed task, not an error. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004. */
                "message/send": {
                    params: components["schemas"]["V03SendParams"];
                    result: components["schemas"]["V03SendResult"];
                };
                /** @description Send a message and stream the task. The task comes first, then its status and artifact updates. A chunk with `append: false` replaces the text so far. Hanging up leaves the task running. An unknown skill, model or combo is -32602, a part that cannot be used -32005, and a message to a task that has ended -32004. */
                "message/stream": {
                    params: components["schemas"]["V03SendParams"];
                    event: components["schemas"]["V03StreamEvent"];
                };
                /** @description Read a task. A running task has its text so far. A task that is unknown, has expired or is someone else's is -32001. */
                "tasks/get": {
                    params: components["schemas"]["V03GetParams"];
                    result: components["schemas"]["V03Task"];
                };
                /** @description Cancel a task. Aborts the provider call. A task that has ended is -32002. A task that is unknown, has expired or is someone else's is -32001. */
                "tasks/cancel": {
                    params: components["schemas"]["V03TaskParams"];
                    result: components["schemas"]["V03Task"];
                };
                /** @description Follow a task. A snapshot with the text so far, then every later update. A task that is unknown, has expired or is someone else's is -32001. For one that has ended, the snapshot is all. */
                "tasks/resubscribe": {
                    params: components["schemas"]["V03TaskParams"];
                    event: components["schemas"]["V03StreamEvent"];
                };
                /** @description Add or replace a webhook. Each later change of the task's status is posted to it, in order, with retries. A target that is not public is -32602. A task that is unknown, has expired or is someone else's is -32001. */
                "tasks/pushNotificationConfig/set": {
                    params: components["schemas"]["V03TaskPushConfig"];
                    result: components["schemas"]["V03TaskPushConfig"];
                };
                /** @description Read a webhook. An unknown webhook is -32001. A task that is unknown, has expired or is someone else's is -32001. */
                "tasks/pushNotificationConfig/get": {
                    params: components["schemas"]["V03GetPushConfigParams"];
                    result: components["schemas"]["V03TaskPushConfig"];
                };
                /** @description List a task's webhooks. Oldest first. A task that is unknown, has expired or is someone else's is -32001. */
                "tasks/pushNotificationConfig/list": {
                    params: components["schemas"]["V03TaskParams"];
                    result: components["schemas"]["V03PushConfigList"];
                };
                /** @description Delete a webhook. Deleting one that is gone succeeds. A task that is unknown, has expired or is someone else's is -32001. */
                "tasks/pushNotificationConfig/delete": {
                    params: components["schemas"]["V03DeletePushConfigParams"];
                    /** @description Nothing: the webhook is gone. */
                    result: null;
                };
                /** @description Read the agent card as a known caller. The public card's content, with only the fields of this protocol version. While the agent takes callers without a key there is none, and the answer is -32004. */
                "agent/getAuthenticatedExtendedCard": {
                    params: components["schemas"]["V03ExtendedCardParams"];
                    result: components["schemas"]["V03AgentCard"];
                };
            };
        };
        SchemaList: {
            /** @description Every JSON Schema of this server. */
            schemas: {
                /** @description Its name. */
                file: string;
                /**
                 * Format: uri
                 * @description Where it is served.
                 */
                url: string;
            }[];
        };
        /** @description The skill's input, laid over the message's own `metadata`. The fields here are those of `smart-routing`, the default skill. `Skills` gives those of the others. */
        SendMetadata: ({
            /** @description `auto` (the default), an `auto/…` variant, `provider/model`, a bare model id, or a combo. */
            model?: string | null;
            /** @description The name of a combo: a list of models, with a strategy for choosing among them. Overrides `model`. */
            combo?: string | null;
            /** @description The most this task may cost over all its rounds, in USD. 0 allows free targets only. */
            budget?: number | null;
            /** @description Lets a stream take text back with `append: false` when a provider breaks off. Without it, the task then fails. */
            allow_restart?: boolean | null;
            /** @description The kind of task, such as `coding` or `analysis`. Guides `auto`. */
            role?: string | null;
            /** @description A cap on the answer's length. */
            max_tokens?: number | null;
            /** @description The same as `max_tokens`. Given both, the lower holds. */
            max_completion_tokens?: number | null;
            /** @description Higher is more varied. */
            temperature?: number | null;
            /** @description Samples from this share of likely tokens. */
            top_p?: number | null;
            /** @description Asks for the same answer to the same prompt. */
            seed?: number | null;
            /** @description Text at which the answer ends. */
            stop?: (string | string[]) | null;
            /** @description As in OpenAI's Chat Completions. */
            response_format?: ({
                /**
                 * @description Plain text, the default.
                 * @constant
                 */
                type: "text";
            } | {
                /**
                 * @description Any JSON object.
                 * @constant
                 */
                type: "json_object";
            } | {
                /**
                 * @description JSON that is checked against a schema.
                 * @constant
                 */
                type: "json_schema";
                /** @description The schema, with its name. */
                json_schema: {
                    /** @description A name for the schema. */
                    name?: string;
                    /** @description Tells the model what the answer is for. */
                    description?: string;
                    /** @description The JSON Schema that the answer must fit. */
                    schema: {
                        [key: string]: unknown;
                    };
                    /** @description Asks the provider to enforce the schema as it writes. */
                    strict?: boolean;
                };
            }) | null;
            /** @description The system prompt. */
            system?: (string | components["schemas"]["Skill.smart-routing.input.ChatTextPart"][]) | null;
            /** @description The tools that the model may call. */
            tools?: components["schemas"]["Skill.smart-routing.input.ChatTool"][] | null;
            /** @description As in Chat Completions. One that forces a call holds only for the message that it came with. */
            tool_choice?: components["schemas"]["Skill.smart-routing.input.ChatToolChoice"] | null;
            /** @description False allows one call in a round. */
            parallel_tool_calls?: boolean | null;
            /** @description How hard a reasoning model thinks. */
            reasoning_effort?: ("none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max") | null;
            /** @description Returns the model's reasoning, apart from the answer. */
            include_reasoning?: boolean | null;
            /** @description Extra fields for the request's body, by provider id. */
            provider_options?: {
                [key: string]: {
                    [key: string]: unknown;
                };
            } | null;
            /** @description In standard A2A: the id of the skill to run. */
            skill?: string;
        } & {
            [key: string]: unknown;
        }) | null;
        /**
         * @example {
         *       "a2aEnabled": true,
         *       "requireLogin": true
         *     }
         */
        Settings: {
            /** @description Whether A2A is switched on. Starts false. */
            a2aEnabled: boolean;
            /** @description Whether the `/api/a2a/tasks` routes need a management credential. Starts true. */
            requireLogin: boolean;
        };
        /**
         * @example {
         *       "a2aEnabled": true
         *     }
         */
        SettingsPatch: {
            /** @description Whether A2A is switched on. Starts false. */
            a2aEnabled?: boolean;
            /** @description Whether the `/api/a2a/tasks` routes need a management credential. Starts true. */
            requireLogin?: boolean;
        };
        "Skill.cost-analysis.input": components["schemas"]["Skill.cost-analysis.input.CostAnalysisInput"];
        "Skill.cost-analysis.input.CostAnalysisInput": {
            /** @description Taken from the message's words when no period is given, else `30d`. */
            range?: components["schemas"]["Skill.cost-analysis.input.UsageRange"] | null;
            /** @description The first day, in UTC. */
            from?: string | null;
            /** @description The last day, in UTC, which is included. */
            to?: string | null;
            /** @description The length of answer to estimate for. By default, that of recent answers. */
            max_tokens?: number | null;
        };
        /**
         * @description A calendar period in UTC, or how far to look back from now. Looking back starts on a whole minute for `1h`, a whole hour for `1d`, and at midnight UTC for the others.
         * @enum {string}
         */
        "Skill.cost-analysis.input.UsageRange": "today" | "yesterday" | "this-month" | "last-month" | "1h" | "1d" | "7d" | "30d" | "90d" | "ytd" | "all";
        "Skill.cost-analysis.output": components["schemas"]["Skill.cost-analysis.output.CostAnalysisOutput"];
        "Skill.cost-analysis.output.BudgetStatus": {
            /** @description The limit for one period. */
            usd: number;
            /**
             * @description A calendar day or month, in UTC.
             * @enum {string}
             */
            period: "day" | "month";
            /** @description USD since `startedAt`. */
            spent: number;
            /** @description Held for calls that are under way. */
            reserved: number;
            /** @description Neither spent nor reserved. */
            remaining: number;
            /**
             * Format: date-time
             * @description When the current period began.
             */
            startedAt: string;
            /**
             * Format: date-time
             * @description When the next period begins.
             */
            resetsAt: string;
        };
        "Skill.cost-analysis.output.CostAnalysisOutput": {
            /** @description Null when the period was given by its dates. */
            range: components["schemas"]["Skill.cost-analysis.output.UsageRange"] | null;
            /**
             * Format: date-time
             * @description The first moment that the spend covers.
             */
            from: string;
            /**
             * Format: date-time
             * @description The last moment that the spend covers.
             */
            to: string;
            /** @description USD spent in the period, without the calls of unknown cost. */
            totalCost: number;
            /** @description Provider calls, failed ones included. */
            totalRequests: number;
            /** @description The part of `totalCost` that rests on estimates. */
            estimatedCost: number;
            /** @description USD: what the prompts would have cost with no cache, less what they did. It is negative while writing to the cache has cost more than reading from it has saved. */
            cacheSavings: number;
            /** @description Calls of unknown cost. */
            unpricedRequests: number;
            /** @description Dearest first. */
            providerCosts: components["schemas"]["Skill.cost-analysis.output.CostRow"][];
            /** @description Dearest first. */
            modelCosts: components["schemas"]["Skill.cost-analysis.output.CostRow"][];
            /** @description Ways to spend less, worked out from the usage. */
            savings: string[];
            /** @description This conversation on each model that the caller may use, cheapest first. */
            estimates: components["schemas"]["Skill.cost-analysis.output.CostEstimate"][];
            /** @description The caller's own budget, if it has one. */
            budget: components["schemas"]["Skill.cost-analysis.output.BudgetStatus"] | null;
        };
        "Skill.cost-analysis.output.CostEstimate": {
            /** @description The provider's id. */
            provider: string;
            /** @description The model's id at that provider. */
            model: string;
            /** @description The conversation's estimated length. */
            inputTokens: number;
            /** @description The length that is assumed for the answer. */
            outputTokens: number;
            /**
             * @description Where `outputTokens` comes from.
             * @enum {string}
             */
            outputBasis: "max_tokens" | "model-usage" | "overall-usage" | "default";
            /** @description USD; null when the price is unknown. */
            cost: number | null;
            /** @description Null when the context window is unknown. */
            fitsContext: boolean | null;
        };
        "Skill.cost-analysis.output.CostRow": {
            /** @description A provider's id, or `provider/model`. */
            id: string;
            /** @description Provider calls, failed ones included. */
            requests: number;
            /** @description USD; null when all that was billed has no known price. */
            cost: number | null;
            /** @description The tokens of those calls, in and out. */
            tokens: number;
        };
        /**
         * @description A calendar period in UTC, or how far to look back from now. Looking back starts on a whole minute for `1h`, a whole hour for `1d`, and at midnight UTC for the others.
         * @enum {string}
         */
        "Skill.cost-analysis.output.UsageRange": "today" | "yesterday" | "this-month" | "last-month" | "1h" | "1d" | "7d" | "30d" | "90d" | "ytd" | "all";
        "Skill.health-report.input": components["schemas"]["Skill.health-report.input.HealthReportInput"];
        "Skill.health-report.input.HealthReportInput": Record<string, never>;
        "Skill.health-report.output": components["schemas"]["Skill.health-report.output.HealthReportOutput"];
        "Skill.health-report.output.HealthCheck": {
            /** @description The service that was checked. */
            name: string;
            /** @description Whether it works. */
            healthy: boolean;
            /** @description What the check found. */
            detail: string;
        };
        "Skill.health-report.output.HealthReportOutput": {
            /**
             * @description Degraded by a provider that is failing, stalled or out of quota, by any cooldown or lockout, or by a failed check.
             * @enum {string}
             */
            status: "healthy" | "degraded";
            /** @description A provider that is untested is neither healthy nor degraded. */
            providerSummary: {
                /** @description The configured providers. */
                total: number;
                /** @description Those that work. */
                healthy: number;
                /** @description Those in `degradedProviders`. */
                degradedCount: number;
            };
            /** @description The providers that are in trouble. */
            degradedProviders: {
                /** @description The provider's id. */
                provider: string;
                /**
                 * @description The breaker's state; while that is closed, what else is wrong.
                 * @enum {string}
                 */
                state: "open" | "half-open" | "cooldown" | "lockout" | "out-of-quota" | "failing" | "stalled";
                /** @description Failures in a row that count toward the breaker. */
                failures: number;
                /** @description How long until it can take a call. */
                retryAfterMs: number;
                lastFailure: string | null;
                /** @description Its class and cause. Only management sees a provider's own words. */
                lastFailureReason: string | null;
            }[];
            /** @description The number of cooldowns. */
            activeRateLimits: number;
            /** @description The number of lockouts. */
            lockoutCount: number;
            /** @description The keys and models that are waiting out a rate limit. */
            cooldowns: components["schemas"]["Skill.health-report.output.Hold"][];
            /** @description The keys and models that are set aside because they fail. */
            lockouts: components["schemas"]["Skill.health-report.output.Hold"][];
            /** @description Other services that this server depends on. */
            checks: components["schemas"]["Skill.health-report.output.HealthCheck"][];
            /** @description For this node. Latencies, in ms, and the error rate cover the last 1,000 requests. */
            telemetry: {
                /** @description Routed requests that were answered or failed, since start-up. */
                count: number;
                /** @description The mean latency, in ms. */
                avg: number;
                /** @description The median latency, in ms. */
                p50: number;
                /** @description The 95th percentile of latency, in ms. */
                p95: number;
                /** @description The 99th percentile of latency, in ms. */
                p99: number;
                /** @description From 0 to 1. */
                errorRate: number;
                /** @description In seconds. */
                uptime: number;
            };
        };
        /** @description A cooldown or a lockout that is in force. */
        "Skill.health-report.output.Hold": {
            /** @description The provider's id. */
            provider: string;
            /**
             * @description A `cooldown` waits out a rate limit. A `lockout` sets a failing key or model aside.
             * @enum {string}
             */
            kind: "cooldown" | "lockout";
            /** @description The class of failure behind it, such as `rate-limit`. */
            cause: string;
            /** @description Null when it covers every key. */
            connectionId: string | null;
            /** @description Null when it covers every model. */
            model: string | null;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            until: string;
            /** @description How long until it ends. */
            retryAfterMs: number;
        };
        "Skill.list-capabilities.input": components["schemas"]["Skill.list-capabilities.input.ListCapabilitiesInput"];
        "Skill.list-capabilities.input.ListCapabilitiesInput": Record<string, never>;
        "Skill.list-capabilities.output": components["schemas"]["Skill.list-capabilities.output.ListCapabilitiesOutput"];
        /** @description One entry of the Agent Skills catalog. */
        "Skill.list-capabilities.output.Capability": {
            /** @description Starts with `omni-`, `cli-` or `config-`, by category. */
            id: string;
            /** @description Its name, for people. */
            name: string;
            /** @description What it covers, and when to use it. */
            description: string;
            /**
             * @description Whether it is about routes, commands or the config file.
             * @enum {string}
             */
            category: "api" | "cli" | "config";
            /** @description The part of the product that it covers. */
            area: string;
            /** @description For `api`: each route, as `METHOD /path`. */
            endpoints: string[];
            /** @description For `cli`: each command. */
            commands: string[];
            /** @description For `config`: each key of the section. */
            settings: string[];
            /**
             * Format: uri
             * @description Serves its `SKILL.md`, to anyone.
             */
            rawUrl: string;
        };
        "Skill.list-capabilities.output.ListCapabilitiesOutput": {
            /** @description How many entries the catalog has. */
            totalSkills: number;
            /** @description The catalog's entries. */
            skills: components["schemas"]["Skill.list-capabilities.output.Capability"][];
        };
        "Skill.provider-discovery.input": components["schemas"]["Skill.provider-discovery.input.ProviderDiscoveryInput"];
        "Skill.provider-discovery.input.ProviderDiscoveryInput": {
            /** @description `chat`, `vision`, `pdf`, `reasoning`, `free`, `local` or `gateway`. Taken from the message's words when absent, else `chat`. */
            capability?: string | null;
        };
        "Skill.provider-discovery.output": components["schemas"]["Skill.provider-discovery.output.ProviderDiscoveryOutput"];
        "Skill.provider-discovery.output.ProviderCandidate": {
            /** @description The provider's id. */
            id: string;
            /** @description Its name, for people. */
            name: string;
            /** @description What it offers, such as `chat` or `vision`. */
            capabilities: string[];
            /** @description False for a catalog provider that has no key here. */
            configured: boolean;
            /** @description Whether it can take a call now. */
            active: boolean;
            /**
             * @description `healthy`: its latest call was answered. `recovering`: the same, but a key or model is still resting. `failing`: its latest call failed. `stalled`: its calls are overdue. `down`: it takes no calls for now. `unknown`: untested since start-up or a reset.
             * @enum {string}
             */
            health: "healthy" | "recovering" | "failing" | "stalled" | "down" | "unknown";
            /** @description How many models it has. */
            modelCount: number;
            /** @description Whether it has a free tier. */
            freeTier: boolean;
            /** @description The state of its OAuth token; null when it does not use OAuth. */
            oauth: ("none" | "valid" | "expiring" | "expired" | "failed") | null;
        };
        "Skill.provider-discovery.output.ProviderDiscoveryOutput": {
            /** @description The capability that was looked for. */
            capability: string;
            /** @description How many providers have it. */
            totalCandidates: number;
            /** @description How many of those are set up on this server. */
            configuredCandidates: number;
            /** @description Null when none is usable now. */
            recommendedProvider: string | null;
            /** @description The best first. */
            candidates: components["schemas"]["Skill.provider-discovery.output.ProviderCandidate"][];
        };
        "Skill.quota-management.input": components["schemas"]["Skill.quota-management.input.QuotaManagementInput"];
        "Skill.quota-management.input.QuotaManagementInput": {
            /** @description Taken from the message's words when absent. */
            queryType?: ("summary" | "ranking" | "free_suggestion") | null;
            /** @description Narrows the report to one provider. Taken from the message's words when absent. */
            provider?: string | null;
        };
        "Skill.quota-management.output": components["schemas"]["Skill.quota-management.output.QuotaManagementOutput"];
        "Skill.quota-management.output.QuotaLimit": {
            /** @description Such as `requests`, `tokens` or `requestsPerDay`. */
            unit: string;
            /**
             * @description Whether the limit is configured, or read from the provider's replies.
             * @enum {string}
             */
            source: "config" | "headers";
            /** @description Null when it covers every model. */
            model: string | null;
            /** @description How much is left; null when it is not known. */
            remaining: number | null;
            /** @description How much is used, in the limit's unit; null when it is not known. */
            quotaUsed: number | null;
            /** @description How much the limit allows; null when it is not known. */
            quotaTotal: number | null;
            /** @description From 0 to 100; null when it is not known. */
            percentRemaining: number | null;
            resetAt: string | null;
        };
        "Skill.quota-management.output.QuotaManagementOutput": {
            /**
             * @description An overview of every quota.
             * @constant
             */
            queryType: "summary";
            /** @description How many providers the report covers. */
            providerCount: number;
            /** @description Keys with 10% or less left, or in a cooldown or lockout. */
            warnings: number;
            /** @description When to slow down or switch. */
            advice: string[];
            /** @description A row for each provider key. */
            quotas: components["schemas"]["Skill.quota-management.output.QuotaRow"][];
        } | {
            /**
             * @description The providers, by how much quota they have left.
             * @constant
             */
            queryType: "ranking";
            /** @description Most quota left first, then those whose quota is unknown, then the unusable. */
            providers: string[];
            /** @description A row for each provider key. */
            quotas: components["schemas"]["Skill.quota-management.output.QuotaRow"][];
        } | {
            /**
             * @description What can be used at no cost.
             * @constant
             */
            queryType: "free_suggestion";
            /** @description Combos whose every target costs 0 or has a free tier. */
            freeCombos: number;
            /** @description The names of those combos. */
            combos: string[];
            /** @description Models whose price is 0. */
            freeModels: string[];
            /** @description The providers that have a free tier. */
            freeTierProviders: string[];
            /** @description A row for each provider key. */
            quotas: components["schemas"]["Skill.quota-management.output.QuotaRow"][];
        };
        /** @description One key. Its figures are those of its tightest limit. */
        "Skill.quota-management.output.QuotaRow": {
            /** @description The provider's id. */
            provider: string;
            /** @description Which of the provider's keys. Never the key itself. */
            connectionId: string;
            /** @description How much is used, in the limit's unit; null when it is not known. */
            quotaUsed: number | null;
            /** @description How much the limit allows; null when it is not known. */
            quotaTotal: number | null;
            /** @description From 0 to 100; null when it is not known. */
            percentRemaining: number | null;
            resetAt: string | null;
            /**
             * @description The OAuth token's state. A plain key is `valid` until it is refused, and then `failed`.
             * @enum {string}
             */
            tokenStatus: "none" | "valid" | "expiring" | "expired" | "failed";
            /** @description Whether this key can take a call for some model now. */
            usable: boolean;
            /** @description When its last cooldown or lockout ends. */
            heldUntil: string | null;
            /** @description Every known limit, the tightest first. */
            limits: components["schemas"]["Skill.quota-management.output.QuotaLimit"][];
        };
        "Skill.smart-routing.input": components["schemas"]["Skill.smart-routing.input.SmartRoutingInput"];
        "Skill.smart-routing.input.ChatTextPart": {
            /**
             * @description Text.
             * @constant
             */
            type: "text";
            /** @description The text. */
            text: string;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @constant
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        "Skill.smart-routing.input.ChatTool": {
            /**
             * @description The only kind of tool.
             * @constant
             */
            type: "function";
            /** @description The tool. */
            function: {
                /** @description What the model calls it by. */
                name: string;
                /** @description Tells the model when to call it. */
                description?: string | null;
                /** @description A JSON Schema for the arguments. */
                parameters?: {
                    [key: string]: unknown;
                } | null;
                /** @description Asks the provider to enforce that schema. */
                strict?: boolean | null;
            };
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @constant
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        /** @description Whether the model may, or must, call a tool. */
        "Skill.smart-routing.input.ChatToolChoice": ("auto" | "none" | "required") | {
            /**
             * @description Names the one tool to call.
             * @constant
             */
            type: "function";
            /** @description The tool. */
            function: {
                /** @description Its name. */
                name: string;
            };
        };
        "Skill.smart-routing.input.SmartRoutingInput": {
            /** @description `auto` (the default), an `auto/…` variant, `provider/model`, a bare model id, or a combo. */
            model?: string | null;
            /** @description The name of a combo: a list of models, with a strategy for choosing among them. Overrides `model`. */
            combo?: string | null;
            /** @description The most this task may cost over all its rounds, in USD. 0 allows free targets only. */
            budget?: number | null;
            /** @description Lets a stream take text back with `append: false` when a provider breaks off. Without it, the task then fails. */
            allow_restart?: boolean | null;
            /** @description The kind of task, such as `coding` or `analysis`. Guides `auto`. */
            role?: string | null;
            /** @description A cap on the answer's length. */
            max_tokens?: number | null;
            /** @description The same as `max_tokens`. Given both, the lower holds. */
            max_completion_tokens?: number | null;
            /** @description Higher is more varied. */
            temperature?: number | null;
            /** @description Samples from this share of likely tokens. */
            top_p?: number | null;
            /** @description Asks for the same answer to the same prompt. */
            seed?: number | null;
            /** @description Text at which the answer ends. */
            stop?: (string | string[]) | null;
            /** @description As in OpenAI's Chat Completions. */
            response_format?: ({
                /**
                 * @description Plain text, the default.
                 * @constant
                 */
                type: "text";
            } | {
                /**
                 * @description Any JSON object.
                 * @constant
                 */
                type: "json_object";
            } | {
                /**
                 * @description JSON that is checked against a schema.
                 * @constant
                 */
                type: "json_schema";
                /** @description The schema, with its name. */
                json_schema: {
                    /** @description A name for the schema. */
                    name?: string;
                    /** @description Tells the model what the answer is for. */
                    description?: string;
                    /** @description The JSON Schema that the answer must fit. */
                    schema: {
                        [key: string]: unknown;
                    };
                    /** @description Asks the provider to enforce the schema as it writes. */
                    strict?: boolean;
                };
            }) | null;
            /** @description The system prompt. */
            system?: (string | components["schemas"]["Skill.smart-routing.input.ChatTextPart"][]) | null;
            /** @description The tools that the model may call. */
            tools?: components["schemas"]["Skill.smart-routing.input.ChatTool"][] | null;
            /** @description As in Chat Completions. One that forces a call holds only for the message that it came with. */
            tool_choice?: components["schemas"]["Skill.smart-routing.input.ChatToolChoice"] | null;
            /** @description False allows one call in a round. */
            parallel_tool_calls?: boolean | null;
            /** @description How hard a reasoning model thinks. */
            reasoning_effort?: ("none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max") | null;
            /** @description Returns the model's reasoning, apart from the answer. */
            include_reasoning?: boolean | null;
            /** @description Extra fields for the request's body, by provider id. */
            provider_options?: {
                [key: string]: {
                    [key: string]: unknown;
                };
            } | null;
        };
        "Skill.smart-routing.output": components["schemas"]["Skill.smart-routing.output.SmartRoutingOutput"];
        "Skill.smart-routing.output.ChatToolCall": {
            /** @description What the result names in `tool_call_id`. */
            id: string;
            /**
             * @description The only kind of call.
             * @constant
             */
            type?: "function";
            /** @description What to run. */
            function: {
                /** @description The tool's name. */
                name: string;
                /** @description JSON as the model wrote it, which may not parse. */
                arguments: string;
            };
            /** @description What the provider needs in order to go on. Send it back unchanged. */
            extra_content?: {
                /** @description Named for Gemini, whose field clients already send back. */
                google?: {
                    /** @description Opaque, whichever provider it is from. */
                    thought_signature?: string;
                };
            } | null;
            /** @description Asks the provider to cache the prompt up to and including this. */
            cache_control?: {
                /**
                 * @description The only kind of cache.
                 * @constant
                 */
                type?: "ephemeral";
                /**
                 * @description How long the provider keeps it.
                 * @enum {string}
                 */
                ttl?: "5m" | "1h";
            } | null;
        };
        "Skill.smart-routing.output.SmartRoutingOutput": {
            /** @description Starts `Selected MODEL via provider "PROVIDER"` when there is an answer. */
            routing_explanation: string;
            /** @description The request's `combo`. */
            requested_combo: string | null;
            /** @description The combo's name if one was given, else `model`. */
            dispatched_model: string;
            /** @description The model that answered. */
            response_model: string | null;
            /** @description The combo that really ran. */
            confirmed_combo: string | null;
            /** @description The provider that answered. */
            provider: string | null;
            /** @description What the task cost, over all its rounds. */
            cost_envelope: {
                /** @description USD, estimated before the first call; null when its price is unknown. */
                estimated: number | null;
                /** @description USD for every billed attempt together; null when one of them has no known price. */
                actual: number | null;
                /** @description Whether `actual` rests on token counts that a provider did not report. */
                actual_is_estimate: boolean;
                /**
                 * @description The currency of both amounts.
                 * @constant
                 */
                currency: "USD";
            };
            /** @description USD that prompt caching saved over every attempt; negative when writing to the cache cost more. Absent when it made no difference. */
            cache_savings?: number;
            /** @description What happened, in order. */
            resilience_trace: components["schemas"]["Skill.smart-routing.output.TraceEvent"][];
            /** @description Whether the budget and the key's limits let the request be made. */
            policy_verdict: {
                /** @description False when a budget or the key's `allowedTargets` kept every call from being made. */
                allowed: boolean;
                /** @description Why it was allowed or refused, in words. */
                reason: string;
            };
            /** @description The tokens of the call that answered. */
            usage: {
                /** @description Cached tokens included. */
                prompt_tokens: number;
                /** @description Reasoning tokens included. */
                completion_tokens: number;
                /** @description The prompt's and the completion's together. */
                total_tokens: number;
                /** @description The prompt's tokens that were read from the provider's cache. */
                cache_read_tokens: number;
                /** @description The prompt's tokens that were written to that cache. */
                cache_write_tokens: number;
                /** @description The completion's tokens that were spent on reasoning. */
                reasoning_tokens: number;
                /** @description Whether these counts are estimates, because the provider reported none. */
                estimated: boolean;
            } | null;
            /** @description Why the model stopped. `stop`: it had finished. `length`: the output cap or the budget cut it. `tool_calls`: it waits for tools' results. `content_filter`: the provider's filter refused. Null when there is no answer. */
            finish_reason: ("stop" | "length" | "tool_calls" | "content_filter") | null;
            /** @description In the OmniRoute dialect: the calls to run. Send them back as they are. */
            tool_calls?: components["schemas"]["Skill.smart-routing.output.ChatToolCall"][];
            /** @description In the OmniRoute dialect, with `include_reasoning`: the model's reasoning. */
            reasoning?: string;
            /** @description Whether the answer stopped at the output cap. */
            truncated: boolean;
            /** @description How many of the conversation's oldest turns were left out to fit the model. */
            dropped_turns?: number;
            /** @description After a failure: when trying again may work. */
            retry_after_ms?: number;
        };
        "Skill.smart-routing.output.TraceEvent": {
            /**
             * @description `primary_selected`: the first call began. `fallback_needed`: this target failed and was passed over for another, which `fallback_selected` names. `attempt_failed`: it failed and no other took over. `retry_started`: it was called again. `hedge_started`: it was called beside a slow call. `hedge_lost`: it was aborted as the slower of the two. `attempt_cancelled`: the task ended during this call.
             * @enum {string}
             */
            event: "primary_selected" | "fallback_needed" | "fallback_selected" | "retry_started" | "hedge_started" | "hedge_lost" | "attempt_failed" | "attempt_cancelled";
            /** @description The provider of the target that the event is about. */
            provider: string;
            /** @description That target's model. */
            model: string;
            /** @description Why it happened, in words. */
            reason: string;
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            timestamp: string;
        };
        /** @description Each skill by its id. `input` is the `metadata` of a request, and `output` that of its result. */
        Skills: {
            /** @description Answers a prompt through the best model for it, fails over when a provider does, keeps to a budget, and reports what it did and what that cost. */
            "smart-routing": {
                /** @description The `metadata` that it takes. */
                input: components["schemas"]["Skill.smart-routing.input"];
                /** @description The `metadata` of its result. */
                output: components["schemas"]["Skill.smart-routing.output"];
            };
            /** @description Reports how much quota each provider has left, ranks providers by it, finds free options, and says when to slow down or switch. */
            "quota-management": {
                /** @description The `metadata` that it takes. */
                input: components["schemas"]["Skill.quota-management.input"];
                /** @description The `metadata` of its result. */
                output: components["schemas"]["Skill.quota-management.output"];
            };
            /** @description Lists providers with their capabilities, health, free tier and OAuth status, and recommends one that is usable now. */
            "provider-discovery": {
                /** @description The `metadata` that it takes. */
                input: components["schemas"]["Skill.provider-discovery.input"];
                /** @description The `metadata` of its result. */
                output: components["schemas"]["Skill.provider-discovery.output"];
            };
            /** @description Estimates what a request or conversation would cost on each model, without calling any, and reports past spend by provider and model. */
            "cost-analysis": {
                /** @description The `metadata` that it takes. */
                input: components["schemas"]["Skill.cost-analysis.input"];
                /** @description The `metadata` of its result. */
                output: components["schemas"]["Skill.cost-analysis.output"];
            };
            /** @description Reports each provider's circuit breaker, cooldowns and lockouts, with recent latency and error rate. */
            "health-report": {
                /** @description The `metadata` that it takes. */
                input: components["schemas"]["Skill.health-report.input"];
                /** @description The `metadata` of its result. */
                output: components["schemas"]["Skill.health-report.output"];
            };
            /** @description Lists everything this server can do, through its API, its command line and its config, with the URL of a SKILL.md that teaches an agent each part. */
            "list-capabilities": {
                /** @description The `metadata` that it takes. */
                input: components["schemas"]["Skill.list-capabilities.input"];
                /** @description The `metadata` of its result. */
                output: components["schemas"]["Skill.list-capabilities.output"];
            };
        };
        /**
         * @example {
         *       "success": true
         *     }
         */
        Success: {
            /**
             * @description Always true.
             * @enum {boolean}
             */
            success: true;
        };
        TaskPage: {
            /** @description The tasks, newest first. */
            tasks: components["schemas"]["OmniTask"][];
            /** @description All matches, before paging. */
            total: number;
            /** @description The page size that was applied. */
            limit: number;
            /** @description How many tasks were skipped. */
            offset: number;
        };
        /** @description The tokens that were used, by kind. */
        TokenCounts: {
            /** @description Prompt tokens that were neither read from a cache nor written to one. */
            input: number;
            /** @description Prompt tokens that were read from a cache. */
            cacheRead: number;
            /** @description Prompt tokens that were written to a cache. */
            cacheWrite: number;
            /** @description Includes `reasoning`. */
            output: number;
            /** @description The part of `output` that was reasoning. */
            reasoning: number;
            /** @description The prompt and the output. */
            total: number;
        };
        UsageGroup: {
            /** @description A provider's id, `provider/model`, or a key's id (empty for no key). */
            id: string;
            /** @description Provider calls. A task that failed over or hedged made several. */
            requests: number;
            /** @description Calls that gave a whole answer. */
            answered: number;
            /** @description Calls that failed. A cancelled call is not an error. */
            errors: number;
            /** @description The mean over answered calls, if there are any. */
            avgLatencyMs: number | null;
            /** @description USD; null when all that was billed has no known price. */
            cost: number | null;
            /** @description The part of `cost` that rests on estimates. */
            estimatedCost: number;
            /** @description USD: what the prompts would have cost with no cache, less what they did. It is negative while writing to the cache has cost more than reading from it has saved. */
            cacheSavings: number;
            /** @description Calls for which the provider reported no final usage. */
            estimatedRequests: number;
            /** @description Calls of unknown cost, which `cost` leaves out. */
            unpricedRequests: number;
            tokens: components["schemas"]["TokenCounts"];
        };
        UsagePoint: {
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            start: string;
            /** @description Provider calls. A task that failed over or hedged made several. */
            requests: number;
            /** @description Calls that gave a whole answer. */
            answered: number;
            /** @description Calls that failed. A cancelled call is not an error. */
            errors: number;
            /** @description The mean over answered calls, if there are any. */
            avgLatencyMs: number | null;
            /** @description USD, for the calls whose cost is known or estimated. */
            cost: number;
            /** @description The part of `cost` that rests on estimates. */
            estimatedCost: number;
            /** @description USD: what the prompts would have cost with no cache, less what they did. It is negative while writing to the cache has cost more than reading from it has saved. */
            cacheSavings: number;
            /** @description Calls for which the provider reported no final usage. */
            estimatedRequests: number;
            /** @description Calls of unknown cost, which `cost` leaves out. */
            unpricedRequests: number;
            tokens: components["schemas"]["TokenCounts"];
        };
        /**
         * @description A calendar period in UTC, or how far to look back from now. Looking back starts on a whole minute for `1h`, a whole hour for `1d`, and at midnight UTC for the others.
         * @enum {string}
         */
        UsageRange: "today" | "yesterday" | "this-month" | "last-month" | "1h" | "1d" | "7d" | "30d" | "90d" | "ytd" | "all";
        /**
         * @example {
         *       "range": "ytd",
         *       "from": "2027-01-01T00:00:00.000Z",
         *       "to": "2027-01-01T12:00:00.000Z",
         *       "currency": "USD",
         *       "totals": {
         *         "requests": 1,
         *         "answered": 1,
         *         "errors": 0,
         *         "avgLatencyMs": 1200,
         *         "cost": 0.054399,
         *         "estimatedCost": 0,
         *         "cacheSavings": -0.009228,
         *         "estimatedRequests": 0,
         *         "unpricedRequests": 0,
         *         "tokens": {
         *           "input": 3,
         *           "cacheRead": 0,
         *           "cacheWrite": 12304,
         *           "output": 550,
         *           "reasoning": 0,
         *           "total": 12857
         *         }
         *       },
         *       "byProvider": [
         *         {
         *           "id": "local",
         *           "requests": 1,
         *           "answered": 1,
         *           "errors": 0,
         *           "avgLatencyMs": 1200,
         *           "cost": 0.054399,
         *           "estimatedCost": 0,
         *           "cacheSavings": -0.009228,
         *           "estimatedRequests": 0,
         *           "unpricedRequests": 0,
         *           "tokens": {
         *             "input": 3,
         *             "cacheRead": 0,
         *             "cacheWrite": 12304,
         *             "output": 550,
         *             "reasoning": 0,
         *             "total": 12857
         *           }
         *         }
         *       ],
         *       "byModel": [
         *         {
         *           "id": "local/tiny",
         *           "requests": 1,
         *           "answered": 1,
         *           "errors": 0,
         *           "avgLatencyMs": 1200,
         *           "cost": 0.054399,
         *           "estimatedCost": 0,
         *           "cacheSavings": -0.009228,
         *           "estimatedRequests": 0,
         *           "unpricedRequests": 0,
         *           "tokens": {
         *             "input": 3,
         *             "cacheRead": 0,
         *             "cacheWrite": 12304,
         *             "output": 550,
         *             "reasoning": 0,
         *             "total": 12857
         *           }
         *         }
         *       ],
         *       "byKey": [
         *         {
         *           "id": "01c0e2a4-1a00-7000-8f3b-6d2c9a41e7b5",
         *           "name": "research-agent",
         *           "requests": 1,
         *           "answered": 1,
         *           "errors": 0,
         *           "avgLatencyMs": 1200,
         *           "cost": 0.054399,
         *           "estimatedCost": 0,
         *           "cacheSavings": -0.009228,
         *           "estimatedRequests": 0,
         *           "unpricedRequests": 0,
         *           "tokens": {
         *             "input": 3,
         *             "cacheRead": 0,
         *             "cacheWrite": 12304,
         *             "output": 550,
         *             "reasoning": 0,
         *             "total": 12857
         *           }
         *         }
         *       ],
         *       "stepSeconds": 86400,
         *       "series": [
         *         {
         *           "start": "2027-01-01T00:00:00.000Z",
         *           "requests": 1,
         *           "answered": 1,
         *           "errors": 0,
         *           "avgLatencyMs": 1200,
         *           "cost": 0.054399,
         *           "estimatedCost": 0,
         *           "cacheSavings": -0.009228,
         *           "estimatedRequests": 0,
         *           "unpricedRequests": 0,
         *           "tokens": {
         *             "input": 3,
         *             "cacheRead": 0,
         *             "cacheWrite": 12304,
         *             "output": 550,
         *             "reasoning": 0,
         *             "total": 12857
         *           }
         *         }
         *       ],
         *       "budget": {
         *         "usd": 5,
         *         "period": "day",
         *         "spent": 0.054399,
         *         "reserved": 0,
         *         "remaining": 4.945601,
         *         "startedAt": "2027-01-01T00:00:00.000Z",
         *         "resetsAt": "2027-01-02T00:00:00.000Z"
         *       }
         *     }
         */
        UsageReport: {
            /** @description Null when the period was given by its dates. */
            range: components["schemas"]["UsageRange"] | null;
            /**
             * Format: date-time
             * @description The first moment that every figure but `budget` covers.
             */
            from: string;
            /**
             * Format: date-time
             * @description The last such moment: now, or the end of a period that is over.
             */
            to: string;
            /**
             * @description Of every amount.
             * @enum {string}
             */
            currency: "USD";
            totals: components["schemas"]["UsageTotals"];
            /** @description Dearest first, as are the other groups. */
            byProvider: components["schemas"]["UsageGroup"][];
            /** @description By `provider/model`. */
            byModel: components["schemas"]["UsageGroup"][];
            /** @description By the credential that made the calls. */
            byKey: components["schemas"]["KeyUsage"][];
            /** @description The length of one point of `series`. */
            stepSeconds: number;
            /** @description Oldest first, with no gaps. It ends with the period, or now. */
            series: components["schemas"]["UsagePoint"][];
            /** @description The caller's own budget, if it has one. */
            budget: components["schemas"]["BudgetStatus"] | null;
        };
        /** @description The whole period's figures. */
        UsageTotals: {
            /** @description Provider calls. A task that failed over or hedged made several. */
            requests: number;
            /** @description Calls that gave a whole answer. */
            answered: number;
            /** @description Calls that failed. A cancelled call is not an error. */
            errors: number;
            /** @description The mean over answered calls, if there are any. */
            avgLatencyMs: number | null;
            /** @description USD, for the calls whose cost is known or estimated. */
            cost: number;
            /** @description The part of `cost` that rests on estimates. */
            estimatedCost: number;
            /** @description USD: what the prompts would have cost with no cache, less what they did. It is negative while writing to the cache has cost more than reading from it has saved. */
            cacheSavings: number;
            /** @description Calls for which the provider reported no final usage. */
            estimatedRequests: number;
            /** @description Calls of unknown cost, which `cost` leaves out. */
            unpricedRequests: number;
            tokens: components["schemas"]["TokenCounts"];
        };
        /** @description The agent card of A2A 0.3. */
        V03AgentCard: {
            /** @description The agent's name. */
            name: string;
            /** @description What the agent does. */
            description: string;
            /** @description The server's version. */
            version: string;
            /** @description Where the API reference is. */
            documentationUrl: string;
            /** @description The media types that a skill takes, unless it names its own. */
            defaultInputModes: string[];
            /** @description The media types that a skill gives, unless it names its own. */
            defaultOutputModes: string[];
            /** @description What the agent can be asked to do. */
            skills: components["schemas"]["AgentSkill"][];
            /**
             * @description The version of A2A spoken at `url`.
             * @enum {string}
             */
            protocolVersion: "0.3.0";
            /** @description Where to send calls. */
            url: string;
            /**
             * @description How calls are written at `url`.
             * @enum {string}
             */
            preferredTransport: "JSONRPC";
            /** @description The optional parts of A2A that the agent supports. */
            capabilities: {
                /** @description Whether a task can be streamed. */
                streaming: boolean;
                /** @description Whether a task's changes can be posted to a webhook. */
                pushNotifications: boolean;
                /** @description What this agent adds to the protocol. */
                extensions: components["schemas"]["AgentExtension"][];
                /** @description Whether a task lists its earlier states. */
                stateTransitionHistory: boolean;
            };
            /** @description Whether known callers can ask for an extended card. */
            supportsAuthenticatedExtendedCard: boolean;
            /** @description Only when a key is needed. */
            securitySchemes?: {
                [key: string]: {
                    /**
                     * @description A key in the `Authorization` header.
                     * @enum {string}
                     */
                    type: "http";
                    /**
                     * @description The word before the key.
                     * @enum {string}
                     */
                    scheme: "bearer";
                };
            };
            /** @description Only when a key is needed. */
            security?: {
                [key: string]: string[];
            }[];
        };
        /** @description A piece of a task's output. */
        V03Artifact: {
            /** @description Unique within the task. */
            artifactId: string;
            /** @description The artifact's name, such as `reasoning`. */
            name?: string;
            /** @description What it holds, for people. */
            description?: string;
            /** @description More about the artifact. */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Its content. */
            parts: components["schemas"]["V03Part"][];
        };
        V03ArtifactUpdate: {
            /**
             * @description Marks more output. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            kind: "artifact-update";
            /** @description The task that the output belongs to. */
            taskId: string;
            /** @description That task's conversation. */
            contextId: string;
            /** @description False creates the artifact, or replaces what was sent of it. */
            append: boolean;
            /** @description Whether the artifact is now whole. */
            lastChunk: boolean;
            artifact: components["schemas"]["V03Artifact"];
        };
        /** @description Names the task and its webhook. */
        V03DeletePushConfigParams: {
            /** @description The task's id. */
            id: string;
            /** @description The config's id. */
            pushNotificationConfigId: string;
        };
        /** @description There are no params. */
        V03ExtendedCardParams: Record<string, never>;
        /** @description Has either `bytes` or `uri`. */
        V03File: {
            /** @description The file's bytes, in base64. */
            bytes?: string;
            /** @description Handed to the model. The server never fetches it. */
            uri?: string;
            /** @description The file's name. */
            name?: string;
            /** @description Its media type, such as `image/png`. */
            mimeType?: string;
        };
        /** @description Names the task. */
        V03GetParams: {
            /** @description The task's id. */
            id: string;
            /** @description At most this many of the newest messages. 0 leaves `history` out; absent gives all, but only the newest 10 in the reply to tool results. */
            historyLength?: number;
        };
        /** @description Names the task and its webhook. */
        V03GetPushConfigParams: {
            /** @description The task's id. */
            id: string;
            /** @description Absent means the first. */
            pushNotificationConfigId?: string;
        };
        /** @description The message to send. */
        V03IncomingMessage: {
            /**
             * @description Marks this as a message.
             * @enum {string}
             */
            kind?: "message";
            /**
             * @description Who speaks. A caller is the `user`.
             * @enum {string}
             */
            role: "user" | "agent";
            /** @description The prompt: text, files, data or tools' results. */
            parts: components["schemas"]["V03IncomingPart"][];
            /** @description Chosen by the sender. */
            messageId: string;
            /** @description The conversation. Its earlier turns reach the model. */
            contextId?: string;
            /** @description The task that this message continues. */
            taskId?: string;
            /** @description Other tasks that this message refers to. */
            referenceTaskIds?: string[];
            /** @description The URIs of the A2A extensions that it uses. */
            extensions?: string[];
            /** @description On a send: the skill's input, where the request's `metadata` leaves it unset. */
            metadata?: {
                [key: string]: unknown;
            };
        };
        /** @description Has exactly one of `text`, `file` and `data`. */
        V03IncomingPart: {
            /**
             * @description Which of the three the part holds.
             * @enum {string}
             */
            kind?: "text" | "file" | "data";
            /** @description The text, such as a prompt. */
            text?: string;
            file?: components["schemas"]["V03File"];
            /** @description A JSON object, such as a tool's result. */
            data?: {
                [key: string]: unknown;
            } | null;
            /** @description More about the part. `adk_type` marks a tool call or a tool's result. */
            metadata?: {
                [key: string]: unknown;
            };
        };
        /** @description One message of a conversation. */
        V03Message: {
            /**
             * @description Marks this as a message. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            kind: "message";
            /**
             * @description Who speaks. A caller is the `user`.
             * @enum {string}
             */
            role: "user" | "agent";
            /** @description Its content. */
            parts: components["schemas"]["V03Part"][];
            /** @description Chosen by the sender. */
            messageId: string;
            /** @description The conversation. Its earlier turns reach the model. */
            contextId?: string;
            /** @description The task that this message continues. */
            taskId?: string;
            /** @description Other tasks that this message refers to. */
            referenceTaskIds?: string[];
            /** @description The URIs of the A2A extensions that it uses. */
            extensions?: string[];
            /** @description On a send: the skill's input, where the request's `metadata` leaves it unset. */
            metadata?: {
                [key: string]: unknown;
            };
        };
        V03Part: {
            /**
             * @description Text.
             * @enum {string}
             */
            kind: "text";
            /** @description The text. */
            text: string;
            /** @description More about the part. `adk_type` marks a tool call or a tool's result. */
            metadata?: {
                [key: string]: unknown;
            };
        } | {
            /**
             * @description A file.
             * @enum {string}
             */
            kind: "file";
            file: components["schemas"]["V03File"];
            /** @description More about the part. `adk_type` marks a tool call or a tool's result. */
            metadata?: {
                [key: string]: unknown;
            };
        } | {
            /**
             * @description Structured data.
             * @enum {string}
             */
            kind: "data";
            /** @description A JSON object, such as a tool call. */
            data: {
                [key: string]: unknown;
            };
            /** @description More about the part. `adk_type` marks a tool call or a tool's result. */
            metadata?: {
                [key: string]: unknown;
            };
        };
        /** @description With no `id`, it is named `default`. */
        V03PushConfig: {
            /** @description A config with the same id is replaced. */
            id?: string;
            /** @description An http or https URL on a public host, or on one in `push.allowedHosts`. */
            url: string;
            /** @description Sent back in `X-A2A-Notification-Token`. */
            token?: string;
            /** @description Sent as `Authorization: SCHEME CREDENTIALS`, with the first scheme. */
            authentication?: {
                /** @description Such as `Bearer`. */
                schemes: string[];
                /** @description The secret that the webhook expects. */
                credentials?: string;
            };
        };
        /** @description The task's webhooks, oldest first. */
        V03PushConfigList: components["schemas"]["V03TaskPushConfig"][];
        /** @description The prompt, and how to route it. */
        V03SendParams: {
            message: components["schemas"]["V03IncomingMessage"];
            /** @description How to run the task, and what to reply with. */
            configuration?: {
                /** @description A hint, which no skill needs. */
                acceptedOutputModes?: string[];
                /** @description At most this many of the newest messages. 0 leaves `history` out; absent gives all, but only the newest 10 in the reply to tool results. */
                historyLength?: number;
                /** @description False returns as soon as the task exists. */
                blocking?: boolean;
                pushNotificationConfig?: components["schemas"]["V03PushConfig"];
            };
            metadata?: components["schemas"]["SendMetadata"];
        };
        /** @description The task, or a message from a skill that makes none. */
        V03SendResult: components["schemas"]["V03Task"] | components["schemas"]["V03Message"];
        V03StatusUpdate: {
            /**
             * @description Marks a change of state. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            kind: "status-update";
            /** @description The task whose status changed. */
            taskId: string;
            /** @description That task's conversation. */
            contextId: string;
            metadata?: components["schemas"]["ResultMetadata"];
            status: components["schemas"]["V03TaskStatus"];
            /** @description Whether the stream ends here. */
            final: boolean;
        };
        /** @description One event of the stream. */
        V03StreamEvent: components["schemas"]["V03Task"] | components["schemas"]["V03Message"] | components["schemas"]["V03StatusUpdate"] | components["schemas"]["V03ArtifactUpdate"];
        /** @description A task: one piece of work, with its state and output. */
        V03Task: {
            /**
             * @description Marks this as a task. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            kind: "task";
            /** @description The task's id. */
            id: string;
            /** @description Its conversation. Send it with the next message to go on. */
            contextId: string;
            metadata?: components["schemas"]["ResultMetadata"];
            status: components["schemas"]["V03TaskStatus"];
            /** @description The output. The first is the answer. */
            artifacts?: components["schemas"]["V03Artifact"][];
            /** @description The task's messages, oldest first. */
            history?: components["schemas"]["V03Message"][];
        };
        /** @description Names the task. */
        V03TaskParams: {
            /** @description The task's id. */
            id: string;
        };
        /** @description A webhook, and the task whose changes it gets. */
        V03TaskPushConfig: {
            /** @description The task's id. */
            taskId: string;
            pushNotificationConfig: components["schemas"]["V03PushConfig"];
        };
        /**
         * @description The last four are final.
         * @enum {string}
         */
        V03TaskState: "submitted" | "working" | "input-required" | "completed" | "failed" | "canceled" | "rejected";
        /** @description `message` is a question, or why the task failed. */
        V03TaskStatus: {
            state: components["schemas"]["V03TaskState"];
            message?: components["schemas"]["V03Message"];
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            timestamp: string;
        };
        /** @description The agent card of A2A 1.0. */
        V1AgentCard: {
            /** @description The agent's name. */
            name: string;
            /** @description What the agent does. */
            description: string;
            /** @description The server's version. */
            version: string;
            /** @description Where the API reference is. */
            documentationUrl: string;
            /** @description The media types that a skill takes, unless it names its own. */
            defaultInputModes: string[];
            /** @description The media types that a skill gives, unless it names its own. */
            defaultOutputModes: string[];
            /** @description What the agent can be asked to do. */
            skills: components["schemas"]["AgentSkill"][];
            /** @description The best comes first. */
            supportedInterfaces: components["schemas"]["V1AgentInterface"][];
            /** @description The optional parts of A2A that the agent supports. */
            capabilities: {
                /** @description Whether a task can be streamed. */
                streaming: boolean;
                /** @description Whether a task's changes can be posted to a webhook. */
                pushNotifications: boolean;
                /** @description What this agent adds to the protocol. */
                extensions: components["schemas"]["AgentExtension"][];
                /** @description Whether known callers can ask for an extended card. */
                extendedAgentCard: boolean;
            };
            /** @description Only when a key is needed. */
            securitySchemes?: {
                [key: string]: {
                    /** @description A key in the `Authorization` header. */
                    httpAuthSecurityScheme: {
                        /**
                         * @description The word before the key.
                         * @enum {string}
                         */
                        scheme: "Bearer";
                    };
                };
            };
            /** @description Only when a key is needed. */
            securityRequirements?: {
                /** @description The schemes to use together, by name. */
                schemes: {
                    [key: string]: {
                        /** @description The scopes needed. There are none. */
                        list: string[];
                    };
                };
            }[];
        };
        V1AgentInterface: {
            /** @description Where to send calls. */
            url: string;
            /**
             * @description How calls are written there.
             * @enum {string}
             */
            protocolBinding: "JSONRPC" | "HTTP+JSON";
            /**
             * @description The version of A2A spoken there.
             * @enum {string}
             */
            protocolVersion: "1.0" | "0.3";
        };
        /** @description A piece of a task's output. */
        V1Artifact: {
            /** @description Unique within the task. */
            artifactId: string;
            /** @description The artifact's name, such as `reasoning`. */
            name?: string;
            /** @description What it holds, for people. */
            description?: string;
            /** @description More about the artifact. */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Its content. */
            parts: components["schemas"]["V1Part"][];
        };
        /** @description More of the task's output. */
        V1ArtifactUpdate: {
            /** @description The task that the output belongs to. */
            taskId: string;
            /** @description That task's conversation. */
            contextId: string;
            /** @description False creates the artifact, or replaces what was sent of it. */
            append: boolean;
            /** @description Whether the artifact is now whole. */
            lastChunk: boolean;
            artifact: components["schemas"]["V1Artifact"];
        };
        /** @description Nothing: the webhook is gone. */
        V1Empty: Record<string, never>;
        V1ErrorInfo: {
            /**
             * @description Marks this as Google's `ErrorInfo`.
             * @enum {string}
             */
            "@type": "type.googleapis.com/google.rpc.ErrorInfo";
            /** @description Such as `TASK_NOT_FOUND`. */
            reason: string;
            /**
             * @description Who defines `reason`.
             * @enum {string}
             */
            domain: "a2a-protocol.org";
            /** @description Names the task that a 503 is about. */
            metadata?: {
                /** @description Its id. */
                taskId: string;
            };
        };
        /** @description There are no params. */
        V1ExtendedCardParams: Record<string, never>;
        /** @description Names the task. */
        V1GetParams: {
            /** @description The task's id. */
            id: string;
            /** @description At most this many of the newest messages. 0 leaves `history` out; absent gives all, but only the newest 10 in the reply to tool results. */
            historyLength?: number;
        };
        V1HttpError: {
            /** @description Why the call was refused. */
            error: {
                /** @description The HTTP status. */
                code: number;
                /** @description Its name in `google.rpc.Code`, such as `NOT_FOUND`. */
                status: string;
                /** @description What went wrong, in words. */
                message: string;
                /** @description The A2A error, for programs. */
                details: components["schemas"]["V1ErrorInfo"][];
            };
        };
        /** @description Which tasks to list. */
        V1ListParams: {
            /** @description Only tasks of this conversation. */
            contextId?: string;
            /**
             * @description Only tasks in this state.
             * @enum {string}
             */
            status?: "TASK_STATE_UNSPECIFIED" | "TASK_STATE_SUBMITTED" | "TASK_STATE_WORKING" | "TASK_STATE_COMPLETED" | "TASK_STATE_FAILED" | "TASK_STATE_CANCELED" | "TASK_STATE_INPUT_REQUIRED" | "TASK_STATE_REJECTED" | "TASK_STATE_AUTH_REQUIRED";
            /**
             * Format: date-time
             * @description Only tasks whose status is from this time or later.
             */
            statusTimestampAfter?: string;
            /** @description The default is 50. */
            pageSize?: number;
            /** @description `nextPageToken` of the page before. */
            pageToken?: string;
            /** @description At most this many of the newest messages. 0 leaves `history` out; absent gives all, but only the newest 10 in the reply to tool results. */
            historyLength?: number;
            /** @description Whether tasks come with their artifacts. */
            includeArtifacts?: boolean;
        };
        /** @description Names the task, and the page. */
        V1ListPushConfigsParams: {
            /** @description Absent or 0 means all. */
            pageSize?: number;
            /** @description `nextPageToken` of the page before. */
            pageToken?: string;
            /** @description The task's id. */
            taskId: string;
        };
        /** @description One message of a conversation. */
        V1Message: {
            /**
             * @description Who speaks. A caller is `ROLE_USER`.
             * @enum {string}
             */
            role: "ROLE_USER" | "ROLE_AGENT";
            /** @description Its content: text, files, data or tools' results. */
            parts: components["schemas"]["V1Part"][];
            /** @description Chosen by the sender. */
            messageId: string;
            /** @description The conversation. Its earlier turns reach the model. */
            contextId?: string;
            /** @description The task that this message continues. */
            taskId?: string;
            /** @description Other tasks that this message refers to. */
            referenceTaskIds?: string[];
            /** @description The URIs of the A2A extensions that it uses. */
            extensions?: string[];
            /** @description On a send: the skill's input, where the request's `metadata` leaves it unset. */
            metadata?: {
                [key: string]: unknown;
            };
        };
        /** @description Has exactly one of `text`, `raw`, `url` and `data`. */
        V1Part: {
            /** @description The text, such as a prompt. */
            text?: string;
            /** @description The file's bytes, in base64. */
            raw?: string;
            /** @description Handed to the model. The server never fetches it. */
            url?: string;
            /** @description Any JSON value. */
            data?: unknown;
            /** @description Such as `image/png`. */
            mediaType?: string;
            /** @description The file's name. */
            filename?: string;
            /** @description More about the part. `adk_type` marks a tool call or a tool's result. */
            metadata?: {
                [key: string]: unknown;
            };
        };
        /** @description With no `id`, it is given one. */
        V1PushConfig: {
            /** @description A config with the same id is replaced. */
            id?: string;
            /** @description An http or https URL on a public host, or on one in `push.allowedHosts`. */
            url: string;
            /** @description Sent back in `X-A2A-Notification-Token`. */
            token?: string;
            /** @description Sent as `Authorization: SCHEME CREDENTIALS`. */
            authentication?: {
                /** @description Such as `Bearer`. */
                scheme: string;
                /** @description The secret that the webhook expects. */
                credentials?: string;
            };
        };
        /** @description A page of webhooks. */
        V1PushConfigPage: {
            /** @description The task's webhooks, oldest first. */
            configs: components["schemas"]["V1TaskPushConfig"][];
            /** @description Empty on the last page. */
            nextPageToken: string;
        };
        /** @description Names the task and its webhook. */
        V1PushConfigParams: {
            /** @description The task's id. */
            taskId: string;
            /** @description The config's id. */
            id: string;
        };
        /** @description The prompt, and how to route it. */
        V1SendParams: {
            message: components["schemas"]["V1Message"];
            /** @description How to run the task, and what to reply with. */
            configuration?: {
                /** @description A hint, which no skill needs. */
                acceptedOutputModes?: string[];
                /** @description At most this many of the newest messages. 0 leaves `history` out; absent gives all, but only the newest 10 in the reply to tool results. */
                historyLength?: number;
                /** @description Return as soon as the task exists. */
                returnImmediately?: boolean;
                taskPushNotificationConfig?: components["schemas"]["V1PushConfig"];
            };
            metadata?: components["schemas"]["SendMetadata"];
        };
        /** @description The task, or a message from a skill that makes none. */
        V1SendResult: {
            task: components["schemas"]["V1Task"];
        } | {
            message: components["schemas"]["V1Message"];
        };
        /** @description A change of the task's state. */
        V1StatusUpdate: {
            /** @description The task whose status changed. */
            taskId: string;
            /** @description That task's conversation. */
            contextId: string;
            metadata?: components["schemas"]["ResultMetadata"];
            status: components["schemas"]["V1TaskStatus"];
        };
        /** @description One event of the stream. */
        V1StreamEvent: {
            task: components["schemas"]["V1Task"];
        } | {
            message: components["schemas"]["V1Message"];
        } | {
            statusUpdate: components["schemas"]["V1StatusUpdate"];
        } | {
            artifactUpdate: components["schemas"]["V1ArtifactUpdate"];
        };
        /** @description A task: one piece of work, with its state and output. */
        V1Task: {
            /** @description The task's id. */
            id: string;
            /** @description Its conversation. Send it with the next message to go on. */
            contextId: string;
            metadata?: components["schemas"]["ResultMetadata"];
            status: components["schemas"]["V1TaskStatus"];
            /** @description The output. The first is the answer. */
            artifacts?: components["schemas"]["V1Artifact"][];
            /** @description The task's messages, oldest first. */
            history?: components["schemas"]["V1Message"][];
        };
        /** @description A page of tasks. */
        V1TaskPage: {
            /** @description The tasks, the most recently changed first. */
            tasks: components["schemas"]["V1Task"][];
            /** @description Empty on the last page. */
            nextPageToken: string;
            /** @description The size applied. A page of large tasks can hold fewer. */
            pageSize: number;
            /** @description All matches, before paging. */
            totalSize: number;
        };
        /** @description Names the task. */
        V1TaskParams: {
            /** @description The task's id. */
            id: string;
        };
        /** @description A webhook, and the task whose changes it gets. */
        V1TaskPushConfig: {
            /** @description The task's id. */
            taskId: string;
            /** @description A config with the same id is replaced. */
            id?: string;
            /** @description An http or https URL on a public host, or on one in `push.allowedHosts`. */
            url: string;
            /** @description Sent back in `X-A2A-Notification-Token`. */
            token?: string;
            /** @description Sent as `Authorization: SCHEME CREDENTIALS`. */
            authentication?: {
                /** @description Such as `Bearer`. */
                scheme: string;
                /** @description The secret that the webhook expects. */
                credentials?: string;
            };
        };
        /**
         * @description Completed, failed, canceled and rejected are final. Rejected is a refusal by a budget or by the key's limits.
         * @enum {string}
         */
        V1TaskState: "TASK_STATE_SUBMITTED" | "TASK_STATE_WORKING" | "TASK_STATE_COMPLETED" | "TASK_STATE_FAILED" | "TASK_STATE_CANCELED" | "TASK_STATE_INPUT_REQUIRED" | "TASK_STATE_REJECTED";
        /** @description `message` is a question, or why the task failed. */
        V1TaskStatus: {
            state: components["schemas"]["V1TaskState"];
            message?: components["schemas"]["V1Message"];
            /**
             * Format: date-time
             * @description ISO 8601, in UTC.
             */
            timestamp: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    rpc: {
        parameters: {
            query?: never;
            header?: {
                /** @description `1.0` or `0.3`. Standard clients send it. */
                "A2A-Version"?: string;
                /** @description On a send: the same key and body from one credential give the same task. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rpc.omniroute.message_send"] | components["schemas"]["Rpc.omniroute.message_stream"] | components["schemas"]["Rpc.omniroute.tasks_get"] | components["schemas"]["Rpc.omniroute.tasks_cancel"] | components["schemas"]["Rpc.v1.SendMessage"] | components["schemas"]["Rpc.v1.SendStreamingMessage"] | components["schemas"]["Rpc.v1.GetTask"] | components["schemas"]["Rpc.v1.ListTasks"] | components["schemas"]["Rpc.v1.CancelTask"] | components["schemas"]["Rpc.v1.SubscribeToTask"] | components["schemas"]["Rpc.v1.CreateTaskPushNotificationConfig"] | components["schemas"]["Rpc.v1.GetTaskPushNotificationConfig"] | components["schemas"]["Rpc.v1.ListTaskPushNotificationConfigs"] | components["schemas"]["Rpc.v1.DeleteTaskPushNotificationConfig"] | components["schemas"]["Rpc.v1.GetExtendedAgentCard"] | components["schemas"]["Rpc.v03.message_send"] | components["schemas"]["Rpc.v03.message_stream"] | components["schemas"]["Rpc.v03.tasks_get"] | components["schemas"]["Rpc.v03.tasks_cancel"] | components["schemas"]["Rpc.v03.tasks_resubscribe"] | components["schemas"]["Rpc.v03.tasks_pushNotificationConfig_set"] | components["schemas"]["Rpc.v03.tasks_pushNotificationConfig_get"] | components["schemas"]["Rpc.v03.tasks_pushNotificationConfig_list"] | components["schemas"]["Rpc.v03.tasks_pushNotificationConfig_delete"] | components["schemas"]["Rpc.v03.agent_getAuthenticatedExtendedCard"];
            };
        };
        responses: {
            /**
             * @description A result, or one of these errors:
             *
             *     | code | meaning |
             *     |---|---|
             *     | -32700 | the body is not JSON |
             *     | -32600 | the body is not a JSON-RPC request |
             *     | -32601 | the method is unknown |
             *     | -32602 | the params are not valid; the message names the field |
             *     | -32009 | `A2A-Version` is neither 0.3 nor 1.0 |
             *     | -32001 | standard A2A: the task is unknown, has expired or is someone else's |
             *     | -32002 | standard A2A: the task has ended, so it cannot be cancelled |
             *     | -32004 | standard A2A: the task's state, or this server, does not allow the call |
             *     | -32005 | standard A2A: a part or the body has a media type that cannot be used |
             *     | -32603 | standard A2A: an internal error |
             */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["OmniSendResult"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["OmniTaskResult"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["OmniCancelResult"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1SendResult"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1Task"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1TaskPage"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1Task"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1TaskPushConfig"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1TaskPushConfig"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1PushConfigPage"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1Empty"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1AgentCard"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03SendResult"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03Task"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03Task"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03TaskPushConfig"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03TaskPushConfig"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03PushConfigList"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        /** @description Nothing: the webhook is gone. */
                        result: null;
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03AgentCard"];
                    } | components["schemas"]["RpcErrorResponse"];
                    "text/event-stream": {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        /**
                         * @description Marks the frame as an event of this stream.
                         * @enum {string}
                         */
                        method: "message/stream";
                        params: components["schemas"]["OmniStreamEvent"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1StreamEvent"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V1StreamEvent"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03StreamEvent"];
                    } | {
                        /**
                         * @description The version of JSON-RPC.
                         * @enum {string}
                         */
                        jsonrpc: "2.0";
                        id: components["schemas"]["RpcId"];
                        result: components["schemas"]["V03StreamEvent"];
                    } | components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32602: OmniRoute dialect: it is too late to cancel. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32602,
                     *         "message": "The task has finished"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32600: the key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32600,
                     *         "message": "Unauthorized"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32600: the credential, or the caller's origin, may not use `/a2a`. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32600,
                     *         "message": "Forbidden"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32601: OmniRoute dialect: there is no such skill or task. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32601,
                     *         "message": "Task not found"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32600: the request is over a limit, which the message names. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32600,
                     *         "message": "Too large"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32603: over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32603,
                     *         "message": "Too many requests"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32603: OmniRoute dialect: the task failed, was refused by policy or was cancelled. `error.data` is an `OmniTaskFailure`. */
            500: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32603,
                     *         "message": "No target answered"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
            /** @description -32000: A2A is switched off. -32603: the store is away, and the message names the task if there is one. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "jsonrpc": "2.0",
                     *       "id": 1,
                     *       "error": {
                     *         "code": -32000,
                     *         "message": "A2A is off"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["RpcErrorResponse"];
                };
            };
        };
    };
    httpSendMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description On a send: the same key and body from one credential give the same task. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description May also be sent as `application/a2a+json`. */
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "message": {
                 *         "messageId": "m-1",
                 *         "role": "ROLE_USER",
                 *         "parts": [
                 *           {
                 *             "text": "Write a haiku about routers."
                 *           }
                 *         ]
                 *       },
                 *       "metadata": {
                 *         "model": "auto",
                 *         "budget": 0.05
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["V1SendParams"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "task": {
                     *         "id": "01a2d72a-52e5-7001-8810-a4016ea2442d",
                     *         "contextId": "01a2d72a-52e5-7000-9d1d-11cd9ea192e9",
                     *         "status": {
                     *           "state": "TASK_STATE_COMPLETED",
                     *           "timestamp": "2027-01-02T16:10:05.655Z"
                     *         },
                     *         "artifacts": [
                     *           {
                     *             "artifactId": "01a2d72a-55d7-7001-b771-b5b25b651d1e",
                     *             "parts": [
                     *               {
                     *                 "text": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real."
                     *               }
                     *             ]
                     *           }
                     *         ],
                     *         "history": [
                     *           {
                     *             "messageId": "m-1",
                     *             "contextId": "01a2d72a-52e5-7000-9d1d-11cd9ea192e9",
                     *             "taskId": "01a2d72a-52e5-7001-8810-a4016ea2442d",
                     *             "role": "ROLE_USER",
                     *             "parts": [
                     *               {
                     *                 "text": "Write a haiku about routers."
                     *               }
                     *             ]
                     *           }
                     *         ],
                     *         "metadata": {
                     *           "routing_explanation": "Selected sim-plodder via provider \"simulated-free\" (latency: 754ms, cost: $0.00). Why: auto: the best score for health, quota, cost, latency and fit.",
                     *           "requested_combo": null,
                     *           "dispatched_model": "auto",
                     *           "response_model": "sim-plodder",
                     *           "confirmed_combo": null,
                     *           "provider": "simulated-free",
                     *           "cost_envelope": {
                     *             "estimated": 0,
                     *             "actual": 0,
                     *             "actual_is_estimate": false,
                     *             "currency": "USD"
                     *           },
                     *           "resilience_trace": [
                     *             {
                     *               "event": "primary_selected",
                     *               "provider": "simulated-free",
                     *               "model": "sim-plodder",
                     *               "reason": "auto: the best score for health, quota, cost, latency and fit",
                     *               "timestamp": "2027-01-02T16:10:04.902Z"
                     *             }
                     *           ],
                     *           "policy_verdict": {
                     *             "allowed": true,
                     *             "reason": "Within the caller's permissions and the task's budget of $0.05"
                     *           },
                     *           "usage": {
                     *             "prompt_tokens": 26,
                     *             "completion_tokens": 25,
                     *             "total_tokens": 51,
                     *             "cache_read_tokens": 0,
                     *             "cache_write_tokens": 0,
                     *             "reasoning_tokens": 0,
                     *             "estimated": false
                     *           },
                     *           "finish_reason": "stop",
                     *           "truncated": false
                     *         }
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["V1SendResult"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The request is over a limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The body is not labelled as JSON, or a part has a media type that cannot be used. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpSendStreamingMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description On a send: the same key and body from one credential give the same task. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description May also be sent as `application/a2a+json`. */
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "message": {
                 *         "messageId": "m-1",
                 *         "role": "ROLE_USER",
                 *         "parts": [
                 *           {
                 *             "text": "Write a haiku about routers."
                 *           }
                 *         ]
                 *       },
                 *       "metadata": {
                 *         "model": "auto",
                 *         "budget": 0.05
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["V1SendParams"];
            };
        };
        responses: {
            /** @description A stream of these events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["V1StreamEvent"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The request is over a limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The body is not labelled as JSON, or a part has a media type that cannot be used. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpCancelTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "01a2d72a-5926-7001-bf4c-ad8fc8a7ac4e",
                     *       "contextId": "01a2d72a-5926-7000-82ec-a752b4e67d6a",
                     *       "status": {
                     *         "state": "TASK_STATE_CANCELED",
                     *         "message": {
                     *           "messageId": "9e6c178f-0c21-47a3-afb8-c410b6bbcb1a",
                     *           "contextId": "01a2d72a-5926-7000-82ec-a752b4e67d6a",
                     *           "taskId": "01a2d72a-5926-7001-bf4c-ad8fc8a7ac4e",
                     *           "role": "ROLE_AGENT",
                     *           "parts": [
                     *             {
                     *               "text": "The task was cancelled."
                     *             }
                     *           ]
                     *         },
                     *         "timestamp": "2027-01-02T16:10:06.517Z"
                     *       },
                     *       "artifacts": [],
                     *       "history": [
                     *         {
                     *           "messageId": "m-1",
                     *           "contextId": "01a2d72a-5926-7000-82ec-a752b4e67d6a",
                     *           "taskId": "01a2d72a-5926-7001-bf4c-ad8fc8a7ac4e",
                     *           "role": "ROLE_USER",
                     *           "parts": [
                     *             {
                     *               "text": "Write a haiku about routers."
                     *             }
                     *           ]
                     *         }
                     *       ],
                     *       "metadata": {
                     *         "routing_explanation": "The task ended before an answer came.",
                     *         "requested_combo": null,
                     *         "dispatched_model": "simulated-free/sim-plodder",
                     *         "response_model": null,
                     *         "confirmed_combo": null,
                     *         "provider": null,
                     *         "cost_envelope": {
                     *           "estimated": 0,
                     *           "actual": 0,
                     *           "actual_is_estimate": true,
                     *           "currency": "USD"
                     *         },
                     *         "resilience_trace": [
                     *           {
                     *             "event": "primary_selected",
                     *             "provider": "simulated-free",
                     *             "model": "sim-plodder",
                     *             "reason": "asked for by name",
                     *             "timestamp": "2027-01-02T16:10:06.503Z"
                     *           },
                     *           {
                     *             "event": "attempt_cancelled",
                     *             "provider": "simulated-free",
                     *             "model": "sim-plodder",
                     *             "reason": "the task ended",
                     *             "timestamp": "2027-01-02T16:10:06.517Z"
                     *           }
                     *         ],
                     *         "policy_verdict": {
                     *           "allowed": true,
                     *           "reason": "Within the caller's permissions and budget"
                     *         },
                     *         "usage": null,
                     *         "finish_reason": null,
                     *         "truncated": false
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["V1Task"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task cannot be cancelled, since it has ended. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpSubscribeToTaskByGet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A stream of these events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["V1StreamEvent"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpSubscribeToTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A stream of these events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["V1StreamEvent"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpGetTask: {
        parameters: {
            query?: {
                /** @description At most this many of the newest messages. 0 leaves `history` out; absent gives all, but only the newest 10 in the reply to tool results. */
                historyLength?: number;
            };
            header?: never;
            path: {
                /** @description The task's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "01a2d72a-5fdd-7001-9e07-ee667e47ab2f",
                     *       "contextId": "01a2d72a-5fdd-7000-a96e-ee8123fb161c",
                     *       "status": {
                     *         "state": "TASK_STATE_COMPLETED",
                     *         "timestamp": "2027-01-02T16:10:08.979Z"
                     *       },
                     *       "artifacts": [
                     *         {
                     *           "artifactId": "01a2d72a-62d2-7001-9604-b8efce90bae1",
                     *           "parts": [
                     *             {
                     *               "text": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real."
                     *             }
                     *           ]
                     *         }
                     *       ],
                     *       "history": [
                     *         {
                     *           "messageId": "m-1",
                     *           "contextId": "01a2d72a-5fdd-7000-a96e-ee8123fb161c",
                     *           "taskId": "01a2d72a-5fdd-7001-9e07-ee667e47ab2f",
                     *           "role": "ROLE_USER",
                     *           "parts": [
                     *             {
                     *               "text": "Write a haiku about routers."
                     *             }
                     *           ]
                     *         }
                     *       ],
                     *       "metadata": {
                     *         "routing_explanation": "Selected sim-plodder via provider \"simulated-free\" (latency: 757ms, cost: $0.00). Why: asked for by name.",
                     *         "requested_combo": null,
                     *         "dispatched_model": "simulated-free/sim-plodder",
                     *         "response_model": "sim-plodder",
                     *         "confirmed_combo": null,
                     *         "provider": "simulated-free",
                     *         "cost_envelope": {
                     *           "estimated": 0,
                     *           "actual": 0,
                     *           "actual_is_estimate": false,
                     *           "currency": "USD"
                     *         },
                     *         "resilience_trace": [
                     *           {
                     *             "event": "primary_selected",
                     *             "provider": "simulated-free",
                     *             "model": "sim-plodder",
                     *             "reason": "asked for by name",
                     *             "timestamp": "2027-01-02T16:10:08.222Z"
                     *           }
                     *         ],
                     *         "policy_verdict": {
                     *           "allowed": true,
                     *           "reason": "Within the caller's permissions and budget"
                     *         },
                     *         "usage": {
                     *           "prompt_tokens": 26,
                     *           "completion_tokens": 25,
                     *           "total_tokens": 51,
                     *           "cache_read_tokens": 0,
                     *           "cache_write_tokens": 0,
                     *           "reasoning_tokens": 0,
                     *           "estimated": false
                     *         },
                     *         "finish_reason": "stop",
                     *         "truncated": false
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["V1Task"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpListTasks: {
        parameters: {
            query?: {
                /** @description Only tasks of this conversation. */
                contextId?: string;
                /** @description Only tasks in this state. */
                status?: "TASK_STATE_UNSPECIFIED" | "TASK_STATE_SUBMITTED" | "TASK_STATE_WORKING" | "TASK_STATE_COMPLETED" | "TASK_STATE_FAILED" | "TASK_STATE_CANCELED" | "TASK_STATE_INPUT_REQUIRED" | "TASK_STATE_REJECTED" | "TASK_STATE_AUTH_REQUIRED";
                /** @description Only tasks whose status is from this time or later. */
                statusTimestampAfter?: string;
                /** @description The default is 50. */
                pageSize?: number;
                /** @description `nextPageToken` of the page before. */
                pageToken?: string;
                /** @description At most this many of the newest messages. 0 leaves `history` out; absent gives all, but only the newest 10 in the reply to tool results. */
                historyLength?: number;
                /** @description Whether tasks come with their artifacts. */
                includeArtifacts?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "tasks": [
                     *         {
                     *           "id": "01a2d72a-5fdd-7001-9e07-ee667e47ab2f",
                     *           "contextId": "01a2d72a-5fdd-7000-a96e-ee8123fb161c",
                     *           "status": {
                     *             "state": "TASK_STATE_COMPLETED",
                     *             "timestamp": "2027-01-02T16:10:08.979Z"
                     *           },
                     *           "history": [
                     *             {
                     *               "messageId": "m-1",
                     *               "contextId": "01a2d72a-5fdd-7000-a96e-ee8123fb161c",
                     *               "taskId": "01a2d72a-5fdd-7001-9e07-ee667e47ab2f",
                     *               "role": "ROLE_USER",
                     *               "parts": [
                     *                 {
                     *                   "text": "Write a haiku about routers."
                     *                 }
                     *               ]
                     *             }
                     *           ],
                     *           "metadata": {
                     *             "routing_explanation": "Selected sim-plodder via provider \"simulated-free\" (latency: 757ms, cost: $0.00). Why: asked for by name.",
                     *             "requested_combo": null,
                     *             "dispatched_model": "simulated-free/sim-plodder",
                     *             "response_model": "sim-plodder",
                     *             "confirmed_combo": null,
                     *             "provider": "simulated-free",
                     *             "cost_envelope": {
                     *               "estimated": 0,
                     *               "actual": 0,
                     *               "actual_is_estimate": false,
                     *               "currency": "USD"
                     *             },
                     *             "resilience_trace": [
                     *               {
                     *                 "event": "primary_selected",
                     *                 "provider": "simulated-free",
                     *                 "model": "sim-plodder",
                     *                 "reason": "asked for by name",
                     *                 "timestamp": "2027-01-02T16:10:08.222Z"
                     *               }
                     *             ],
                     *             "policy_verdict": {
                     *               "allowed": true,
                     *               "reason": "Within the caller's permissions and budget"
                     *             },
                     *             "usage": {
                     *               "prompt_tokens": 26,
                     *               "completion_tokens": 25,
                     *               "total_tokens": 51,
                     *               "cache_read_tokens": 0,
                     *               "cache_write_tokens": 0,
                     *               "reasoning_tokens": 0,
                     *               "estimated": false
                     *             },
                     *             "finish_reason": "stop",
                     *             "truncated": false
                     *           }
                     *         },
                     *         {
                     *           "id": "01a2d72a-5c93-7001-bf18-48802edbc415",
                     *           "contextId": "01a2d72a-5c93-7000-a5ce-3993b0455705",
                     *           "status": {
                     *             "state": "TASK_STATE_COMPLETED",
                     *             "timestamp": "2027-01-02T16:10:08.209Z"
                     *           },
                     *           "history": [
                     *             {
                     *               "messageId": "m-1",
                     *               "contextId": "01a2d72a-5c93-7000-a5ce-3993b0455705",
                     *               "taskId": "01a2d72a-5c93-7001-bf18-48802edbc415",
                     *               "role": "ROLE_USER",
                     *               "parts": [
                     *                 {
                     *                   "text": "Write a haiku about routers."
                     *                 }
                     *               ]
                     *             }
                     *           ],
                     *           "metadata": {
                     *             "routing_explanation": "Selected sim-plodder via provider \"simulated-free\" (latency: 830ms, cost: $0.00). Why: asked for by name.",
                     *             "requested_combo": null,
                     *             "dispatched_model": "simulated-free/sim-plodder",
                     *             "response_model": "sim-plodder",
                     *             "confirmed_combo": null,
                     *             "provider": "simulated-free",
                     *             "cost_envelope": {
                     *               "estimated": 0,
                     *               "actual": 0,
                     *               "actual_is_estimate": false,
                     *               "currency": "USD"
                     *             },
                     *             "resilience_trace": [
                     *               {
                     *                 "event": "primary_selected",
                     *                 "provider": "simulated-free",
                     *                 "model": "sim-plodder",
                     *                 "reason": "asked for by name",
                     *                 "timestamp": "2027-01-02T16:10:07.380Z"
                     *               }
                     *             ],
                     *             "policy_verdict": {
                     *               "allowed": true,
                     *               "reason": "Within the caller's permissions and budget"
                     *             },
                     *             "usage": {
                     *               "prompt_tokens": 26,
                     *               "completion_tokens": 25,
                     *               "total_tokens": 51,
                     *               "cache_read_tokens": 0,
                     *               "cache_write_tokens": 0,
                     *               "reasoning_tokens": 0,
                     *               "estimated": false
                     *             },
                     *             "finish_reason": "stop",
                     *             "truncated": false
                     *           }
                     *         }
                     *       ],
                     *       "nextPageToken": "",
                     *       "pageSize": 50,
                     *       "totalSize": 34
                     *     }
                     */
                    "application/json": components["schemas"]["V1TaskPage"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpListPushConfigs: {
        parameters: {
            query?: {
                /** @description Absent or 0 means all. */
                pageSize?: number;
                /** @description `nextPageToken` of the page before. */
                pageToken?: string;
            };
            header?: never;
            path: {
                /** @description The task's id. */
                taskId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "configs": [
                     *         {
                     *           "taskId": "01a2d72a-6603-7001-81e6-c2ec03846a4a",
                     *           "id": "my-hook",
                     *           "url": "https://hooks.example.invalid/a2a"
                     *         }
                     *       ],
                     *       "nextPageToken": ""
                     *     }
                     */
                    "application/json": components["schemas"]["V1PushConfigPage"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpCreatePushConfig: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                taskId: string;
            };
            cookie?: never;
        };
        /** @description May also be sent as `application/a2a+json`. */
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id": "my-hook",
                 *       "url": "https://hooks.example.invalid/a2a"
                 *     }
                 */
                "application/json": components["schemas"]["V1PushConfig"];
            };
        };
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "taskId": "01a2d72a-62f3-7001-966c-429d207595a7",
                     *       "id": "my-hook",
                     *       "url": "https://hooks.example.invalid/a2a"
                     *     }
                     */
                    "application/json": components["schemas"]["V1TaskPushConfig"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The request is over a limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The body is not labelled as JSON, or a part has a media type that cannot be used. */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpGetPushConfig: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                taskId: string;
                /** @description The config's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "taskId": "01a2d72a-690d-7001-bd78-ff0db5e0e37b",
                     *       "id": "my-hook",
                     *       "url": "https://hooks.example.invalid/a2a"
                     *     }
                     */
                    "application/json": components["schemas"]["V1TaskPushConfig"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpDeletePushConfig: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                taskId: string;
                /** @description The config's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    httpGetExtendedCard: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "name": "OmniRoute A2A",
                     *       "description": "Routes a prompt to the best language model for it, rides out provider failures, keeps to a budget, and reports what it did and what that cost. Its catalog has 314 providers, 11 with a free tier and 4 that need no key.",
                     *       "version": "0.2.0",
                     *       "documentationUrl": "http://127.0.0.1:20128/docs",
                     *       "defaultInputModes": [
                     *         "text/plain",
                     *         "application/json"
                     *       ],
                     *       "defaultOutputModes": [
                     *         "text/plain",
                     *         "text/markdown",
                     *         "application/json"
                     *       ],
                     *       "skills": [
                     *         {
                     *           "id": "smart-routing",
                     *           "name": "Smart Routing",
                     *           "description": "Answers a prompt through the best model for it, fails over when a provider does, keeps to a budget, and reports what it did and what that cost.",
                     *           "tags": [
                     *             "routing",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Write a Python function that merges two sorted lists"
                     *           ],
                     *           "inputModes": [
                     *             "text/plain",
                     *             "text/markdown",
                     *             "application/json",
                     *             "image/png",
                     *             "image/jpeg",
                     *             "image/gif",
                     *             "image/webp",
                     *             "application/pdf"
                     *           ]
                     *         },
                     *         {
                     *           "id": "quota-management",
                     *           "name": "Quota Management",
                     *           "description": "Reports how much quota each provider has left, ranks providers by it, finds free options, and says when to slow down or switch.",
                     *           "tags": [
                     *             "quota",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Which provider has the most quota left?",
                     *             "Check quota for anthropic",
                     *             "Suggest a free combo"
                     *           ]
                     *         }
                     *       ],
                     *       "supportedInterfaces": [
                     *         {
                     *           "url": "http://127.0.0.1:20128/a2a",
                     *           "protocolBinding": "JSONRPC",
                     *           "protocolVersion": "1.0"
                     *         },
                     *         {
                     *           "url": "http://127.0.0.1:20128/a2a",
                     *           "protocolBinding": "JSONRPC",
                     *           "protocolVersion": "0.3"
                     *         }
                     *       ],
                     *       "capabilities": {
                     *         "streaming": true,
                     *         "pushNotifications": true,
                     *         "extensions": [
                     *           {
                     *             "uri": "urn:omniroute-a2a:routing:v1",
                     *             "description": "A request's metadata may set skill, model, combo, budget (USD), role, system, reasoning_effort, include_reasoning, provider_options, allow_restart, and tools, tool_choice and the sampling settings as in OpenAI's Chat Completions. A tool call puts the task in input-required, with a data part {id, name, args} whose metadata has adk_type \"function_call\". Answer on that task with a data part {id, name, response} marked adk_type \"function_response\". The metadata of the task, and of its closing status, reports routing_explanation, response_model, cost_envelope, resilience_trace and policy_verdict. Always active.",
                     *             "required": false,
                     *             "params": {
                     *               "providers": {
                     *                 "total": 314,
                     *                 "freeTier": 11,
                     *                 "noAuth": 4
                     *               }
                     *             }
                     *           }
                     *         ],
                     *         "extendedAgentCard": true
                     *       },
                     *       "securitySchemes": {
                     *         "bearer": {
                     *           "httpAuthSecurityScheme": {
                     *             "scheme": "Bearer"
                     *           }
                     *         }
                     *       },
                     *       "securityRequirements": [
                     *         {
                     *           "schemes": {
                     *             "bearer": {
                     *               "list": []
                     *             }
                     *           }
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["V1AgentCard"];
                };
            };
            /** @description The request is not valid, or the task's state does not allow it. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller may not use the agent. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The task or webhook is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description The caller is over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
            /** @description A2A is switched off, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["V1HttpError"];
                };
            };
        };
    };
    getAgentCard: {
        parameters: {
            query?: never;
            header?: {
                /** @description The protocol version that the client speaks. */
                "A2A-Version"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The card. It may be cached for an hour. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "name": "OmniRoute A2A",
                     *       "description": "Routes a prompt to the best language model for it, rides out provider failures, keeps to a budget, and reports what it did and what that cost. Its catalog has 314 providers, 11 with a free tier and 4 that need no key.",
                     *       "version": "0.2.0",
                     *       "documentationUrl": "http://127.0.0.1:20128/docs",
                     *       "defaultInputModes": [
                     *         "text/plain",
                     *         "application/json"
                     *       ],
                     *       "defaultOutputModes": [
                     *         "text/plain",
                     *         "text/markdown",
                     *         "application/json"
                     *       ],
                     *       "skills": [
                     *         {
                     *           "id": "smart-routing",
                     *           "name": "Smart Routing",
                     *           "description": "Answers a prompt through the best model for it, fails over when a provider does, keeps to a budget, and reports what it did and what that cost.",
                     *           "tags": [
                     *             "routing",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Write a Python function that merges two sorted lists"
                     *           ],
                     *           "inputModes": [
                     *             "text/plain",
                     *             "text/markdown",
                     *             "application/json",
                     *             "image/png",
                     *             "image/jpeg",
                     *             "image/gif",
                     *             "image/webp",
                     *             "application/pdf"
                     *           ]
                     *         },
                     *         {
                     *           "id": "quota-management",
                     *           "name": "Quota Management",
                     *           "description": "Reports how much quota each provider has left, ranks providers by it, finds free options, and says when to slow down or switch.",
                     *           "tags": [
                     *             "quota",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Which provider has the most quota left?",
                     *             "Check quota for anthropic",
                     *             "Suggest a free combo"
                     *           ]
                     *         }
                     *       ],
                     *       "supportedInterfaces": [
                     *         {
                     *           "url": "http://127.0.0.1:20128/a2a",
                     *           "protocolBinding": "JSONRPC",
                     *           "protocolVersion": "1.0"
                     *         },
                     *         {
                     *           "url": "http://127.0.0.1:20128/a2a",
                     *           "protocolBinding": "JSONRPC",
                     *           "protocolVersion": "0.3"
                     *         }
                     *       ],
                     *       "capabilities": {
                     *         "streaming": true,
                     *         "pushNotifications": true,
                     *         "extensions": [
                     *           {
                     *             "uri": "urn:omniroute-a2a:routing:v1",
                     *             "description": "A request's metadata may set skill, model, combo, budget (USD), role, system, reasoning_effort, include_reasoning, provider_options, allow_restart, and tools, tool_choice and the sampling settings as in OpenAI's Chat Completions. A tool call puts the task in input-required, with a data part {id, name, args} whose metadata has adk_type \"function_call\". Answer on that task with a data part {id, name, response} marked adk_type \"function_response\". The metadata of the task, and of its closing status, reports routing_explanation, response_model, cost_envelope, resilience_trace and policy_verdict. Always active.",
                     *             "required": false,
                     *             "params": {
                     *               "providers": {
                     *                 "total": 314,
                     *                 "freeTier": 11,
                     *                 "noAuth": 4
                     *               }
                     *             }
                     *           }
                     *         ],
                     *         "extendedAgentCard": true
                     *       },
                     *       "securitySchemes": {
                     *         "bearer": {
                     *           "httpAuthSecurityScheme": {
                     *             "scheme": "Bearer"
                     *           }
                     *         }
                     *       },
                     *       "securityRequirements": [
                     *         {
                     *           "schemes": {
                     *             "bearer": {
                     *               "list": []
                     *             }
                     *           }
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["AgentCard"] | components["schemas"]["V1AgentCard"];
                };
            };
            /** @description The card still has the `ETag` in `If-None-Match`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getOmnirouteAgentCard: {
        parameters: {
            query?: never;
            header?: {
                /** @description The protocol version that the client speaks. */
                "A2A-Version"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The card. It may be cached for an hour. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "name": "OmniRoute A2A",
                     *       "description": "Routes a prompt to the best language model for it, rides out provider failures, keeps to a budget, and reports what it did and what that cost. Its catalog has 314 providers, 11 with a free tier and 4 that need no key.",
                     *       "version": "0.2.0",
                     *       "documentationUrl": "http://127.0.0.1:20128/docs",
                     *       "defaultInputModes": [
                     *         "text/plain",
                     *         "application/json"
                     *       ],
                     *       "defaultOutputModes": [
                     *         "text/plain",
                     *         "text/markdown",
                     *         "application/json"
                     *       ],
                     *       "skills": [
                     *         {
                     *           "id": "smart-routing",
                     *           "name": "Smart Routing",
                     *           "description": "Answers a prompt through the best model for it, fails over when a provider does, keeps to a budget, and reports what it did and what that cost.",
                     *           "tags": [
                     *             "routing",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Write a Python function that merges two sorted lists"
                     *           ],
                     *           "inputModes": [
                     *             "text/plain",
                     *             "text/markdown",
                     *             "application/json",
                     *             "image/png",
                     *             "image/jpeg",
                     *             "image/gif",
                     *             "image/webp",
                     *             "application/pdf"
                     *           ]
                     *         },
                     *         {
                     *           "id": "quota-management",
                     *           "name": "Quota Management",
                     *           "description": "Reports how much quota each provider has left, ranks providers by it, finds free options, and says when to slow down or switch.",
                     *           "tags": [
                     *             "quota",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Which provider has the most quota left?",
                     *             "Check quota for anthropic",
                     *             "Suggest a free combo"
                     *           ]
                     *         }
                     *       ],
                     *       "supportedInterfaces": [
                     *         {
                     *           "url": "http://127.0.0.1:20128/a2a",
                     *           "protocolBinding": "JSONRPC",
                     *           "protocolVersion": "1.0"
                     *         },
                     *         {
                     *           "url": "http://127.0.0.1:20128/a2a",
                     *           "protocolBinding": "JSONRPC",
                     *           "protocolVersion": "0.3"
                     *         }
                     *       ],
                     *       "capabilities": {
                     *         "streaming": true,
                     *         "pushNotifications": true,
                     *         "extensions": [
                     *           {
                     *             "uri": "urn:omniroute-a2a:routing:v1",
                     *             "description": "A request's metadata may set skill, model, combo, budget (USD), role, system, reasoning_effort, include_reasoning, provider_options, allow_restart, and tools, tool_choice and the sampling settings as in OpenAI's Chat Completions. A tool call puts the task in input-required, with a data part {id, name, args} whose metadata has adk_type \"function_call\". Answer on that task with a data part {id, name, response} marked adk_type \"function_response\". The metadata of the task, and of its closing status, reports routing_explanation, response_model, cost_envelope, resilience_trace and policy_verdict. Always active.",
                     *             "required": false,
                     *             "params": {
                     *               "providers": {
                     *                 "total": 314,
                     *                 "freeTier": 11,
                     *                 "noAuth": 4
                     *               }
                     *             }
                     *           }
                     *         ],
                     *         "extendedAgentCard": true
                     *       },
                     *       "securitySchemes": {
                     *         "bearer": {
                     *           "httpAuthSecurityScheme": {
                     *             "scheme": "Bearer"
                     *           }
                     *         }
                     *       },
                     *       "securityRequirements": [
                     *         {
                     *           "schemes": {
                     *             "bearer": {
                     *               "list": []
                     *             }
                     *           }
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["AgentCard"] | components["schemas"]["V1AgentCard"];
                };
            };
            /** @description The card still has the `ETag` in `If-None-Match`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getStatus: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The status. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "status": "ok",
                     *       "online": true,
                     *       "enabled": true,
                     *       "tasks": {
                     *         "counts": {
                     *           "submitted": 0,
                     *           "working": 0,
                     *           "completed": 32,
                     *           "failed": 1,
                     *           "cancelled": 4
                     *         },
                     *         "total": 37,
                     *         "activeStreams": 0,
                     *         "lastTaskAt": "2027-01-02T16:10:11.334Z"
                     *       },
                     *       "agent": {
                     *         "name": "OmniRoute A2A",
                     *         "description": "Routes a prompt to the best language model for it, rides out provider failures, keeps to a budget, and reports what it did and what that cost. Its catalog has 314 providers, 11 with a free tier and 4 that need no key.",
                     *         "version": "0.2.0",
                     *         "url": "http://127.0.0.1:20128/a2a"
                     *       },
                     *       "capabilities": {
                     *         "streaming": true,
                     *         "pushNotifications": true,
                     *         "extensions": [
                     *           {
                     *             "uri": "urn:omniroute-a2a:routing:v1",
                     *             "description": "A request's metadata may set skill, model, combo, budget (USD), role, system, reasoning_effort, include_reasoning, provider_options, allow_restart, and tools, tool_choice and the sampling settings as in OpenAI's Chat Completions. A tool call puts the task in input-required, with a data part {id, name, args} whose metadata has adk_type \"function_call\". Answer on that task with a data part {id, name, response} marked adk_type \"function_response\". The metadata of the task, and of its closing status, reports routing_explanation, response_model, cost_envelope, resilience_trace and policy_verdict. Always active.",
                     *             "required": false,
                     *             "params": {
                     *               "providers": {
                     *                 "total": 314,
                     *                 "freeTier": 11,
                     *                 "noAuth": 4
                     *               }
                     *             }
                     *           }
                     *         ],
                     *         "stateTransitionHistory": false
                     *       },
                     *       "skills": [
                     *         {
                     *           "id": "smart-routing",
                     *           "name": "Smart Routing",
                     *           "description": "Answers a prompt through the best model for it, fails over when a provider does, keeps to a budget, and reports what it did and what that cost.",
                     *           "tags": [
                     *             "routing",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Write a Python function that merges two sorted lists"
                     *           ],
                     *           "inputModes": [
                     *             "text/plain",
                     *             "text/markdown",
                     *             "application/json",
                     *             "image/png",
                     *             "image/jpeg",
                     *             "image/gif",
                     *             "image/webp",
                     *             "application/pdf"
                     *           ]
                     *         },
                     *         {
                     *           "id": "quota-management",
                     *           "name": "Quota Management",
                     *           "description": "Reports how much quota each provider has left, ranks providers by it, finds free options, and says when to slow down or switch.",
                     *           "tags": [
                     *             "quota",
                     *             "providers"
                     *           ],
                     *           "examples": [
                     *             "Which provider has the most quota left?",
                     *             "Check quota for anthropic",
                     *             "Suggest a free combo"
                     *           ]
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["AgentStatus"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    createChatCompletion: {
        parameters: {
            query?: never;
            header?: {
                /** @description The most that this request may cost, in US dollars. */
                "x-omniroute-budget"?: string;
                /** @description Names the conversation, which then stays on one target and its cache. */
                "x-session-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The request. */
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "model": "auto",
                 *       "messages": [
                 *         {
                 *           "role": "user",
                 *           "content": "Explain a circuit breaker in one sentence."
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["ChatCompletionRequest"];
            };
        };
        responses: {
            /** @description The answer; with `stream`, these events. A stream that fails ends in an error. */
            200: {
                headers: {
                    /** @description The provider that answered. */
                    "x-omniroute-provider"?: string;
                    /** @description Its model. */
                    "x-omniroute-model"?: string;
                    /** @description US dollars, if known. A stream has this in its usage. */
                    "x-omniroute-response-cost"?: string;
                    /** @description How many calls failed first. */
                    "x-omniroute-fallback-attempts"?: string;
                    /** @description The request's `taskId` in the ledger and the decision log. */
                    "x-request-id"?: string;
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "chatcmpl-01a2d72a-6c30-7000-bbf1-e1c9a39ae1c5",
                     *       "object": "chat.completion",
                     *       "created": 1798906211,
                     *       "model": "sim-plodder",
                     *       "choices": [
                     *         {
                     *           "index": 0,
                     *           "message": {
                     *             "role": "assistant",
                     *             "content": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real.",
                     *             "refusal": null
                     *           },
                     *           "finish_reason": "stop"
                     *         }
                     *       ],
                     *       "usage": {
                     *         "prompt_tokens": 29,
                     *         "completion_tokens": 25,
                     *         "total_tokens": 54,
                     *         "prompt_tokens_details": {
                     *           "cached_tokens": 0,
                     *           "cache_write_tokens": 0
                     *         },
                     *         "completion_tokens_details": {
                     *           "reasoning_tokens": 0
                     *         },
                     *         "cost": 0
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["ChatCompletion"];
                    "text/event-stream": components["schemas"]["ChatCompletionChunk"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The request's budget, or the key's, cannot pay for any target. */
            402: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The request is over a limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The providers failed, or gave no answer that fits the schema. */
            502: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
        };
    };
    createResponse: {
        parameters: {
            query?: never;
            header?: {
                /** @description The most that this request may cost, in US dollars. */
                "x-omniroute-budget"?: string;
                /** @description Names the conversation, which then stays on one target and its cache. */
                "x-session-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The request. */
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "model": "auto",
                 *       "input": "Explain a circuit breaker in one sentence."
                 *     }
                 */
                "application/json": components["schemas"]["ResponsesRequest"];
            };
        };
        responses: {
            /** @description The answer; with `stream`, these events. A stream that fails ends in an error. */
            200: {
                headers: {
                    /** @description The provider that answered. */
                    "x-omniroute-provider"?: string;
                    /** @description Its model. */
                    "x-omniroute-model"?: string;
                    /** @description US dollars, if known. A stream has this in its usage. */
                    "x-omniroute-response-cost"?: string;
                    /** @description How many calls failed first. */
                    "x-omniroute-fallback-attempts"?: string;
                    /** @description The request's `taskId` in the ledger and the decision log. */
                    "x-request-id"?: string;
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "resp_01a2d72a6f397000b4d2a3b93644d660",
                     *       "store": true,
                     *       "previous_response_id": null,
                     *       "object": "response",
                     *       "created_at": 1798906212,
                     *       "status": "completed",
                     *       "model": "sim-plodder",
                     *       "output": [
                     *         {
                     *           "type": "message",
                     *           "id": "msg_01a2d72a6f397000b4d2a3b93644d6600",
                     *           "status": "completed",
                     *           "role": "assistant",
                     *           "content": [
                     *             {
                     *               "type": "output_text",
                     *               "text": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real.",
                     *               "annotations": []
                     *             }
                     *           ]
                     *         }
                     *       ],
                     *       "error": null,
                     *       "incomplete_details": null,
                     *       "usage": {
                     *         "input_tokens": 29,
                     *         "input_tokens_details": {
                     *           "cached_tokens": 0,
                     *           "cache_write_tokens": 0
                     *         },
                     *         "output_tokens": 25,
                     *         "output_tokens_details": {
                     *           "reasoning_tokens": 0
                     *         },
                     *         "total_tokens": 54,
                     *         "cost": 0
                     *       },
                     *       "instructions": null,
                     *       "tools": [],
                     *       "tool_choice": "auto",
                     *       "parallel_tool_calls": true,
                     *       "max_output_tokens": null,
                     *       "temperature": null,
                     *       "top_p": null,
                     *       "reasoning": null,
                     *       "text": {
                     *         "format": {
                     *           "type": "text"
                     *         }
                     *       },
                     *       "metadata": {}
                     *     }
                     */
                    "application/json": components["schemas"]["ResponseObject"];
                    "text/event-stream": components["schemas"]["ResponsesEvent"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The request's budget, or the key's, cannot pay for any target. */
            402: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The request is over a limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The providers failed, or gave no answer that fits the schema. */
            502: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
        };
    };
    getResponse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The response's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The response. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "resp_01a2d72a727d70009c5f74387e36f78b",
                     *       "store": true,
                     *       "previous_response_id": null,
                     *       "object": "response",
                     *       "created_at": 1798906212,
                     *       "status": "completed",
                     *       "model": "sim-plodder",
                     *       "output": [
                     *         {
                     *           "type": "message",
                     *           "id": "msg_01a2d72a727d70009c5f74387e36f78b0",
                     *           "status": "completed",
                     *           "role": "assistant",
                     *           "content": [
                     *             {
                     *               "type": "output_text",
                     *               "text": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real.",
                     *               "annotations": []
                     *             }
                     *           ]
                     *         }
                     *       ],
                     *       "error": null,
                     *       "incomplete_details": null,
                     *       "usage": {
                     *         "input_tokens": 20,
                     *         "input_tokens_details": {
                     *           "cached_tokens": 0,
                     *           "cache_write_tokens": 0
                     *         },
                     *         "output_tokens": 25,
                     *         "output_tokens_details": {
                     *           "reasoning_tokens": 0
                     *         },
                     *         "total_tokens": 45,
                     *         "cost": 0
                     *       },
                     *       "instructions": null,
                     *       "tools": [],
                     *       "tool_choice": "auto",
                     *       "parallel_tool_calls": true,
                     *       "max_output_tokens": null,
                     *       "temperature": null,
                     *       "top_p": null,
                     *       "reasoning": null,
                     *       "text": {
                     *         "format": {
                     *           "type": "text"
                     *         }
                     *       },
                     *       "metadata": {}
                     *     }
                     */
                    "application/json": components["schemas"]["ResponseObject"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
        };
    };
    deleteResponse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The response's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "resp_01a2d72a7584700094e6c0d4904da88d",
                     *       "object": "response",
                     *       "deleted": true
                     *     }
                     */
                    "application/json": components["schemas"]["DeletedResponse"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"];
                };
            };
        };
    };
    createMessage: {
        parameters: {
            query?: never;
            header?: {
                /** @description The most that this request may cost, in US dollars. */
                "x-omniroute-budget"?: string;
                /** @description Names the conversation, which then stays on one target and its cache. */
                "x-session-id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The request. */
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "model": "auto",
                 *       "max_tokens": 1024,
                 *       "messages": [
                 *         {
                 *           "role": "user",
                 *           "content": "Explain a circuit breaker in one sentence."
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["AnthropicMessagesRequest"];
            };
        };
        responses: {
            /** @description The answer; with `stream`, these events. A stream that fails ends in an error. */
            200: {
                headers: {
                    /** @description The provider that answered. */
                    "x-omniroute-provider"?: string;
                    /** @description Its model. */
                    "x-omniroute-model"?: string;
                    /** @description US dollars, if known. A stream has this in its usage. */
                    "x-omniroute-response-cost"?: string;
                    /** @description How many calls failed first. */
                    "x-omniroute-fallback-attempts"?: string;
                    /** @description The request's `taskId` in the ledger and the decision log. */
                    "x-request-id"?: string;
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "msg_01a2d72a-7888-7000-9f81-6c887b4f153b",
                     *       "type": "message",
                     *       "role": "assistant",
                     *       "model": "sim-plodder",
                     *       "content": [
                     *         {
                     *           "type": "text",
                     *           "text": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real."
                     *         }
                     *       ],
                     *       "stop_reason": "end_turn",
                     *       "stop_sequence": null,
                     *       "usage": {
                     *         "input_tokens": 35,
                     *         "cache_read_input_tokens": 0,
                     *         "cache_creation_input_tokens": 0,
                     *         "output_tokens": 25,
                     *         "cost": 0
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["AnthropicMessage"];
                    "text/event-stream": components["schemas"]["AnthropicMessagesEvent"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The request's budget, or the key's, cannot pay for any target. */
            402: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The request is over a limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The providers failed, or gave no answer that fits the schema. */
            502: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
        };
    };
    countMessageTokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The request. */
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "model": "auto",
                 *       "messages": [
                 *         {
                 *           "role": "user",
                 *           "content": "Explain a circuit breaker in one sentence."
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["AnthropicMessagesRequest"];
            };
        };
        responses: {
            /** @description The estimate. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "input_tokens": 15
                     *     }
                     */
                    "application/json": components["schemas"]["AnthropicTokenCount"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The request is over a limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnthropicError"];
                };
            };
        };
    };
    listCompatibleModels: {
        parameters: {
            query?: {
                /** @description The default is all of them. */
                limit?: number;
                /** @description The `last_id` of the page before. */
                after_id?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The models. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "object": "list",
                     *       "data": [
                     *         {
                     *           "id": "auto",
                     *           "object": "model",
                     *           "type": "model",
                     *           "display_name": "auto",
                     *           "owned_by": "auto",
                     *           "created": 0,
                     *           "created_at": "1970-01-01T00:00:00Z",
                     *           "context_length": 1000000,
                     *           "max_input_tokens": 1000000,
                     *           "max_tokens": 1024,
                     *           "price": null,
                     *           "pricing": null
                     *         },
                     *         {
                     *           "id": "auto/coding",
                     *           "object": "model",
                     *           "type": "model",
                     *           "display_name": "auto/coding",
                     *           "owned_by": "auto",
                     *           "created": 0,
                     *           "created_at": "1970-01-01T00:00:00Z",
                     *           "context_length": 1000000,
                     *           "max_input_tokens": 1000000,
                     *           "max_tokens": 1024,
                     *           "price": null,
                     *           "pricing": null
                     *         }
                     *       ],
                     *       "has_more": false,
                     *       "first_id": "auto",
                     *       "last_id": "simulated-free/sim-plodder"
                     *     }
                     */
                    "application/json": components["schemas"]["CompatibleModelList"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
        };
    };
    getCompatibleModel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The model's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The model. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "auto",
                     *       "object": "model",
                     *       "type": "model",
                     *       "display_name": "auto",
                     *       "owned_by": "auto",
                     *       "created": 0,
                     *       "created_at": "1970-01-01T00:00:00Z",
                     *       "context_length": 1000000,
                     *       "max_input_tokens": 1000000,
                     *       "max_tokens": 1024,
                     *       "price": null,
                     *       "pricing": null
                     *     }
                     */
                    "application/json": components["schemas"]["ListedModel"];
                };
            };
            /** @description The request is not valid, no target can take it, or its prompt fits no context window. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key may not use this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The model, or what was stored, is unknown to this key. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The key, or every target, is over a rate limit. `Retry-After` says how long to wait. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
            /** @description The agent is switched off, no target is ready, or the store is away. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpenAiError"] | components["schemas"]["AnthropicError"];
                };
            };
        };
    };
    listTasks: {
        parameters: {
            query?: {
                /** @description Only tasks in this state. */
                state?: "submitted" | "working" | "completed" | "failed" | "cancelled";
                /** @description Only tasks of this skill. */
                skill?: string;
                /** @description Kept between 1 and 200. */
                limit?: number | null;
                /** @description How many tasks to skip. */
                offset?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of the tasks that the caller may see. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "tasks": [
                     *         {
                     *           "id": "01a2d72a-690d-7001-bd78-ff0db5e0e37b",
                     *           "skill": "smart-routing",
                     *           "state": "completed",
                     *           "input": {
                     *             "skill": "smart-routing",
                     *             "messages": [
                     *               {
                     *                 "role": "user",
                     *                 "content": "Write a haiku about routers."
                     *               }
                     *             ],
                     *             "metadata": {
                     *               "model": "simulated-free/sim-plodder"
                     *             }
                     *           },
                     *           "artifacts": [
                     *             {
                     *               "type": "text",
                     *               "content": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real."
                     *             }
                     *           ],
                     *           "events": [
                     *             {
                     *               "timestamp": "2027-01-02T16:10:10.573Z",
                     *               "state": "submitted"
                     *             },
                     *             {
                     *               "timestamp": "2027-01-02T16:10:10.573Z",
                     *               "state": "working"
                     *             },
                     *             {
                     *               "timestamp": "2027-01-02T16:10:11.334Z",
                     *               "state": "completed"
                     *             }
                     *           ],
                     *           "metadata": {
                     *             "model": "simulated-free/sim-plodder",
                     *             "routing_explanation": "Selected sim-plodder via provider \"simulated-free\" (latency: 761ms, cost: $0.00). Why: asked for by name.",
                     *             "requested_combo": null,
                     *             "dispatched_model": "simulated-free/sim-plodder",
                     *             "response_model": "sim-plodder",
                     *             "confirmed_combo": null,
                     *             "provider": "simulated-free",
                     *             "cost_envelope": {
                     *               "estimated": 0,
                     *               "actual": 0,
                     *               "actual_is_estimate": false,
                     *               "currency": "USD"
                     *             },
                     *             "resilience_trace": [
                     *               {
                     *                 "event": "primary_selected",
                     *                 "provider": "simulated-free",
                     *                 "model": "sim-plodder",
                     *                 "reason": "asked for by name",
                     *                 "timestamp": "2027-01-02T16:10:10.574Z"
                     *               }
                     *             ],
                     *             "policy_verdict": {
                     *               "allowed": true,
                     *               "reason": "Within the caller's permissions and budget"
                     *             },
                     *             "usage": {
                     *               "prompt_tokens": 26,
                     *               "completion_tokens": 25,
                     *               "total_tokens": 51,
                     *               "cache_read_tokens": 0,
                     *               "cache_write_tokens": 0,
                     *               "reasoning_tokens": 0,
                     *               "estimated": false
                     *             },
                     *             "finish_reason": "stop",
                     *             "truncated": false
                     *           },
                     *           "createdAt": "2027-01-02T16:10:10.573Z",
                     *           "updatedAt": "2027-01-02T16:10:11.334Z",
                     *           "expiresAt": "2027-01-02T16:20:11.334Z"
                     *         },
                     *         {
                     *           "id": "01a2d72a-6603-7001-81e6-c2ec03846a4a",
                     *           "skill": "smart-routing",
                     *           "state": "completed",
                     *           "input": {
                     *             "skill": "smart-routing",
                     *             "messages": [
                     *               {
                     *                 "role": "user",
                     *                 "content": "Write a haiku about routers."
                     *               }
                     *             ],
                     *             "metadata": {
                     *               "model": "simulated-free/sim-plodder"
                     *             }
                     *           },
                     *           "artifacts": [
                     *             {
                     *               "type": "text",
                     *               "content": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real."
                     *             }
                     *           ],
                     *           "events": [
                     *             {
                     *               "timestamp": "2027-01-02T16:10:09.795Z",
                     *               "state": "submitted"
                     *             },
                     *             {
                     *               "timestamp": "2027-01-02T16:10:09.795Z",
                     *               "state": "working"
                     *             },
                     *             {
                     *               "timestamp": "2027-01-02T16:10:10.557Z",
                     *               "state": "completed"
                     *             }
                     *           ],
                     *           "metadata": {
                     *             "model": "simulated-free/sim-plodder",
                     *             "routing_explanation": "Selected sim-plodder via provider \"simulated-free\" (latency: 761ms, cost: $0.00). Why: asked for by name.",
                     *             "requested_combo": null,
                     *             "dispatched_model": "simulated-free/sim-plodder",
                     *             "response_model": "sim-plodder",
                     *             "confirmed_combo": null,
                     *             "provider": "simulated-free",
                     *             "cost_envelope": {
                     *               "estimated": 0,
                     *               "actual": 0,
                     *               "actual_is_estimate": false,
                     *               "currency": "USD"
                     *             },
                     *             "resilience_trace": [
                     *               {
                     *                 "event": "primary_selected",
                     *                 "provider": "simulated-free",
                     *                 "model": "sim-plodder",
                     *                 "reason": "asked for by name",
                     *                 "timestamp": "2027-01-02T16:10:09.796Z"
                     *               }
                     *             ],
                     *             "policy_verdict": {
                     *               "allowed": true,
                     *               "reason": "Within the caller's permissions and budget"
                     *             },
                     *             "usage": {
                     *               "prompt_tokens": 26,
                     *               "completion_tokens": 25,
                     *               "total_tokens": 51,
                     *               "cache_read_tokens": 0,
                     *               "cache_write_tokens": 0,
                     *               "reasoning_tokens": 0,
                     *               "estimated": false
                     *             },
                     *             "finish_reason": "stop",
                     *             "truncated": false
                     *           },
                     *           "createdAt": "2027-01-02T16:10:09.795Z",
                     *           "updatedAt": "2027-01-02T16:10:10.557Z",
                     *           "expiresAt": "2027-01-02T16:20:10.557Z"
                     *         }
                     *       ],
                     *       "total": 37,
                     *       "limit": 20,
                     *       "offset": 0
                     *     }
                     */
                    "application/json": components["schemas"]["TaskPage"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    delegateTask: {
        parameters: {
            query?: never;
            header?: {
                /** @description On a send: the same key and body from one credential give the same task. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The job. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["DelegationRequest"];
            };
        };
        responses: {
            /** @description The hub took the job. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "conductor_task_id": "job-1",
                     *       "task_id": "01a2d72a-7bed-7001-87dd-5dffc06e8656",
                     *       "state": "submitted"
                     *     }
                     */
                    "application/json": components["schemas"]["Delegated"];
                };
            };
            /** @description The body is faulty, or the skill is not the fleet's. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The hub refused this server's token. */
            502: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description A2A is off, or the hub is unset, unreachable or makes no sense. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The hub refused the job with this status. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The task. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "task": {
                     *         "id": "01a2d72a-7bf0-7001-815b-94de205bc703",
                     *         "skill": "smart-routing",
                     *         "state": "completed",
                     *         "input": {
                     *           "skill": "smart-routing",
                     *           "messages": [
                     *             {
                     *               "role": "user",
                     *               "content": "Write a haiku about routers."
                     *             }
                     *           ],
                     *           "metadata": {
                     *             "model": "simulated-free/sim-plodder"
                     *           }
                     *         },
                     *         "artifacts": [
                     *           {
                     *             "type": "text",
                     *             "content": "This is a simulated answer from Simulated Free. No language model was called, but the routing, the failover and the bookkeeping around it are real."
                     *           }
                     *         ],
                     *         "events": [
                     *           {
                     *             "timestamp": "2027-01-02T16:10:15.408Z",
                     *             "state": "submitted"
                     *           },
                     *           {
                     *             "timestamp": "2027-01-02T16:10:15.408Z",
                     *             "state": "working"
                     *           },
                     *           {
                     *             "timestamp": "2027-01-02T16:10:16.172Z",
                     *             "state": "completed"
                     *           }
                     *         ],
                     *         "metadata": {
                     *           "model": "simulated-free/sim-plodder",
                     *           "routing_explanation": "Selected sim-plodder via provider \"simulated-free\" (latency: 764ms, cost: $0.00). Why: asked for by name.",
                     *           "requested_combo": null,
                     *           "dispatched_model": "simulated-free/sim-plodder",
                     *           "response_model": "sim-plodder",
                     *           "confirmed_combo": null,
                     *           "provider": "simulated-free",
                     *           "cost_envelope": {
                     *             "estimated": 0,
                     *             "actual": 0,
                     *             "actual_is_estimate": false,
                     *             "currency": "USD"
                     *           },
                     *           "resilience_trace": [
                     *             {
                     *               "event": "primary_selected",
                     *               "provider": "simulated-free",
                     *               "model": "sim-plodder",
                     *               "reason": "asked for by name",
                     *               "timestamp": "2027-01-02T16:10:15.413Z"
                     *             }
                     *           ],
                     *           "policy_verdict": {
                     *             "allowed": true,
                     *             "reason": "Within the caller's permissions and budget"
                     *           },
                     *           "usage": {
                     *             "prompt_tokens": 26,
                     *             "completion_tokens": 25,
                     *             "total_tokens": 51,
                     *             "cache_read_tokens": 0,
                     *             "cache_write_tokens": 0,
                     *             "reasoning_tokens": 0,
                     *             "estimated": false
                     *           },
                     *           "finish_reason": "stop",
                     *           "truncated": false
                     *         },
                     *         "createdAt": "2027-01-02T16:10:15.408Z",
                     *         "updatedAt": "2027-01-02T16:10:16.172Z",
                     *         "expiresAt": "2027-01-02T16:20:16.172Z"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["OmniTaskResult"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The task is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    cancelTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The task's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The task is cancelled. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "task": {
                     *         "id": "01a2d72a-7f00-7000-964c-76067300b3b5",
                     *         "state": "cancelled"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["OmniCancelResult"];
                };
            };
            /** @description The task had already finished. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The task is unknown, has expired or is someone else's. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listProviders: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The providers. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "providers": [
                     *         {
                     *           "id": "simulated-flaky",
                     *           "name": "Simulated Flaky",
                     *           "protocol": "openai",
                     *           "capabilities": [
                     *             "chat",
                     *             "vision",
                     *             "pdf",
                     *             "local"
                     *           ],
                     *           "freeTier": false,
                     *           "noAuth": true,
                     *           "oauth": null,
                     *           "modelCount": 1,
                     *           "connections": [
                     *             "simulated-flaky"
                     *           ],
                     *           "health": "failing",
                     *           "available": true,
                     *           "retryAfterMs": 0,
                     *           "breaker": {
                     *             "state": "closed",
                     *             "failures": 1,
                     *             "openUntil": null,
                     *             "retryAfterMs": 0
                     *           },
                     *           "holds": [],
                     *           "lastFailure": "2027-01-02T16:09:50.208Z",
                     *           "lastFailureReason": "broken (HTTP 503): Simulated overload",
                     *           "calls": 3,
                     *           "failures": 1,
                     *           "inFlight": 0,
                     *           "latencyMs": 37,
                     *           "source": "file",
                     *           "readOnly": true
                     *         },
                     *         {
                     *           "id": "simulated-premium",
                     *           "name": "Simulated Premium",
                     *           "protocol": "anthropic",
                     *           "capabilities": [
                     *             "chat",
                     *             "vision",
                     *             "pdf",
                     *             "local"
                     *           ],
                     *           "freeTier": false,
                     *           "noAuth": true,
                     *           "oauth": null,
                     *           "modelCount": 1,
                     *           "connections": [
                     *             "simulated-premium"
                     *           ],
                     *           "health": "healthy",
                     *           "available": true,
                     *           "retryAfterMs": 0,
                     *           "breaker": {
                     *             "state": "closed",
                     *             "failures": 0,
                     *             "openUntil": null,
                     *             "retryAfterMs": 0
                     *           },
                     *           "holds": [],
                     *           "lastFailure": null,
                     *           "lastFailureReason": null,
                     *           "calls": 2,
                     *           "failures": 0,
                     *           "inFlight": 0,
                     *           "latencyMs": 135,
                     *           "source": "file",
                     *           "readOnly": true
                     *         }
                     *       ],
                     *       "faults": []
                     *     }
                     */
                    "application/json": {
                        /** @description Those in use. */
                        providers: components["schemas"]["ListedProvider"][];
                        /** @description Stored entries that are out of use, wholly or in part, as after the encryption key is lost. */
                        faults: components["schemas"]["EntryFault"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getProvider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The provider's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The provider. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "provider": {
                     *         "id": "my-server",
                     *         "name": "my-server",
                     *         "protocol": "openai",
                     *         "capabilities": [
                     *           "chat",
                     *           "vision",
                     *           "pdf",
                     *           "local"
                     *         ],
                     *         "freeTier": false,
                     *         "noAuth": false,
                     *         "oauth": null,
                     *         "modelCount": 1,
                     *         "connections": [
                     *           "my-server:358cdc36"
                     *         ],
                     *         "health": "unknown",
                     *         "available": true,
                     *         "retryAfterMs": 0,
                     *         "breaker": {
                     *           "state": "closed",
                     *           "failures": 0,
                     *           "openUntil": null,
                     *           "retryAfterMs": 0
                     *         },
                     *         "holds": [],
                     *         "lastFailure": null,
                     *         "lastFailureReason": null,
                     *         "calls": 0,
                     *         "failures": 0,
                     *         "inFlight": 0,
                     *         "latencyMs": null,
                     *         "source": "api",
                     *         "readOnly": false
                     *       },
                     *       "entry": {
                     *         "baseUrl": "http://127.0.0.1:8080/v1",
                     *         "apiKeys": [
                     *           "[secret:3f17a9c6]"
                     *         ],
                     *         "models": {
                     *           "tiny": {
                     *             "price": {
                     *               "input": 0.1,
                     *               "output": 0.4
                     *             }
                     *           }
                     *         }
                     *       },
                     *       "problem": null
                     *     }
                     */
                    "application/json": components["schemas"]["ProviderDetails"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description There is no such provider. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    putProvider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The provider's id. */
                id: string;
            };
            cookie?: never;
        };
        /** @description The whole entry. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProviderEntry"];
            };
        };
        responses: {
            /** @description The provider, now in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "provider": {
                     *         "id": "my-server",
                     *         "name": "my-server",
                     *         "protocol": "openai",
                     *         "capabilities": [
                     *           "chat",
                     *           "vision",
                     *           "pdf",
                     *           "local"
                     *         ],
                     *         "freeTier": false,
                     *         "noAuth": false,
                     *         "oauth": null,
                     *         "modelCount": 1,
                     *         "connections": [
                     *           "my-server:358cdc36"
                     *         ],
                     *         "health": "unknown",
                     *         "available": true,
                     *         "retryAfterMs": 0,
                     *         "breaker": {
                     *           "state": "closed",
                     *           "failures": 0,
                     *           "openUntil": null,
                     *           "retryAfterMs": 0
                     *         },
                     *         "holds": [],
                     *         "lastFailure": null,
                     *         "lastFailureReason": null,
                     *         "calls": 0,
                     *         "failures": 0,
                     *         "inFlight": 0,
                     *         "latencyMs": null,
                     *         "source": "api",
                     *         "readOnly": false
                     *       },
                     *       "entry": {
                     *         "baseUrl": "http://127.0.0.1:8080/v1",
                     *         "apiKeys": [
                     *           "[secret:3f17a9c6]"
                     *         ],
                     *         "models": {
                     *           "tiny": {
                     *             "price": {
                     *               "input": 0.1,
                     *               "output": 0.4
                     *             }
                     *           }
                     *         }
                     *       },
                     *       "problem": null
                     *     }
                     */
                    "application/json": components["schemas"]["ProviderDetails"];
                };
            };
            /** @description The entry is faulty. The error names the field. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description It is read-only, a combo needs a model that it would lose, or there is no encryption key. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    deleteProvider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The provider's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "deleted": "my-server"
                     *     }
                     */
                    "application/json": components["schemas"]["DeletedEntry"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description There is no such provider. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description It is read-only, or in use. The error names what uses it. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    testProvider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The provider's id. */
                id: string;
            };
            cookie?: never;
        };
        /** @description Which model to call. */
        requestBody?: {
            content: {
                "application/json": {
                    /** @description One of its models. By default, the cheapest that `auto` may choose. */
                    model?: string;
                };
            };
        };
        responses: {
            /** @description The result, also when the call failed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "ok": true,
                     *       "model": "simulated-premium/sim-sage",
                     *       "latencyMs": 323,
                     *       "cost": 0.000318,
                     *       "error": null
                     *     }
                     */
                    "application/json": components["schemas"]["ProviderTest"];
                };
            };
            /** @description The provider has no such model. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description There is no such provider. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listCombos: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The combos. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "combos": [
                     *         {
                     *           "name": "fast-coding",
                     *           "strategy": "priority",
                     *           "hedgeAfterMs": null,
                     *           "targets": [
                     *             {
                     *               "target": "simulated-flaky/sim-sprinter",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             },
                     *             {
                     *               "target": "simulated-premium/sim-sage",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             }
                     *           ],
                     *           "source": "file",
                     *           "readOnly": true
                     *         },
                     *         {
                     *           "name": "take-turns",
                     *           "strategy": "round-robin",
                     *           "hedgeAfterMs": null,
                     *           "targets": [
                     *             {
                     *               "target": "simulated-flaky/sim-sprinter",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             },
                     *             {
                     *               "target": "simulated-premium/sim-sage",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             }
                     *           ],
                     *           "source": "file",
                     *           "readOnly": true
                     *         }
                     *       ],
                     *       "auto": [
                     *         {
                     *           "name": "auto",
                     *           "strategy": "auto",
                     *           "hedgeAfterMs": null,
                     *           "targets": [
                     *             {
                     *               "target": "simulated-flaky/sim-sprinter",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             },
                     *             {
                     *               "target": "simulated-premium/sim-sage",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             }
                     *           ]
                     *         },
                     *         {
                     *           "name": "auto/coding",
                     *           "strategy": "auto",
                     *           "hedgeAfterMs": null,
                     *           "targets": [
                     *             {
                     *               "target": "simulated-flaky/sim-sprinter",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             },
                     *             {
                     *               "target": "simulated-premium/sim-sage",
                     *               "weight": 1,
                     *               "free": false,
                     *               "freeTier": false,
                     *               "available": true,
                     *               "availableAt": null,
                     *               "obstacle": null
                     *             }
                     *           ]
                     *         }
                     *       ],
                     *       "faults": []
                     *     }
                     */
                    "application/json": {
                        /** @description Those in use. */
                        combos: components["schemas"]["ListedCombo"][];
                        /** @description The built-in variants of `auto`. */
                        auto: components["schemas"]["ComboStatus"][];
                        /** @description Stored entries that are out of use, wholly or in part, as after the encryption key is lost. */
                        faults: components["schemas"]["EntryFault"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getCombo: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The combo's name. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The combo. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "combo": {
                     *         "name": "my-combo",
                     *         "strategy": "priority",
                     *         "hedgeAfterMs": null,
                     *         "targets": [
                     *           {
                     *             "target": "simulated-premium/sim-sage",
                     *             "weight": 1,
                     *             "free": false,
                     *             "freeTier": false,
                     *             "available": true,
                     *             "availableAt": null,
                     *             "obstacle": null
                     *           }
                     *         ],
                     *         "source": "api",
                     *         "readOnly": false
                     *       },
                     *       "entry": {
                     *         "strategy": "priority",
                     *         "targets": [
                     *           "simulated-premium/sim-sage"
                     *         ]
                     *       },
                     *       "problem": null
                     *     }
                     */
                    "application/json": components["schemas"]["ComboDetails"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description There is no such combo. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    putCombo: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The combo's name. */
                name: string;
            };
            cookie?: never;
        };
        /** @description The whole entry. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["ComboEntry"];
            };
        };
        responses: {
            /** @description The combo, now in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "combo": {
                     *         "name": "my-combo",
                     *         "strategy": "priority",
                     *         "hedgeAfterMs": null,
                     *         "targets": [
                     *           {
                     *             "target": "simulated-premium/sim-sage",
                     *             "weight": 1,
                     *             "free": false,
                     *             "freeTier": false,
                     *             "available": true,
                     *             "availableAt": null,
                     *             "obstacle": null
                     *           }
                     *         ],
                     *         "source": "api",
                     *         "readOnly": false
                     *       },
                     *       "entry": {
                     *         "strategy": "priority",
                     *         "targets": [
                     *           "simulated-premium/sim-sage"
                     *         ]
                     *       },
                     *       "problem": null
                     *     }
                     */
                    "application/json": components["schemas"]["ComboDetails"];
                };
            };
            /** @description The entry is faulty. The error names the field. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description It is read-only, or the change would break another combo. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    deleteCombo: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The combo's name. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "deleted": "my-combo"
                     *     }
                     */
                    "application/json": components["schemas"]["DeletedEntry"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description There is no such combo. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description It is read-only, or in use. The error names what uses it. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listRoutingDecisions: {
        parameters: {
            query?: {
                /** @description Only the decisions of this task. */
                taskId?: string;
                /** @description More than 200 counts as 200. */
                limit?: number;
                /** @description How many decisions to skip. */
                offset?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of decisions. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "decisions": [
                     *         {
                     *           "id": "01a2d72a-80d0-7000-8442-633839b069c7",
                     *           "taskId": "01a2d72a-7f8d-7000-9e16-0a37ac71c1a3",
                     *           "via": "a2a",
                     *           "owner": "operator",
                     *           "timestamp": "2027-01-02T16:10:16.334Z",
                     *           "requested": "simulated-premium/sim-sage",
                     *           "requestedCombo": null,
                     *           "combo": null,
                     *           "strategy": "priority",
                     *           "outcome": "answered",
                     *           "provider": "simulated-premium",
                     *           "model": "sim-sage",
                     *           "reason": "asked for by name",
                     *           "latencyMs": 323,
                     *           "cost": 0.000318,
                     *           "costIsEstimate": false,
                     *           "candidates": [
                     *             {
                     *               "target": "simulated-premium/sim-sage",
                     *               "score": 0
                     *             }
                     *           ],
                     *           "skipped": [],
                     *           "moreSkipped": false,
                     *           "attempts": [
                     *             {
                     *               "target": "simulated-premium/sim-sage",
                     *               "connectionId": "simulated-premium",
                     *               "outcome": "success",
                     *               "latencyMs": 321,
                     *               "cost": 0.000318
                     *             }
                     *           ]
                     *         },
                     *         {
                     *           "id": "01a2d72a-7f1e-7000-81f7-5ae9f8ca2e00",
                     *           "taskId": "01a2d72a-7f00-7000-964c-76067300b3b5",
                     *           "via": "a2a",
                     *           "owner": "operator",
                     *           "timestamp": "2027-01-02T16:10:16.197Z",
                     *           "requested": "simulated-free/sim-plodder",
                     *           "requestedCombo": null,
                     *           "combo": null,
                     *           "strategy": "priority",
                     *           "outcome": "cancelled",
                     *           "provider": null,
                     *           "model": null,
                     *           "reason": "The task ended before an answer came.",
                     *           "latencyMs": 30,
                     *           "cost": 0,
                     *           "costIsEstimate": true,
                     *           "candidates": [
                     *             {
                     *               "target": "simulated-free/sim-plodder",
                     *               "score": 0
                     *             }
                     *           ],
                     *           "skipped": [],
                     *           "moreSkipped": false,
                     *           "attempts": [
                     *             {
                     *               "target": "simulated-free/sim-plodder",
                     *               "connectionId": "simulated-free",
                     *               "outcome": "aborted",
                     *               "latencyMs": 25,
                     *               "cost": 0
                     *             }
                     *           ]
                     *         }
                     *       ],
                     *       "total": 47,
                     *       "limit": 20,
                     *       "offset": 0
                     *     }
                     */
                    "application/json": {
                        /** @description The decisions, newest first. */
                        decisions: components["schemas"]["RoutingDecision"][];
                        /** @description All matches, before paging. */
                        total: number;
                        /** @description The page size that was applied. */
                        limit: number;
                        /** @description How many decisions were skipped. */
                        offset: number;
                    };
                };
            };
            /** @description A query parameter is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    resetProvider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The provider's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The provider after the reset. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "provider": {
                     *         "id": "simulated-flaky",
                     *         "name": "Simulated Flaky",
                     *         "protocol": "openai",
                     *         "capabilities": [
                     *           "chat",
                     *           "vision",
                     *           "pdf",
                     *           "local"
                     *         ],
                     *         "freeTier": false,
                     *         "noAuth": true,
                     *         "oauth": null,
                     *         "modelCount": 1,
                     *         "connections": [
                     *           "simulated-flaky"
                     *         ],
                     *         "health": "unknown",
                     *         "available": true,
                     *         "retryAfterMs": 0,
                     *         "breaker": {
                     *           "state": "closed",
                     *           "failures": 0,
                     *           "openUntil": null,
                     *           "retryAfterMs": 0
                     *         },
                     *         "holds": [],
                     *         "lastFailure": "2027-01-02T16:09:50.208Z",
                     *         "lastFailureReason": "broken (HTTP 503): Simulated overload",
                     *         "calls": 3,
                     *         "failures": 1,
                     *         "inFlight": 0,
                     *         "latencyMs": 37
                     *       }
                     *     }
                     */
                    "application/json": {
                        provider: components["schemas"]["ProviderStatus"];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description No such provider is configured. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listModels: {
        parameters: {
            query?: {
                /** @description Only this provider's models. */
                provider?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The models. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "models": [
                     *         {
                     *           "id": "simulated-flaky/sim-sprinter",
                     *           "provider": "simulated-flaky",
                     *           "model": "sim-sprinter",
                     *           "contextWindow": 1000000,
                     *           "maxOutputTokens": 1024,
                     *           "price": {
                     *             "input": 0.1,
                     *             "output": 0.4
                     *           },
                     *           "free": false,
                     *           "images": true,
                     *           "pdfs": true,
                     *           "reasoning": false,
                     *           "uses": [
                     *             "general",
                     *             "coding",
                     *             "fast"
                     *           ],
                     *           "available": true,
                     *           "availableAt": null,
                     *           "obstacle": null,
                     *           "calls": 3,
                     *           "failures": 1,
                     *           "latencyMs": 37
                     *         },
                     *         {
                     *           "id": "simulated-premium/sim-sage",
                     *           "provider": "simulated-premium",
                     *           "model": "sim-sage",
                     *           "contextWindow": 1000000,
                     *           "maxOutputTokens": 1024,
                     *           "price": {
                     *             "input": 3,
                     *             "output": 15
                     *           },
                     *           "free": false,
                     *           "images": true,
                     *           "pdfs": true,
                     *           "reasoning": false,
                     *           "uses": [
                     *             "general",
                     *             "coding",
                     *             "smart"
                     *           ],
                     *           "available": true,
                     *           "availableAt": null,
                     *           "obstacle": null,
                     *           "calls": 3,
                     *           "failures": 0,
                     *           "latencyMs": 181
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": {
                        /** @description The models of the configured providers. */
                        models: components["schemas"]["ModelStatus"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description No such provider is configured. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The report. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description Degraded by a provider that is failing, stalled or out of quota, by any cooldown or lockout, or by a failed check.
                         * @enum {string}
                         */
                        status: "healthy" | "degraded";
                        /** @description A provider that is untested is neither healthy nor degraded. */
                        providerSummary: {
                            /** @description The configured providers. */
                            total: number;
                            /** @description Those that work. */
                            healthy: number;
                            /** @description Those in `degradedProviders`. */
                            degradedCount: number;
                        };
                        /** @description The providers that are in trouble. */
                        degradedProviders: {
                            /** @description The provider's id. */
                            provider: string;
                            /**
                             * @description The breaker's state; while that is closed, what else is wrong.
                             * @enum {string}
                             */
                            state: "open" | "half-open" | "cooldown" | "lockout" | "out-of-quota" | "failing" | "stalled";
                            /** @description Failures in a row that count toward the breaker. */
                            failures: number;
                            /** @description How long until it can take a call. */
                            retryAfterMs: number;
                            /**
                             * Format: date-time
                             * @description ISO 8601, in UTC.
                             */
                            lastFailure: string | null;
                            /** @description Its class and cause. Only management sees a provider's own words. */
                            lastFailureReason: string | null;
                        }[];
                        /** @description The number of cooldowns. */
                        activeRateLimits: number;
                        /** @description The number of lockouts. */
                        lockoutCount: number;
                        /** @description The keys and models that are waiting out a rate limit. */
                        cooldowns: components["schemas"]["Hold"][];
                        /** @description The keys and models that are set aside because they fail. */
                        lockouts: components["schemas"]["Hold"][];
                        /** @description Other services that this server depends on. */
                        checks: components["schemas"]["HealthCheck"][];
                        /** @description For this node. Latencies, in ms, and the error rate cover the last 1,000 requests. */
                        telemetry: {
                            /** @description Routed requests that were answered or failed, since start-up. */
                            count: number;
                            /** @description The mean latency, in ms. */
                            avg: number;
                            /** @description The median latency, in ms. */
                            p50: number;
                            /** @description The 95th percentile of latency, in ms. */
                            p95: number;
                            /** @description The 99th percentile of latency, in ms. */
                            p99: number;
                            /** @description From 0 to 1. */
                            errorRate: number;
                            /** @description In seconds. */
                            uptime: number;
                        };
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listQuotas: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The quotas. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description A row for each provider key. */
                        quotas: components["schemas"]["QuotaRow"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The catalog. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "providers": [
                     *         {
                     *           "id": "openai",
                     *           "name": "OpenAI",
                     *           "aliases": [],
                     *           "protocol": "openai",
                     *           "baseUrl": "https://api.openai.com/v1",
                     *           "addressVariables": [],
                     *           "keyVariables": [
                     *             "OPENAI_API_KEY"
                     *           ],
                     *           "credential": "api-key",
                     *           "foundByKey": true,
                     *           "local": false,
                     *           "freeTier": false,
                     *           "modelCount": 39,
                     *           "capabilities": [
                     *             "chat",
                     *             "vision",
                     *             "pdf",
                     *             "reasoning"
                     *           ],
                     *           "pricesUpdatedAt": "2026-12-21T00:00:00.000Z"
                     *         },
                     *         {
                     *           "id": "anthropic",
                     *           "name": "Anthropic",
                     *           "aliases": [],
                     *           "protocol": "anthropic",
                     *           "baseUrl": "https://api.anthropic.com/v1",
                     *           "addressVariables": [],
                     *           "keyVariables": [
                     *             "ANTHROPIC_API_KEY"
                     *           ],
                     *           "credential": "api-key",
                     *           "foundByKey": true,
                     *           "local": false,
                     *           "freeTier": false,
                     *           "modelCount": 18,
                     *           "capabilities": [
                     *             "chat",
                     *             "vision",
                     *             "pdf",
                     *             "reasoning"
                     *           ],
                     *           "pricesUpdatedAt": "2026-12-21T00:00:00.000Z"
                     *         }
                     *       ],
                     *       "prices": {
                     *         "updatedAt": "2026-12-21T00:00:00.000Z",
                     *         "ageDays": 12,
                     *         "source": "the built-in snapshot"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    updateCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The feed, or where it is. */
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CatalogUpdateRequest"];
            };
        };
        responses: {
            /** @description The feed is in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "providers": 1,
                     *       "models": 1,
                     *       "prices": {
                     *         "updatedAt": "2027-01-02T16:10:16.778Z",
                     *         "ageDays": 0,
                     *         "source": "an uploaded feed"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["CatalogUpdate"];
                };
            };
            /** @description The feed cannot be read or is faulty, and nothing has changed. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getUsage: {
        parameters: {
            query?: {
                /** @description `30d` unless `from` or `to` is given. */
                range?: "today" | "yesterday" | "this-month" | "last-month" | "1h" | "1d" | "7d" | "30d" | "90d" | "ytd" | "all";
                /** @description The first day, in UTC. By default, the first on record. */
                from?: string;
                /** @description The last day, in UTC, which is included. By default, today. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The usage in the period. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UsageReport"];
                };
            };
            /** @description A query parameter is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or not valid. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    exportUsage: {
        parameters: {
            query?: {
                /** @description `30d` unless `from` or `to` is given. */
                range?: "today" | "yesterday" | "this-month" | "last-month" | "1h" | "1d" | "7d" | "30d" | "90d" | "ytd" | "all";
                /** @description The first day, in UTC. By default, the first on record. */
                from?: string;
                /** @description The last day, in UTC, which is included. By default, today. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A file in UTF-8. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A query parameter is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or not valid. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listKeySpend: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The spend of every key. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeySpendList"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listBudgets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The budgets, oldest key first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Each key that has a budget. */
                        budgets: {
                            /** @description The key's id. */
                            keyId: string;
                            /** @description The limit for one period. */
                            usd: number;
                            /**
                             * @description A calendar day or month, in UTC.
                             * @enum {string}
                             */
                            period: "day" | "month";
                            /** @description USD since `startedAt`. */
                            spent: number;
                            /** @description Held for calls that are under way. */
                            reserved: number;
                            /** @description Neither spent nor reserved. */
                            remaining: number;
                            /**
                             * Format: date-time
                             * @description When the current period began.
                             */
                            startedAt: string;
                            /**
                             * Format: date-time
                             * @description When the next period begins.
                             */
                            resetsAt: string;
                        }[];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listAttempts: {
        parameters: {
            query?: {
                /** @description Only the calls of this task, or of up to 50 with commas between. */
                taskId?: string;
                /** @description Only the calls during which a server died. */
                outcome?: "interrupted";
                /** @description Whether to list the calls that are under way too. */
                running?: "true" | "false";
                /** @description Calls on one page. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One page of calls. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LedgerPage"];
                };
            };
            /** @description A query parameter is not valid. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or not valid. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listKeys: {
        parameters: {
            query?: {
                /** @description `true` lists the revoked keys instead, whose ids still stand in past spend. */
                revoked?: "true" | "false";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The keys. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "keys": []
                     *     }
                     */
                    "application/json": {
                        /** @description The keys, oldest first. */
                        keys: components["schemas"]["ApiKey"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The key's name and limits. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewApiKey"];
            };
        };
        responses: {
            /** @description The new key. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedApiKey"];
                };
            };
            /** @description The body is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The key's id, from creating or listing keys. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The key is revoked. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Success"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Nothing has this id, or it was revoked. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    updateKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The key's id, from creating or listing keys. */
                id: string;
            };
            cookie?: never;
        };
        /** @description The fields to change. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["ApiKeyPatch"];
            };
        };
        responses: {
            /** @description The key as it now is. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApiKey"];
                };
            };
            /** @description The body is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Nothing has this id, or it was revoked. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    rotateKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The key's id, from creating or listing keys. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The key, with its new secret. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedApiKey"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Nothing has this id, or it was revoked. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listTokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tokens. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "tokens": []
                     *     }
                     */
                    "application/json": {
                        /** @description The tokens, oldest first. */
                        tokens: components["schemas"]["AccessToken"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The token's name and scope. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAccessToken"];
            };
        };
        responses: {
            /** @description The new token. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedAccessToken"];
                };
            };
            /** @description The body is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The token's id, from creating or listing tokens. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The token is revoked. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Success"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Nothing has this id, or it was revoked. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    updateToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The token's id, from creating or listing tokens. */
                id: string;
            };
            cookie?: never;
        };
        /** @description The fields to change. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccessTokenPatch"];
            };
        };
        responses: {
            /** @description The token as it now is. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AccessToken"];
                };
            };
            /** @description The body is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Nothing has this id, or it was revoked. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    login: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The operator's password. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["LoginRequest"];
            };
        };
        responses: {
            /** @description Logged in; the cookie is set. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Success"];
                };
            };
            /** @description The body is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The password is wrong, or none has been set. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The request came from another site's page. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Too many wrong passwords; see `Retry-After`. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    logout: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Logged out. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Success"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The request came from another site's page. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    setPassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The new password. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChange"];
            };
        };
        responses: {
            /** @description The password is set, and so is a new cookie. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Success"];
                };
            };
            /** @description The body is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description `currentPassword` is wrong. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Too many wrong passwords; see `Retry-After`. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getAuthStatus: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The caller's standing. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuthStatus"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The settings in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settings"];
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    updateSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The settings to change. */
        requestBody: {
            content: {
                "application/json": components["schemas"]["SettingsPatch"];
            };
        };
        responses: {
            /** @description The settings now in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settings"];
                };
            };
            /** @description An unknown setting, or a value of the wrong type. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The body is over the size limit. */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    checkLiveness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is alive. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "status": "ok"
                     *     }
                     */
                    "application/json": components["schemas"]["Ok"];
                };
            };
        };
    };
    checkReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is ready. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "status": "ok"
                     *     }
                     */
                    "application/json": components["schemas"]["Ok"];
                };
            };
            /** @description The store cannot be written, or the node is shutting down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    readMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The metrics. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    reloadConfig: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The new config is in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "providers": [
                     *         "simulated-flaky",
                     *         "simulated-premium",
                     *         "simulated-free"
                     *       ],
                     *       "combos": [
                     *         "fast-coding",
                     *         "take-turns"
                     *       ],
                     *       "file": null,
                     *       "needsRestart": []
                     *     }
                     */
                    "application/json": components["schemas"]["ReloadedConfig"];
                };
            };
            /** @description The new config is faulty or empty, and the old one stays. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listAlerts: {
        parameters: {
            query?: {
                /** @description How many to list. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The alerts. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "receivers": [],
                     *       "alerts": []
                     *     }
                     */
                    "application/json": {
                        /** @description The origin of each URL in the config's `alerts`. */
                        receivers: string[];
                        /** @description Newest first. */
                        alerts: components["schemas"]["Alert"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    testAlerts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What each receiver did with it. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "deliveries": []
                     *     }
                     */
                    "application/json": {
                        /** @description One for each receiver. */
                        deliveries: components["schemas"]["AlertDelivery"][];
                    };
                };
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential is missing or wrong. */
            401: {
                headers: {
                    /** @description Names the `Bearer` scheme. */
                    "WWW-Authenticate"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The credential, or the caller's origin, may not do this. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description Over a rate or concurrency limit. */
            429: {
                headers: {
                    /** @description How many seconds to wait. */
                    "Retry-After"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listSkillFiles: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The catalog. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "totalSkills": 44,
                     *       "skills": [
                     *         {
                     *           "id": "omni-a2a-1-0-over-http-json",
                     *           "area": "a2a-1-0-over-http-json",
                     *           "endpoints": [
                     *             "POST /a2a/message:send",
                     *             "POST /a2a/message:stream",
                     *             "POST /a2a/tasks/{id}:cancel",
                     *             "POST /a2a/tasks/{id}:subscribe",
                     *             "GET /a2a/tasks/{id}:subscribe",
                     *             "GET /a2a/tasks/{id}",
                     *             "GET /a2a/tasks",
                     *             "POST /a2a/tasks/{taskId}/pushNotificationConfigs",
                     *             "GET /a2a/tasks/{taskId}/pushNotificationConfigs",
                     *             "GET /a2a/tasks/{taskId}/pushNotificationConfigs/{id}",
                     *             "DELETE /a2a/tasks/{taskId}/pushNotificationConfigs/{id}",
                     *             "GET /a2a/extendedAgentCard"
                     *           ],
                     *           "commands": [],
                     *           "settings": [],
                     *           "category": "api",
                     *           "name": "A2A 1.0 over HTTP+JSON API",
                     *           "description": "The methods of A2A 1.0 as plain HTTP routes, with no JSON-RPC envelope. Use it when calling the A2A 1.0 over HTTP+JSON routes of an omniroute-a2a server.",
                     *           "rawUrl": "http://127.0.0.1:20128/skills/omni-a2a-1-0-over-http-json/SKILL.md"
                     *         },
                     *         {
                     *           "id": "omni-openai-and-anthropic",
                     *           "area": "openai-and-anthropic",
                     *           "endpoints": [
                     *             "POST /v1/chat/completions",
                     *             "POST /v1/responses",
                     *             "GET /v1/responses/{id}",
                     *             "DELETE /v1/responses/{id}",
                     *             "POST /v1/messages",
                     *             "POST /v1/messages/count_tokens",
                     *             "GET /v1/models",
                     *             "GET /v1/models/{id}"
                     *           ],
                     *           "commands": [],
                     *           "settings": [],
                     *           "category": "api",
                     *           "name": "OpenAI and Anthropic API",
                     *           "description": "Use the router from any agent framework, by changing its base URL. Use it when calling the OpenAI and Anthropic routes of an omniroute-a2a server.",
                     *           "rawUrl": "http://127.0.0.1:20128/skills/omni-openai-and-anthropic/SKILL.md"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["ListCapabilitiesOutput"];
                };
            };
        };
    };
    getSkillFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An `id` from `/skills`. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/markdown": string;
                };
            };
            /** @description The catalog has no such entry. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getOpenApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The document. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
        };
    };
    getDocs: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The page. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
        };
    };
    getDocsFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The file's name. */
                file: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": string;
                };
            };
            /** @description There is no such file. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    listSchemas: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Where each is served. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "schemas": [
                     *         {
                     *           "file": "config.json",
                     *           "url": "http://127.0.0.1:20128/schemas/config.json"
                     *         },
                     *         {
                     *           "file": "agent-card.json",
                     *           "url": "http://127.0.0.1:20128/schemas/agent-card.json"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["SchemaList"];
                };
            };
        };
    };
    getSchema: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A `file` from `/schemas`. */
                file: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The schema. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description There is no such schema. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getDashboard: {
        parameters: {
            query?: {
                /** @description One of the dashboard's files, in place of the page. The page loads one script this way, to mend a sub-path that was opened without its trailing slash. */
                file?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The page, or the file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                    "text/javascript": string;
                    "text/css": string;
                    "image/svg+xml": string;
                };
            };
            /** @description The copy named in `If-None-Match` is current. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The input is not valid; the field is named. */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
            /** @description The dashboard has no such file. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
    getDashboardFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The file's name. */
                file: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/javascript": string;
                    "text/css": string;
                    "image/svg+xml": string;
                };
            };
            /** @description The copy named in `If-None-Match` is current. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The dashboard has no such file. */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestError"];
                };
            };
        };
    };
}
