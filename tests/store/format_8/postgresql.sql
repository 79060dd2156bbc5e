CREATE TABLE public.attempts (
    id text NOT NULL COLLATE pg_catalog."C",
    task_id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    provider text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    started_at bigint NOT NULL,
    latency_ms bigint,
    outcome text DEFAULT 'interrupted'::text NOT NULL COLLATE pg_catalog."C",
    cost bigint,
    estimated integer DEFAULT 1 NOT NULL,
    input_tokens bigint NOT NULL,
    cache_read_tokens bigint DEFAULT 0 NOT NULL,
    cache_write_tokens bigint DEFAULT 0 NOT NULL,
    output_tokens bigint NOT NULL,
    reasoning_tokens bigint DEFAULT 0 NOT NULL,
    node text NOT NULL COLLATE pg_catalog."C",
    day text NOT NULL COLLATE pg_catalog."C",
    reserved bigint NOT NULL,
    state text DEFAULT 'open'::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.conductor_cursors (
    hub_url text NOT NULL COLLATE pg_catalog."C",
    last_event_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.conductor_tasks (
    hub_id text NOT NULL COLLATE pg_catalog."C",
    task_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.credentials (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    secret_hash text NOT NULL COLLATE pg_catalog."C",
    details text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    revoked integer NOT NULL
);
CREATE TABLE public.ledger (
    id text NOT NULL COLLATE pg_catalog."C",
    task_id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    provider text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    started_at bigint NOT NULL,
    latency_ms bigint,
    outcome text DEFAULT 'interrupted'::text NOT NULL COLLATE pg_catalog."C",
    cost bigint,
    estimated integer DEFAULT 1 NOT NULL,
    input_tokens bigint NOT NULL,
    cache_read_tokens bigint DEFAULT 0 NOT NULL,
    cache_write_tokens bigint DEFAULT 0 NOT NULL,
    output_tokens bigint NOT NULL,
    reasoning_tokens bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.long_inputs (
    task_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.nodes (
    id text NOT NULL COLLATE pg_catalog."C",
    beats bigint NOT NULL
);
CREATE TABLE public.quota_counts (
    name text NOT NULL COLLATE pg_catalog."C",
    ends_at bigint NOT NULL,
    used bigint NOT NULL
);
CREATE TABLE public.receipts (
    node text NOT NULL COLLATE pg_catalog."C",
    serial bigint NOT NULL,
    written_at bigint NOT NULL
);
CREATE TABLE public.routing_decisions (
    id text NOT NULL COLLATE pg_catalog."C",
    task_id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.spend (
    owner text NOT NULL COLLATE pg_catalog."C",
    period text NOT NULL COLLATE pg_catalog."C",
    spent bigint NOT NULL,
    reserved bigint NOT NULL
);
CREATE TABLE public.store_format (
    id integer NOT NULL,
    version integer NOT NULL,
    checks bigint NOT NULL
);
CREATE TABLE public.tasks (
    id text NOT NULL COLLATE pg_catalog."C",
    context_id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    skill text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    node text COLLATE pg_catalog."C",
    version integer NOT NULL,
    updated_at bigint NOT NULL,
    opens_conversation integer NOT NULL,
    input_bytes bigint NOT NULL,
    output_bytes bigint NOT NULL,
    progress text NOT NULL COLLATE pg_catalog."C",
    artifacts text NOT NULL COLLATE pg_catalog."C",
    input text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.turns (
    at bigint NOT NULL,
    task_id text NOT NULL COLLATE pg_catalog."C",
    context_id text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    bytes bigint NOT NULL,
    artifacts text NOT NULL COLLATE pg_catalog."C",
    input text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.usage_totals (
    span bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    facet text NOT NULL COLLATE pg_catalog."C",
    bucket bigint NOT NULL,
    provider text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    requests bigint NOT NULL,
    answered bigint NOT NULL,
    errors bigint NOT NULL,
    estimated_requests bigint NOT NULL,
    unpriced_requests bigint NOT NULL,
    answer_ms bigint NOT NULL,
    input_tokens bigint NOT NULL,
    cache_read_tokens bigint NOT NULL,
    cache_write_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    cost bigint NOT NULL,
    estimated_cost bigint NOT NULL
);
CREATE TABLE public.webhooks (
    task_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    "position" text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    pending integer NOT NULL,
    delivered integer NOT NULL,
    task_version integer NOT NULL,
    failures integer NOT NULL,
    due_at bigint NOT NULL,
    config text NOT NULL COLLATE pg_catalog."C"
);
INSERT INTO public.attempts VALUES ('01a2d6df-c01d-7002-bd8a-9e909c979c81', '01a2d6df-c01d-7000-9502-2c620e2ee600', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798901314100, NULL, 'interrupted', 267000000, 1, 11, 0, 0, 100, 0, '01a2d6df-a663-7000-9e1c-09aa13a88e62', '2027-01-02', 267000000, 'open');
INSERT INTO public.conductor_tasks VALUES ('job-1', '01a2d6df-bb41-7001-97d0-fb3841b68171');
INSERT INTO public.credentials VALUES ('01a2d6df-a6d0-7000-989a-60a92c62c198', 'key', '0VkDfqsNRneprqsKmTTegPN6PxAUKW9IoMHuaZuICTY=', '{"kind":"key","hint":"b584","name":"research","scopes":[],"allowedTargets":["p"],"budget":{"usd":5,"period":"month"},"requestsPerMinute":600}', 1798900591000, 0);
INSERT INTO public.credentials VALUES ('01a2d6df-a6db-7000-9984-82e393ff560f', 'token', '/+ti5dcoif8fOjjYdHHcufcPRzhbwzE0zHX70/ufvvs=', '{"kind":"token","hint":"c2af","name":"metrics","scope":"read"}', 1798900591000, 0);
INSERT INTO public.credentials VALUES ('01a2d6df-a758-7000-bc0f-88e95c887078', 'session', 'RFZZNsfUCYd4OZWGnjHPq0PXXmLiZ8/65yn0wzpTLlc=', '{"kind":"session","expiresAt":1799505391000}', 1798900591000, 0);
INSERT INTO public.credentials VALUES ('password', 'password', 'scrypt$8I3YH5U+/mD94ZDRZ8jtag==$8DkJ3MDOKvOdHRgJ9EzOqlvvJhMtcAAN3+l9JdJS5QE=', '{"kind":"password"}', 1798900591000, 0);
INSERT INTO public.credentials VALUES ('01a2d6df-a7d2-7000-b9bc-1dbb6fffae8a', 'session', 'RU5pE6HUxAc5oZY+VNmcUY0jad4Mx5CzS/R6FfAZloo=', '{"kind":"session","expiresAt":1799505391000}', 1798900591000, 0);
INSERT INTO public.credentials VALUES ('01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'key', 'ZStuaSxPwcbxSCcKJ3A3kLlUi3ESH8QrNMAI8lt6hOI=', '{"kind":"key","hint":"c466","name":"retired","scopes":[],"allowedTargets":null,"budget":null,"requestsPerMinute":null}', 1798900591000, 1);
INSERT INTO public.ledger VALUES ('01a2d6df-a7df-7002-98f7-05f790da804d', '01a2d6df-a7df-7000-b8f1-adb1637b4201', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798900591000, 0, 'ok', 20000000, 0, 10, 0, 0, 5, 0);
INSERT INTO public.ledger VALUES ('01a2d6df-acd1-7002-bb0e-b1a86938493b', '01a2d6df-acd1-7000-b74f-68799af822cf', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798901311010, 0, 'ok', 20000000, 0, 10, 0, 0, 5, 0);
INSERT INTO public.ledger VALUES ('01a2d6df-ae6b-7000-b7d8-1692a33fcfb2', '01a2d6df-ae6a-7000-a28a-108727da7f59', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798901311020, 0, 'ok', 20000000, 0, 10, 0, 0, 5, 0);
INSERT INTO public.ledger VALUES ('01a2d6df-b005-7001-a5c3-25fa64b3a6a6', '01a2d6df-b004-7000-9129-f3614098d46f', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798901311030, 0, 'ok', 20000000, 0, 10, 0, 0, 5, 0);
INSERT INTO public.ledger VALUES ('01a2d6df-b1a2-7000-bb6e-09f92204c7d9', '01a2d6df-b19c-7000-a076-b67c361fd27a', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798901311040, 0, 'ok', 20000000, 0, 10, 0, 0, 5, 0);
INSERT INTO public.ledger VALUES ('01a2d6df-b33b-7000-8c92-fcea8c45d8f3', '01a2d6df-b33a-7000-b274-50249b0a86b5', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798901311050, 0, 'ok', 20000000, 0, 10, 0, 0, 5, 0);
INSERT INTO public.ledger VALUES ('01a2d6df-b4d6-7002-b06f-ee111a7e3b53', '01a2d6df-b4d6-7000-ba28-e951c612bd3d', '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'p', 'm', 1798901311060, 0, 'ok', 20000000, 0, 10, 0, 0, 5, 0);
INSERT INTO public.ledger VALUES ('01a2d6df-b4e0-7000-9922-9b5dc6ec50dc', '01a2d6df-b4df-7000-82b9-62751e47dcf3', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'p', 'm', 1798901311060, 0, 'callers-fault', 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.long_inputs VALUES ('01a2d6df-ae6a-7000-a28a-108727da7f59', '{"history":[{"role":"user","parts":[{"kind":"text","text":"A long first turn. 012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789"}],"messageId":"m3"}],"input":{}}');
INSERT INTO public.nodes VALUES ('01a2d6df-a663-7000-9e1c-09aa13a88e62', 5);
INSERT INTO public.quota_counts VALUES ('p requestsPerDay', 1798934400000, 8);
INSERT INTO public.receipts VALUES ('01a2d6df-a663-7000-9e1c-09aa13a88e62', 63, 1798901317661);
INSERT INTO public.routing_decisions VALUES ('01a2d6df-a814-7000-8b21-df2910faf897', '01a2d6df-a7df-7000-b8f1-adb1637b4201', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798900591000, '{"id":"01a2d6df-a814-7000-8b21-df2910faf897","taskId":"01a2d6df-a7df-7000-b8f1-adb1637b4201","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:36:31.000Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":1,"factors":{"health":1,"quota":1,"cost":1,"latency":1,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-acd5-7000-b3e0-6319a5153f93', '01a2d6df-acd1-7000-b74f-68799af822cf', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798901311010, '{"id":"01a2d6df-acd5-7000-b3e0-6319a5153f93","taskId":"01a2d6df-acd1-7000-b74f-68799af822cf","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:48:31.010Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9690000000000001,"factors":{"health":1,"quota":0.99,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-ae6f-7000-b168-dafda8637db5', '01a2d6df-ae6a-7000-a28a-108727da7f59', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798901311020, '{"id":"01a2d6df-ae6f-7000-b168-dafda8637db5","taskId":"01a2d6df-ae6a-7000-a28a-108727da7f59","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:48:31.020Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.968,"factors":{"health":1,"quota":0.98,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-b008-7000-942a-d2151f3b791a', '01a2d6df-b004-7000-9129-f3614098d46f', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798901311030, '{"id":"01a2d6df-b008-7000-942a-d2151f3b791a","taskId":"01a2d6df-b004-7000-9129-f3614098d46f","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:48:31.030Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9670000000000001,"factors":{"health":1,"quota":0.97,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-b1a5-7000-b586-c40b40e9236b', '01a2d6df-b19c-7000-a076-b67c361fd27a', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798901311040, '{"id":"01a2d6df-b1a5-7000-b586-c40b40e9236b","taskId":"01a2d6df-b19c-7000-a076-b67c361fd27a","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:48:31.040Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.966,"factors":{"health":1,"quota":0.96,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-b33f-7000-ad5c-cfa78c376053', '01a2d6df-b33a-7000-b274-50249b0a86b5', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798901311050, '{"id":"01a2d6df-b33f-7000-ad5c-cfa78c376053","taskId":"01a2d6df-b33a-7000-b274-50249b0a86b5","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:48:31.050Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9650000000000001,"factors":{"health":1,"quota":0.95,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-b4d9-7000-8c51-6984212b5e65', '01a2d6df-b4d6-7000-ba28-e951c612bd3d', '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 1798901311060, '{"id":"01a2d6df-b4d9-7000-8c51-6984212b5e65","taskId":"01a2d6df-b4d6-7000-ba28-e951c612bd3d","owner":"01a2d6df-a6d7-7000-a50b-2deae8f6a646","timestamp":"2027-01-02T14:48:31.060Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.964,"factors":{"health":1,"quota":0.94,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-b4e3-7000-8569-dc295a35abdb', '01a2d6df-b4df-7000-82b9-62751e47dcf3', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798901311060, '{"id":"01a2d6df-b4e3-7000-8569-dc295a35abdb","taskId":"01a2d6df-b4df-7000-82b9-62751e47dcf3","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:48:31.060Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"failed","provider":null,"model":null,"reason":"The provider found the request invalid.","latencyMs":0,"cost":0,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9630000000000001,"factors":{"health":1,"quota":0.93,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"callers-fault","status":400,"latencyMs":0,"cost":0}]}');
INSERT INTO public.routing_decisions VALUES ('01a2d6df-b679-7001-9a2e-5ee846643b7d', '01a2d6df-b678-7000-a94c-8de6e2b5fced', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1798901311070, '{"id":"01a2d6df-b679-7001-9a2e-5ee846643b7d","taskId":"01a2d6df-b678-7000-a94c-8de6e2b5fced","owner":"01a2d6df-a6d0-7000-989a-60a92c62c198","timestamp":"2027-01-02T14:48:31.070Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"refused","provider":null,"model":null,"reason":"No target fits the budget.","latencyMs":0,"cost":0,"costIsEstimate":false,"candidates":[],"skipped":[{"target":"p/m","reason":"it is not free, and a budget of 0 allows free models only"}],"moreSkipped":false,"attempts":[]}');
INSERT INTO public.settings VALUES ('a2aEnabled', 'true');
INSERT INTO public.settings VALUES ('requireLogin', 'false');
INSERT INTO public.spend VALUES ('01a2d6df-a6d7-7000-a50b-2deae8f6a646', '2027-01', 20000000, 0);
INSERT INTO public.spend VALUES ('01a2d6df-a6d7-7000-a50b-2deae8f6a646', '2027-01-02', 20000000, 0);
INSERT INTO public.spend VALUES ('01a2d6df-a6d0-7000-989a-60a92c62c198', '2027-01', 120000000, 267000000);
INSERT INTO public.spend VALUES ('01a2d6df-a6d0-7000-989a-60a92c62c198', '2027-01-02', 120000000, 267000000);
INSERT INTO public.store_format VALUES (1, 8, 0);
INSERT INTO public.tasks VALUES ('01a2d6df-acd1-7000-b74f-68799af822cf', '01a2d6df-acd1-8000-b74f-68799af822cf', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'completed', NULL, 1, 1798901311010, 1, 126, 1071, '{"events":[{"at":1798901311010,"state":"submitted"},{"at":1798901311010,"state":"working"},{"at":1798901311010,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001013,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:31.010Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}', '[{"id":"01a2d6df-acd1-7001-8540-76d6588f89e9","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"A first turn, it''s not yet copied"}],"messageId":"m2"}],"input":{}}');
INSERT INTO public.tasks VALUES ('01a2d6df-ae6a-7000-a28a-108727da7f59', '01a2d6df-ae6a-8000-a28a-108727da7f59', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'completed', NULL, 1, 1798901311020, 1, 2212, 1071, '{"events":[{"at":1798901311020,"state":"submitted"},{"at":1798901311020,"state":"working"},{"at":1798901311020,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001716,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:31.020Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}', '[{"id":"01a2d6df-ae6a-7001-b398-ac33db18ce04","parts":[{"kind":"text","text":"Noted ✓"}]}]', '');
INSERT INTO public.tasks VALUES ('01a2d6df-b004-7000-9129-f3614098d46f', '01a2d6df-b004-8000-9129-f3614098d46f', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'completed', NULL, 1, 1798901311030, 1, 105, 1071, '{"events":[{"at":1798901311030,"state":"submitted"},{"at":1798901311030,"state":"working"},{"at":1798901311030,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001007,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:31.030Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}', '[{"id":"01a2d6df-b005-7000-b1c5-ef1f52753c49","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"First of two"}],"messageId":"m4"}],"input":{}}');
INSERT INTO public.tasks VALUES ('01a2d6df-b19c-7000-a076-b67c361fd27a', '01a2d6df-b004-8000-9129-f3614098d46f', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'completed', NULL, 1, 1798901311040, 0, 106, 1071, '{"events":[{"at":1798901311040,"state":"submitted"},{"at":1798901311040,"state":"working"},{"at":1798901311040,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001022,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:31.040Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}', '[{"id":"01a2d6df-b19c-7001-869c-fddfd095e37c","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"Second of two"}],"messageId":"m5"}],"input":{}}');
INSERT INTO public.tasks VALUES ('01a2d6df-b33a-7000-b274-50249b0a86b5', 'own-context', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'completed', NULL, 1, 1798901311050, 0, 120, 1071, '{"events":[{"at":1798901311050,"state":"submitted"},{"at":1798901311050,"state":"working"},{"at":1798901311050,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001011,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:31.050Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}', '[{"id":"01a2d6df-b33a-7001-bfe1-51eeb70399d1","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"In the caller''s own context"}],"messageId":"m6"}],"input":{}}');
INSERT INTO public.tasks VALUES ('01a2d6df-b4d6-7000-ba28-e951c612bd3d', '01a2d6df-b4d6-8000-ba28-e951c612bd3d', '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'smart-routing', 'completed', NULL, 1, 1798901311060, 0, 84, 1071, '{"events":[{"at":1798901311060,"state":"submitted"},{"at":1798901311060,"state":"working"},{"at":1798901311060,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001009,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:31.060Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}', '[{"id":"01a2d6df-b4d6-7001-a7fd-4802dac92760","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"OmniRoute''s dialect"}]}]}');
INSERT INTO public.tasks VALUES ('01a2d6df-b4df-7000-82b9-62751e47dcf3', '01a2d6df-b4df-8000-82b9-62751e47dcf3', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'failed', NULL, 1, 1798901311060, 1, 101, 1148, '{"events":[{"at":1798901311060,"state":"submitted"},{"at":1798901311060,"state":"working"},{"at":1798901311060,"state":"failed","message":{"role":"assistant","messageId":"2d83d3d9-8d61-481b-8485-46c64296abed","parts":[{"kind":"text","text":"The provider found the request invalid. p/m failed (callers-fault): HTTP 400: Simulated 400."}]}}],"metadata":{"routing_explanation":"The provider found the request invalid. p/m failed (callers-fault): HTTP 400: Simulated 400.","requested_combo":null,"dispatched_model":"auto","response_model":null,"confirmed_combo":null,"provider":null,"cost_envelope":{"estimated":0.001006,"actual":0,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:31.060Z"},{"event":"attempt_failed","provider":"p","model":"m","reason":"callers-fault: HTTP 400: Simulated 400","timestamp":"2027-01-02T14:48:31.060Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":null,"finish_reason":null,"truncated":false}}', '[]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"It fails"}],"messageId":"m7"}],"input":{}}');
INSERT INTO public.tasks VALUES ('01a2d6df-b678-7000-a94c-8de6e2b5fced', '01a2d6df-b678-8000-a94c-8de6e2b5fced', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'rejected', NULL, 1, 1798901311070, 1, 117, 921, '{"events":[{"at":1798901311070,"state":"submitted"},{"at":1798901311070,"state":"working"},{"at":1798901311070,"state":"rejected","message":{"role":"assistant","messageId":"311f2056-344c-4416-8a22-6b3ff39013a3","parts":[{"kind":"text","text":"No target fits the budget. p/m was skipped: it is not free, and a budget of 0 allows free models only."}]}}],"metadata":{"routing_explanation":"No target fits the budget. p/m was skipped: it is not free, and a budget of 0 allows free models only.","requested_combo":null,"dispatched_model":"auto","response_model":null,"confirmed_combo":null,"provider":null,"cost_envelope":{"estimated":0.001008,"actual":0,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[],"policy_verdict":{"allowed":false,"reason":"No target fits the budget. p/m was skipped: it is not free, and a budget of 0 allows free models only."},"usage":null,"finish_reason":null,"truncated":false}}', '[]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"It is rejected"}],"messageId":"m8"}],"input":{"budget":0}}');
INSERT INTO public.tasks VALUES ('01a2d6df-b80e-7000-8579-3cc66a106715', '01a2d6df-b80e-8000-8579-3cc66a106715', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'asking', 'cancelled', NULL, 2, 1798901311090, 1, 215, 464, '{"events":[{"at":1798901311080,"state":"submitted"},{"at":1798901311080,"state":"working"},{"at":1798901311080,"state":"input-required","message":{"role":"assistant","parts":[{"kind":"text","text":"Which one?"}],"messageId":"a9267eaa-737e-4d6b-a779-0063bb28a033"}},{"at":1798901311090,"state":"cancelled","message":{"role":"assistant","messageId":"1d22fa1a-c48b-4d5d-894f-2c5b9467865a","parts":[{"kind":"text","text":"The task was cancelled."}]}}],"metadata":{}}', '[]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"It is cancelled"},{"kind":"data","data":{"n":1}},{"kind":"bytes","base64":"aGk=","mediaType":"image/png","filename":"a.png"}],"messageId":"m9"}],"input":{}}');
INSERT INTO public.tasks VALUES ('01a2d6df-b9aa-7000-9487-c8882eb96e1c', '01a2d6df-b9aa-8000-9487-c8882eb96e1c', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'asking', 'input-required', NULL, 1, 1798901311090, 1, 98, 282, '{"events":[{"at":1798901311090,"state":"submitted"},{"at":1798901311090,"state":"working"},{"at":1798901311090,"state":"input-required","message":{"role":"assistant","messageId":"a4adfe5c-75c3-41f7-8e0c-aa0874473c8a","parts":[{"kind":"text","text":"Which one?"}]}}],"metadata":{}}', '[]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"Pick"}],"messageId":"m10"}],"input":{}}');
INSERT INTO public.tasks VALUES ('01a2d6df-bb41-7001-97d0-fb3841b68171', '01a2d6df-bb41-7000-b4bf-c09b3790f8e6', 'operator', 'conductor', 'submitted', NULL, 1, 1798901311100, 0, 140, 114, '{"events":[{"at":1798901311100,"state":"submitted"}],"metadata":{"conductor":{"task_id":"job-1","mode":"solo"}}}', '[]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"Fix it"}]}],"input":{"conductor":{"repo":{"url":"https://example.com/app.git"}}}}');
INSERT INTO public.tasks VALUES ('01a2d6df-c01d-7000-9502-2c620e2ee600', '01a2d6df-c01d-8000-9502-2c620e2ee600', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'smart-routing', 'working', '01a2d6df-a663-7000-9e1c-09aa13a88e62', 0, 1798901314100, 1, 120, 108, '{"events":[{"at":1798901314100,"state":"submitted"},{"at":1798901314100,"state":"working"}],"metadata":{}}', '[]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"It is running at the crash"}],"messageId":"m11"}],"input":{}}');
INSERT INTO public.turns VALUES (1798900591000, '01a2d6df-a7df-7000-b8f1-adb1637b4201', '01a2d6df-a7df-8000-b8f1-adb1637b4201', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1189, '[{"id":"01a2d6df-a7df-7001-84d4-8aa7cf6a6748","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"A turn whose task is gone"}],"messageId":"m1"}],"input":{}}');
INSERT INTO public.turns VALUES (1798901311030, '01a2d6df-b004-7000-9129-f3614098d46f', '01a2d6df-b004-8000-9129-f3614098d46f', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1176, '[{"id":"01a2d6df-b005-7000-b1c5-ef1f52753c49","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"First of two"}],"messageId":"m4"}],"input":{}}');
INSERT INTO public.turns VALUES (1798901311040, '01a2d6df-b19c-7000-a076-b67c361fd27a', '01a2d6df-b004-8000-9129-f3614098d46f', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1177, '[{"id":"01a2d6df-b19c-7001-869c-fddfd095e37c","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"Second of two"}],"messageId":"m5"}],"input":{}}');
INSERT INTO public.turns VALUES (1798901311050, '01a2d6df-b33a-7000-b274-50249b0a86b5', 'own-context', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1191, '[{"id":"01a2d6df-b33a-7001-bfe1-51eeb70399d1","parts":[{"kind":"text","text":"Noted ✓"}]}]', '{"history":[{"role":"user","parts":[{"kind":"text","text":"In the caller''s own context"}],"messageId":"m6"}],"input":{}}');
INSERT INTO public.usage_totals VALUES (60000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'model', 1798900560000, 'p', 'm', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '*', 'all', 1798900560000, '', '', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '*', 'model', 1798900560000, 'p', 'm', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '*', 'key', 1798900560000, '', '01a2d6df-a6d0-7000-989a-60a92c62c198', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'all', 1798900560000, '', '', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '*', 'all', 1798848000000, '', '', 8, 7, 1, 0, 0, 0, 70, 0, 0, 35, 0, 140000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '*', 'all', 1798901280000, '', '', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'all', 1798898400000, '', '', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '*', 'all', 1798675200000, '', '', 8, 7, 1, 0, 0, 0, 70, 0, 0, 35, 0, 140000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '*', 'all', 1798898400000, '', '', 8, 7, 1, 0, 0, 0, 70, 0, 0, 35, 0, 140000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '*', 'model', 1798675200000, 'p', 'm', 8, 7, 1, 0, 0, 0, 70, 0, 0, 35, 0, 140000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '*', 'model', 1798848000000, 'p', 'm', 8, 7, 1, 0, 0, 0, 70, 0, 0, 35, 0, 140000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'model', 1798848000000, 'p', 'm', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'model', 1798675200000, 'p', 'm', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'model', 1798848000000, 'p', 'm', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'model', 1798901280000, 'p', 'm', 6, 5, 1, 0, 0, 0, 50, 0, 0, 25, 0, 100000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'all', 1798848000000, '', '', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '*', 'key', 1798848000000, '', '01a2d6df-a6d0-7000-989a-60a92c62c198', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '*', 'key', 1798848000000, '', '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'all', 1798898400000, '', '', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '*', 'key', 1798898400000, '', '01a2d6df-a6d0-7000-989a-60a92c62c198', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'all', 1798675200000, '', '', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '*', 'key', 1798901280000, '', '01a2d6df-a6d0-7000-989a-60a92c62c198', 6, 5, 1, 0, 0, 0, 50, 0, 0, 25, 0, 100000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'model', 1798901280000, 'p', 'm', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '*', 'model', 1798901280000, 'p', 'm', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'all', 1798901280000, '', '', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'all', 1798901280000, '', '', 6, 5, 1, 0, 0, 0, 50, 0, 0, 25, 0, 100000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'model', 1798675200000, 'p', 'm', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'model', 1798898400000, 'p', 'm', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '*', 'key', 1798898400000, '', '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (86400000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'all', 1798848000000, '', '', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '*', 'key', 1798675200000, '', '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 'all', 1798675200000, '', '', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '01a2d6df-a6d0-7000-989a-60a92c62c198', 'model', 1798898400000, 'p', 'm', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (604800000, '*', 'key', 1798675200000, '', '01a2d6df-a6d0-7000-989a-60a92c62c198', 7, 6, 1, 0, 0, 0, 60, 0, 0, 30, 0, 120000000, 0);
INSERT INTO public.usage_totals VALUES (60000, '*', 'key', 1798901280000, '', '01a2d6df-a6d7-7000-a50b-2deae8f6a646', 1, 1, 0, 0, 0, 0, 10, 0, 0, 5, 0, 20000000, 0);
INSERT INTO public.usage_totals VALUES (3600000, '*', 'model', 1798898400000, 'p', 'm', 8, 7, 1, 0, 0, 0, 70, 0, 0, 35, 0, 140000000, 0);
INSERT INTO public.webhooks VALUES ('01a2d6df-b9aa-7000-9487-c8882eb96e1c', 'hook', '01a2d6df-b9aa-7001-b380-6c96dfebd60e', '01a2d6df-a6d0-7000-989a-60a92c62c198', 'http://127.0.0.1:33539', 1, 1, -1, 2, 1798901315100, '{"version":"0.3","id":"hook","url":"http://127.0.0.1:33539","token":"webhook-token"}');
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.conductor_cursors
    ADD CONSTRAINT conductor_cursors_pkey PRIMARY KEY (hub_url);
ALTER TABLE ONLY public.conductor_tasks
    ADD CONSTRAINT conductor_tasks_pkey PRIMARY KEY (hub_id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY public.long_inputs
    ADD CONSTRAINT long_inputs_pkey PRIMARY KEY (task_id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.quota_counts
    ADD CONSTRAINT quota_counts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (node);
ALTER TABLE ONLY public.routing_decisions
    ADD CONSTRAINT routing_decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.spend
    ADD CONSTRAINT spend_pkey PRIMARY KEY (owner, period);
ALTER TABLE ONLY public.store_format
    ADD CONSTRAINT store_format_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (at, task_id);
ALTER TABLE ONLY public.usage_totals
    ADD CONSTRAINT usage_totals_pkey PRIMARY KEY (span, scope, facet, bucket, provider, name);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (task_id, id);
CREATE INDEX ledger_by_owner ON public.ledger USING btree (owner, task_id);
CREATE INDEX routing_decisions_task ON public.routing_decisions USING btree (task_id);
CREATE INDEX tasks_by_state ON public.tasks USING btree (state, updated_at, id, owner, skill, context_id);
CREATE INDEX turns_by_context ON public.turns USING btree (context_id, owner, at, bytes);
CREATE INDEX webhooks_pending ON public.webhooks USING btree (due_at) WHERE (pending = 1);
ALTER TABLE ONLY public.long_inputs
    ADD CONSTRAINT long_inputs_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
