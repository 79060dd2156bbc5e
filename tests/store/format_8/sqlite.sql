PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE store_format (
      id INTEGER PRIMARY KEY, version INTEGER NOT NULL, checks BIGINT NOT NULL);
INSERT INTO store_format VALUES(1,8,0);
CREATE TABLE tasks (
    id TEXT PRIMARY KEY,
    context_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    skill TEXT NOT NULL,
    state TEXT NOT NULL,
    node TEXT,
    version INTEGER NOT NULL,
    updated_at BIGINT NOT NULL,
    opens_conversation INTEGER NOT NULL,
    input_bytes BIGINT NOT NULL,
    output_bytes BIGINT NOT NULL,
    progress TEXT NOT NULL,
    artifacts TEXT NOT NULL,
    input TEXT NOT NULL
  );
INSERT INTO tasks VALUES('01a2d6df-90ce-7000-83f7-825c7016e0d3','01a2d6df-90ce-8000-83f7-825c7016e0d3','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','completed',NULL,1,1798901303010,1,126,1071,'{"events":[{"at":1798901303010,"state":"submitted"},{"at":1798901303010,"state":"working"},{"at":1798901303010,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001013,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:23.010Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}','[{"id":"01a2d6df-90ce-7001-b641-ab8eea3ff3d3","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"A first turn, it''s not yet copied"}],"messageId":"m2"}],"input":{}}');
INSERT INTO tasks VALUES('01a2d6df-9266-7000-b4e9-337c2cc7cf47','01a2d6df-9266-8000-b4e9-337c2cc7cf47','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','completed',NULL,1,1798901303020,1,2212,1071,'{"events":[{"at":1798901303020,"state":"submitted"},{"at":1798901303020,"state":"working"},{"at":1798901303020,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001716,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:23.020Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}','[{"id":"01a2d6df-9266-7001-a6b6-12e67629bc27","parts":[{"kind":"text","text":"Noted ✓"}]}]','');
INSERT INTO tasks VALUES('01a2d6df-93fd-7000-9816-b70a94b124ec','01a2d6df-93fd-8000-9816-b70a94b124ec','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','completed',NULL,1,1798901303030,1,105,1071,'{"events":[{"at":1798901303030,"state":"submitted"},{"at":1798901303030,"state":"working"},{"at":1798901303030,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001007,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:23.030Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}','[{"id":"01a2d6df-93fd-7001-bb45-6a3ead3983a9","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"First of two"}],"messageId":"m4"}],"input":{}}');
INSERT INTO tasks VALUES('01a2d6df-9594-7000-90e4-2d65553a43dd','01a2d6df-93fd-8000-9816-b70a94b124ec','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','completed',NULL,1,1798901303040,0,106,1071,'{"events":[{"at":1798901303040,"state":"submitted"},{"at":1798901303040,"state":"working"},{"at":1798901303040,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001022,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:23.040Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}','[{"id":"01a2d6df-9595-7000-ba6b-ed4719324978","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"Second of two"}],"messageId":"m5"}],"input":{}}');
INSERT INTO tasks VALUES('01a2d6df-9735-7000-b96d-dcac79d9c40d','own-context','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','completed',NULL,1,1798901303050,0,120,1071,'{"events":[{"at":1798901303050,"state":"submitted"},{"at":1798901303050,"state":"working"},{"at":1798901303050,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001011,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:23.050Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}','[{"id":"01a2d6df-9736-7000-bce2-2be7353a7327","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"In the caller''s own context"}],"messageId":"m6"}],"input":{}}');
INSERT INTO tasks VALUES('01a2d6df-98d2-7000-9cba-8a16da939f3d','01a2d6df-98d2-8000-9cba-8a16da939f3d','01a2d6df-8acf-7000-9533-f508e8b1e55f','smart-routing','completed',NULL,1,1798901303060,0,84,1071,'{"events":[{"at":1798901303060,"state":"submitted"},{"at":1798901303060,"state":"working"},{"at":1798901303060,"state":"completed"}],"metadata":{"routing_explanation":"Selected m via provider \"p\" (latency: 0ms, cost: $0.00002). Why: auto: the best score for health, quota, cost, latency and fit.","requested_combo":null,"dispatched_model":"auto","response_model":"m","confirmed_combo":null,"provider":"p","cost_envelope":{"estimated":0.001009,"actual":0.00002,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:23.060Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15,"cache_read_tokens":0,"cache_write_tokens":0,"reasoning_tokens":0,"estimated":false},"finish_reason":"stop","truncated":false}}','[{"id":"01a2d6df-98d2-7001-9801-5189eb0fd405","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"OmniRoute''s dialect"}]}]}');
INSERT INTO tasks VALUES('01a2d6df-98d9-7000-b031-9f39f3fe25b9','01a2d6df-98d9-8000-b031-9f39f3fe25b9','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','failed',NULL,1,1798901303060,1,101,1148,'{"events":[{"at":1798901303060,"state":"submitted"},{"at":1798901303060,"state":"working"},{"at":1798901303060,"state":"failed","message":{"role":"assistant","messageId":"c399a312-9a1f-4bc3-8732-ce90fe2f00c3","parts":[{"kind":"text","text":"The provider found the request invalid. p/m failed (callers-fault): HTTP 400: Simulated 400."}]}}],"metadata":{"routing_explanation":"The provider found the request invalid. p/m failed (callers-fault): HTTP 400: Simulated 400.","requested_combo":null,"dispatched_model":"auto","response_model":null,"confirmed_combo":null,"provider":null,"cost_envelope":{"estimated":0.001006,"actual":0,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[{"event":"primary_selected","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","timestamp":"2027-01-02T14:48:23.060Z"},{"event":"attempt_failed","provider":"p","model":"m","reason":"callers-fault: HTTP 400: Simulated 400","timestamp":"2027-01-02T14:48:23.060Z"}],"policy_verdict":{"allowed":true,"reason":"Within the caller''s permissions and budget"},"usage":null,"finish_reason":null,"truncated":false}}','[]','{"history":[{"role":"user","parts":[{"kind":"text","text":"It fails"}],"messageId":"m7"}],"input":{}}');
INSERT INTO tasks VALUES('01a2d6df-9a71-7000-a6da-671bfdd0b0ee','01a2d6df-9a71-8000-a6da-671bfdd0b0ee','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','rejected',NULL,1,1798901303070,1,117,921,'{"events":[{"at":1798901303070,"state":"submitted"},{"at":1798901303070,"state":"working"},{"at":1798901303070,"state":"rejected","message":{"role":"assistant","messageId":"3ca5492c-dbca-4b50-9c47-076037cf23c2","parts":[{"kind":"text","text":"No target fits the budget. p/m was skipped: it is not free, and a budget of 0 allows free models only."}]}}],"metadata":{"routing_explanation":"No target fits the budget. p/m was skipped: it is not free, and a budget of 0 allows free models only.","requested_combo":null,"dispatched_model":"auto","response_model":null,"confirmed_combo":null,"provider":null,"cost_envelope":{"estimated":0.001008,"actual":0,"actual_is_estimate":false,"currency":"USD"},"resilience_trace":[],"policy_verdict":{"allowed":false,"reason":"No target fits the budget. p/m was skipped: it is not free, and a budget of 0 allows free models only."},"usage":null,"finish_reason":null,"truncated":false}}','[]','{"history":[{"role":"user","parts":[{"kind":"text","text":"It is rejected"}],"messageId":"m8"}],"input":{"budget":0}}');
INSERT INTO tasks VALUES('01a2d6df-9c08-7000-b38a-6a3a2282d29f','01a2d6df-9c08-8000-b38a-6a3a2282d29f','01a2d6df-8abd-7000-9662-85f2e8004b3a','asking','cancelled',NULL,2,1798901303090,1,215,464,'{"events":[{"at":1798901303080,"state":"submitted"},{"at":1798901303080,"state":"working"},{"at":1798901303080,"state":"input-required","message":{"role":"assistant","parts":[{"kind":"text","text":"Which one?"}],"messageId":"6adb54f1-313b-4b79-82fa-81e6c6f5dd91"}},{"at":1798901303090,"state":"cancelled","message":{"role":"assistant","messageId":"5c69d50b-7302-46cd-8499-86626f0fbaef","parts":[{"kind":"text","text":"The task was cancelled."}]}}],"metadata":{}}','[]','{"history":[{"role":"user","parts":[{"kind":"text","text":"It is cancelled"},{"kind":"data","data":{"n":1}},{"kind":"bytes","base64":"aGk=","mediaType":"image/png","filename":"a.png"}],"messageId":"m9"}],"input":{}}');
INSERT INTO tasks VALUES('01a2d6df-9daf-7000-bd51-0caca4f9203e','01a2d6df-9daf-8000-bd51-0caca4f9203e','01a2d6df-8abd-7000-9662-85f2e8004b3a','asking','input-required',NULL,1,1798901303090,1,98,282,'{"events":[{"at":1798901303090,"state":"submitted"},{"at":1798901303090,"state":"working"},{"at":1798901303090,"state":"input-required","message":{"role":"assistant","messageId":"9b5a8adb-a635-4b5a-a8b5-5112af5e3f3e","parts":[{"kind":"text","text":"Which one?"}]}}],"metadata":{}}','[]','{"history":[{"role":"user","parts":[{"kind":"text","text":"Pick"}],"messageId":"m10"}],"input":{}}');
INSERT INTO tasks VALUES('01a2d6df-9f94-7000-b206-61dca4acbfe5','01a2d6df-9f93-7000-934c-c24e3545d228','operator','conductor','submitted',NULL,1,1798901303100,0,140,114,'{"events":[{"at":1798901303100,"state":"submitted"}],"metadata":{"conductor":{"task_id":"job-1","mode":"solo"}}}','[]','{"history":[{"role":"user","parts":[{"kind":"text","text":"Fix it"}]}],"input":{"conductor":{"repo":{"url":"https://example.com/app.git"}}}}');
INSERT INTO tasks VALUES('01a2d6df-a46b-7000-b72f-ffc4f87e7b3f','01a2d6df-a46b-8000-b72f-ffc4f87e7b3f','01a2d6df-8abd-7000-9662-85f2e8004b3a','smart-routing','working','01a2d6df-8a8e-7000-a56f-4ea067f68b6b',0,1798901306100,1,120,108,'{"events":[{"at":1798901306100,"state":"submitted"},{"at":1798901306100,"state":"working"}],"metadata":{}}','[]','{"history":[{"role":"user","parts":[{"kind":"text","text":"It is running at the crash"}],"messageId":"m11"}],"input":{}}');
CREATE TABLE turns (
    at BIGINT NOT NULL,
    task_id TEXT NOT NULL,
    context_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    artifacts TEXT NOT NULL,
    input TEXT NOT NULL,
    PRIMARY KEY (at, task_id)
  );
INSERT INTO turns VALUES(1798900583000,'01a2d6df-8bed-7000-b687-a82b9c6bfc35','01a2d6df-8bed-8000-b687-a82b9c6bfc35','01a2d6df-8abd-7000-9662-85f2e8004b3a',1189,'[{"id":"01a2d6df-8bee-7000-a7ad-7ef0ad609efa","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"A turn whose task is gone"}],"messageId":"m1"}],"input":{}}');
INSERT INTO turns VALUES(1798901303030,'01a2d6df-93fd-7000-9816-b70a94b124ec','01a2d6df-93fd-8000-9816-b70a94b124ec','01a2d6df-8abd-7000-9662-85f2e8004b3a',1176,'[{"id":"01a2d6df-93fd-7001-bb45-6a3ead3983a9","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"First of two"}],"messageId":"m4"}],"input":{}}');
INSERT INTO turns VALUES(1798901303040,'01a2d6df-9594-7000-90e4-2d65553a43dd','01a2d6df-93fd-8000-9816-b70a94b124ec','01a2d6df-8abd-7000-9662-85f2e8004b3a',1177,'[{"id":"01a2d6df-9595-7000-ba6b-ed4719324978","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"Second of two"}],"messageId":"m5"}],"input":{}}');
INSERT INTO turns VALUES(1798901303050,'01a2d6df-9735-7000-b96d-dcac79d9c40d','own-context','01a2d6df-8abd-7000-9662-85f2e8004b3a',1191,'[{"id":"01a2d6df-9736-7000-bce2-2be7353a7327","parts":[{"kind":"text","text":"Noted ✓"}]}]','{"history":[{"role":"user","parts":[{"kind":"text","text":"In the caller''s own context"}],"messageId":"m6"}],"input":{}}');
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    secret_hash TEXT NOT NULL,
    details TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    revoked INTEGER NOT NULL);
INSERT INTO credentials VALUES('01a2d6df-8abd-7000-9662-85f2e8004b3a','key','DdLNdGjVo5EKuAZEycmKTuHMg6V9QtO1CWN1NeqJiM0=','{"kind":"key","hint":"f1e5","name":"research","scopes":[],"allowedTargets":["p"],"budget":{"usd":5,"period":"month"},"requestsPerMinute":600}',1798900583000,0);
INSERT INTO credentials VALUES('01a2d6df-8acf-7000-9533-f508e8b1e55f','key','/IKX70Xak7ETo2gukC06cXdRoauNwBy8ktMyKUR8vos=','{"kind":"key","hint":"68bb","name":"retired","scopes":[],"allowedTargets":null,"budget":null,"requestsPerMinute":null}',1798900583000,1);
INSERT INTO credentials VALUES('01a2d6df-8ad2-7000-ad1c-ebe69eb77ae2','token','99uxkoXKSWyp1Q83qkQifyAJJq+kkz2ltOkX2LPxkfw=','{"kind":"token","hint":"a35a","name":"metrics","scope":"read"}',1798900583000,0);
INSERT INTO credentials VALUES('password','password','scrypt$UF4g85edLBgptCF/1yHMRA==$KlTj1mkiWwLZyMocgUwBqVJfF44gu3ZBacHKNwtV3jk=','{"kind":"password"}',1798900583000,0);
INSERT INTO credentials VALUES('01a2d6df-8b6c-7000-b41e-4599300b9a10','session','FIw6yI6kmmP23R43TasuJK2tNhqeRPbOUuJy6F0gMOY=','{"kind":"session","expiresAt":1799505383000}',1798900583000,0);
INSERT INTO credentials VALUES('01a2d6df-8be0-7000-b55b-07efa4a8d9a0','session','yp5A6+hfVi/Mo0eWkrfYLbQdn7bC7NabEMsRa+zF0D8=','{"kind":"session","expiresAt":1799505383000}',1798900583000,0);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO settings VALUES('a2aEnabled','true');
INSERT INTO settings VALUES('requireLogin','false');
CREATE TABLE attempts (
  id TEXT NOT NULL,
  task_id TEXT NOT NULL,
  owner TEXT NOT NULL,
  provider TEXT NOT NULL,
  model TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  latency_ms BIGINT,
  outcome TEXT NOT NULL DEFAULT 'interrupted',
  cost BIGINT,
  estimated INTEGER NOT NULL DEFAULT 1,
  input_tokens BIGINT NOT NULL,
  cache_read_tokens BIGINT NOT NULL DEFAULT 0,
  cache_write_tokens BIGINT NOT NULL DEFAULT 0,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL DEFAULT 0,
    node TEXT NOT NULL,
    day TEXT NOT NULL,
    reserved BIGINT NOT NULL,
    state TEXT NOT NULL DEFAULT 'open',
    PRIMARY KEY (id));
INSERT INTO attempts VALUES('01a2d6df-a46c-7001-8f9b-a010650043b4','01a2d6df-a46b-7000-b72f-ffc4f87e7b3f','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798901306100,NULL,'interrupted',267000000,1,11,0,0,100,0,'01a2d6df-8a8e-7000-a56f-4ea067f68b6b','2027-01-02',267000000,'open');
CREATE TABLE ledger (
  id TEXT NOT NULL,
  task_id TEXT NOT NULL,
  owner TEXT NOT NULL,
  provider TEXT NOT NULL,
  model TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  latency_ms BIGINT,
  outcome TEXT NOT NULL DEFAULT 'interrupted',
  cost BIGINT,
  estimated INTEGER NOT NULL DEFAULT 1,
  input_tokens BIGINT NOT NULL,
  cache_read_tokens BIGINT NOT NULL DEFAULT 0,
  cache_write_tokens BIGINT NOT NULL DEFAULT 0,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL DEFAULT 0, PRIMARY KEY (task_id, id));
INSERT INTO ledger VALUES('01a2d6df-8bf1-7000-b6bf-8409a4dea07b','01a2d6df-8bed-7000-b687-a82b9c6bfc35','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798900583000,0,'ok',20000000,0,10,0,0,5,0);
INSERT INTO ledger VALUES('01a2d6df-90ce-7002-9b1d-3b7fa2fe99a3','01a2d6df-90ce-7000-83f7-825c7016e0d3','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798901303010,0,'ok',20000000,0,10,0,0,5,0);
INSERT INTO ledger VALUES('01a2d6df-9267-7000-9620-ec4e8a4598a7','01a2d6df-9266-7000-b4e9-337c2cc7cf47','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798901303020,0,'ok',20000000,0,10,0,0,5,0);
INSERT INTO ledger VALUES('01a2d6df-93fe-7000-9f30-f25e9d31ada7','01a2d6df-93fd-7000-9816-b70a94b124ec','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798901303030,0,'ok',20000000,0,10,0,0,5,0);
INSERT INTO ledger VALUES('01a2d6df-959f-7000-b0d1-63a2693443fe','01a2d6df-9594-7000-90e4-2d65553a43dd','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798901303040,0,'ok',20000000,0,10,0,0,5,0);
INSERT INTO ledger VALUES('01a2d6df-9736-7001-a4d2-3cdabc89de09','01a2d6df-9735-7000-b96d-dcac79d9c40d','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798901303050,0,'ok',20000000,0,10,0,0,5,0);
INSERT INTO ledger VALUES('01a2d6df-98d2-7002-8c6f-a7687ab7dc2a','01a2d6df-98d2-7000-9cba-8a16da939f3d','01a2d6df-8acf-7000-9533-f508e8b1e55f','p','m',1798901303060,0,'ok',20000000,0,10,0,0,5,0);
INSERT INTO ledger VALUES('01a2d6df-98d9-7002-ab40-94ccfce46fff','01a2d6df-98d9-7000-b031-9f39f3fe25b9','01a2d6df-8abd-7000-9662-85f2e8004b3a','p','m',1798901303060,0,'callers-fault',0,0,0,0,0,0,0);
CREATE TABLE spend (
    owner TEXT NOT NULL,
    period TEXT NOT NULL,
    spent BIGINT NOT NULL,
    reserved BIGINT NOT NULL,
    PRIMARY KEY (owner, period));
INSERT INTO spend VALUES('01a2d6df-8abd-7000-9662-85f2e8004b3a','2027-01',120000000,267000000);
INSERT INTO spend VALUES('01a2d6df-8abd-7000-9662-85f2e8004b3a','2027-01-02',120000000,267000000);
INSERT INTO spend VALUES('01a2d6df-8acf-7000-9533-f508e8b1e55f','2027-01',20000000,0);
INSERT INTO spend VALUES('01a2d6df-8acf-7000-9533-f508e8b1e55f','2027-01-02',20000000,0);
CREATE TABLE usage_totals (
    span BIGINT NOT NULL,
    scope TEXT NOT NULL,
    facet TEXT NOT NULL,
    bucket BIGINT NOT NULL,
    provider TEXT NOT NULL,
    name TEXT NOT NULL,
    requests BIGINT NOT NULL,
    answered BIGINT NOT NULL,
    errors BIGINT NOT NULL,
    estimated_requests BIGINT NOT NULL,
    unpriced_requests BIGINT NOT NULL,
    answer_ms BIGINT NOT NULL,
    input_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL,
    cache_write_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    reasoning_tokens BIGINT NOT NULL,
    cost BIGINT NOT NULL,
    estimated_cost BIGINT NOT NULL,
    PRIMARY KEY (span, scope, facet, bucket, provider, name));
INSERT INTO usage_totals VALUES(60000,'*','all',1798900560000,'','',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(60000,'*','key',1798900560000,'','01a2d6df-8abd-7000-9662-85f2e8004b3a',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(60000,'*','model',1798900560000,'p','m',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(60000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','all',1798900560000,'','',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(60000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','model',1798900560000,'p','m',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(3600000,'*','all',1798898400000,'','',8,7,1,0,0,0,70,0,0,35,0,140000000,0);
INSERT INTO usage_totals VALUES(3600000,'*','key',1798898400000,'','01a2d6df-8abd-7000-9662-85f2e8004b3a',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(3600000,'*','model',1798898400000,'p','m',8,7,1,0,0,0,70,0,0,35,0,140000000,0);
INSERT INTO usage_totals VALUES(3600000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','all',1798898400000,'','',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(3600000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','model',1798898400000,'p','m',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(86400000,'*','all',1798848000000,'','',8,7,1,0,0,0,70,0,0,35,0,140000000,0);
INSERT INTO usage_totals VALUES(86400000,'*','key',1798848000000,'','01a2d6df-8abd-7000-9662-85f2e8004b3a',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(86400000,'*','model',1798848000000,'p','m',8,7,1,0,0,0,70,0,0,35,0,140000000,0);
INSERT INTO usage_totals VALUES(86400000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','all',1798848000000,'','',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(86400000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','model',1798848000000,'p','m',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(604800000,'*','all',1798675200000,'','',8,7,1,0,0,0,70,0,0,35,0,140000000,0);
INSERT INTO usage_totals VALUES(604800000,'*','key',1798675200000,'','01a2d6df-8abd-7000-9662-85f2e8004b3a',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(604800000,'*','model',1798675200000,'p','m',8,7,1,0,0,0,70,0,0,35,0,140000000,0);
INSERT INTO usage_totals VALUES(604800000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','all',1798675200000,'','',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(604800000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','model',1798675200000,'p','m',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(60000,'*','all',1798901280000,'','',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(60000,'*','key',1798901280000,'','01a2d6df-8abd-7000-9662-85f2e8004b3a',6,5,1,0,0,0,50,0,0,25,0,100000000,0);
INSERT INTO usage_totals VALUES(60000,'*','key',1798901280000,'','01a2d6df-8acf-7000-9533-f508e8b1e55f',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(60000,'*','model',1798901280000,'p','m',7,6,1,0,0,0,60,0,0,30,0,120000000,0);
INSERT INTO usage_totals VALUES(60000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','all',1798901280000,'','',6,5,1,0,0,0,50,0,0,25,0,100000000,0);
INSERT INTO usage_totals VALUES(60000,'01a2d6df-8abd-7000-9662-85f2e8004b3a','model',1798901280000,'p','m',6,5,1,0,0,0,50,0,0,25,0,100000000,0);
INSERT INTO usage_totals VALUES(60000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','all',1798901280000,'','',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(60000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','model',1798901280000,'p','m',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(3600000,'*','key',1798898400000,'','01a2d6df-8acf-7000-9533-f508e8b1e55f',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(3600000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','all',1798898400000,'','',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(3600000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','model',1798898400000,'p','m',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(86400000,'*','key',1798848000000,'','01a2d6df-8acf-7000-9533-f508e8b1e55f',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(86400000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','all',1798848000000,'','',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(86400000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','model',1798848000000,'p','m',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(604800000,'*','key',1798675200000,'','01a2d6df-8acf-7000-9533-f508e8b1e55f',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(604800000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','all',1798675200000,'','',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
INSERT INTO usage_totals VALUES(604800000,'01a2d6df-8acf-7000-9533-f508e8b1e55f','model',1798675200000,'p','m',1,1,0,0,0,0,10,0,0,5,0,20000000,0);
CREATE TABLE routing_decisions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
  );
INSERT INTO routing_decisions VALUES('01a2d6df-8c0c-7000-b252-828dd4480ac6','01a2d6df-8bed-7000-b687-a82b9c6bfc35','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798900583000,'{"id":"01a2d6df-8c0c-7000-b252-828dd4480ac6","taskId":"01a2d6df-8bed-7000-b687-a82b9c6bfc35","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:36:23.000Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":1,"factors":{"health":1,"quota":1,"cost":1,"latency":1,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-90d2-7000-9cb0-21e3994ae540','01a2d6df-90ce-7000-83f7-825c7016e0d3','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798901303010,'{"id":"01a2d6df-90d2-7000-9cb0-21e3994ae540","taskId":"01a2d6df-90ce-7000-83f7-825c7016e0d3","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:48:23.010Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9690000000000001,"factors":{"health":1,"quota":0.99,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-926a-7000-afaf-adad749ec49d','01a2d6df-9266-7000-b4e9-337c2cc7cf47','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798901303020,'{"id":"01a2d6df-926a-7000-afaf-adad749ec49d","taskId":"01a2d6df-9266-7000-b4e9-337c2cc7cf47","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:48:23.020Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.968,"factors":{"health":1,"quota":0.98,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-9400-7000-ac73-339af2cb7b3b','01a2d6df-93fd-7000-9816-b70a94b124ec','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798901303030,'{"id":"01a2d6df-9400-7000-ac73-339af2cb7b3b","taskId":"01a2d6df-93fd-7000-9816-b70a94b124ec","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:48:23.030Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9670000000000001,"factors":{"health":1,"quota":0.97,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-95a2-7000-bd2e-2d7917ff49c6','01a2d6df-9594-7000-90e4-2d65553a43dd','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798901303040,'{"id":"01a2d6df-95a2-7000-bd2e-2d7917ff49c6","taskId":"01a2d6df-9594-7000-90e4-2d65553a43dd","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:48:23.040Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.966,"factors":{"health":1,"quota":0.96,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-9739-7000-b21f-992b3254fdba','01a2d6df-9735-7000-b96d-dcac79d9c40d','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798901303050,'{"id":"01a2d6df-9739-7000-b21f-992b3254fdba","taskId":"01a2d6df-9735-7000-b96d-dcac79d9c40d","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:48:23.050Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9650000000000001,"factors":{"health":1,"quota":0.95,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-98d5-7000-837d-f12e923f7c78','01a2d6df-98d2-7000-9cba-8a16da939f3d','01a2d6df-8acf-7000-9533-f508e8b1e55f',1798901303060,'{"id":"01a2d6df-98d5-7000-837d-f12e923f7c78","taskId":"01a2d6df-98d2-7000-9cba-8a16da939f3d","owner":"01a2d6df-8acf-7000-9533-f508e8b1e55f","timestamp":"2027-01-02T14:48:23.060Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"answered","provider":"p","model":"m","reason":"auto: the best score for health, quota, cost, latency and fit","latencyMs":0,"cost":0.00002,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.964,"factors":{"health":1,"quota":0.94,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"success","latencyMs":0,"cost":0.00002}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-98de-7000-9262-9423e9be6789','01a2d6df-98d9-7000-b031-9f39f3fe25b9','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798901303060,'{"id":"01a2d6df-98de-7000-9262-9423e9be6789","taskId":"01a2d6df-98d9-7000-b031-9f39f3fe25b9","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:48:23.060Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"failed","provider":null,"model":null,"reason":"The provider found the request invalid.","latencyMs":0,"cost":0,"costIsEstimate":false,"candidates":[{"target":"p/m","score":0.9630000000000001,"factors":{"health":1,"quota":0.93,"cost":1,"latency":0.8,"fit":1}}],"skipped":[],"moreSkipped":false,"attempts":[{"target":"p/m","connectionId":"p","outcome":"callers-fault","status":400,"latencyMs":0,"cost":0}]}');
INSERT INTO routing_decisions VALUES('01a2d6df-9a72-7000-8579-3f3d385b6309','01a2d6df-9a71-7000-a6da-671bfdd0b0ee','01a2d6df-8abd-7000-9662-85f2e8004b3a',1798901303070,'{"id":"01a2d6df-9a72-7000-8579-3f3d385b6309","taskId":"01a2d6df-9a71-7000-a6da-671bfdd0b0ee","owner":"01a2d6df-8abd-7000-9662-85f2e8004b3a","timestamp":"2027-01-02T14:48:23.070Z","requested":"auto","requestedCombo":null,"combo":null,"strategy":"auto","outcome":"refused","provider":null,"model":null,"reason":"No target fits the budget.","latencyMs":0,"cost":0,"costIsEstimate":false,"candidates":[],"skipped":[{"target":"p/m","reason":"it is not free, and a budget of 0 allows free models only"}],"moreSkipped":false,"attempts":[]}');
CREATE TABLE quota_counts (
    name TEXT PRIMARY KEY,
    ends_at BIGINT NOT NULL,
    used BIGINT NOT NULL
  );
INSERT INTO quota_counts VALUES('p requestsPerDay',1798934400000,8);
CREATE TABLE webhooks (
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    position TEXT NOT NULL,
    owner TEXT NOT NULL,
    origin TEXT NOT NULL,
    pending INTEGER NOT NULL,
    delivered INTEGER NOT NULL,
    task_version INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    due_at BIGINT NOT NULL,
    config TEXT NOT NULL,
    PRIMARY KEY (task_id, id)
  );
INSERT INTO webhooks VALUES('01a2d6df-9daf-7000-bd51-0caca4f9203e','hook','01a2d6df-9daf-7001-882e-c78831cb2181','01a2d6df-8abd-7000-9662-85f2e8004b3a','http://127.0.0.1:36869',1,1,-1,2,1798901307100,'{"version":"0.3","id":"hook","url":"http://127.0.0.1:36869","token":"webhook-token"}');
CREATE TABLE conductor_tasks (hub_id TEXT PRIMARY KEY, task_id TEXT NOT NULL);
INSERT INTO conductor_tasks VALUES('job-1','01a2d6df-9f94-7000-b206-61dca4acbfe5');
CREATE TABLE conductor_cursors (hub_url TEXT PRIMARY KEY, last_event_id TEXT NOT NULL);
CREATE TABLE nodes (id TEXT PRIMARY KEY, beats BIGINT NOT NULL);
CREATE TABLE receipts (
    node TEXT PRIMARY KEY,
    serial BIGINT NOT NULL,
    written_at BIGINT NOT NULL
  );
CREATE TABLE long_inputs (
    task_id TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    body TEXT NOT NULL
  );
INSERT INTO long_inputs VALUES('01a2d6df-9266-7000-b4e9-337c2cc7cf47','{"history":[{"role":"user","parts":[{"kind":"text","text":"A long first turn. 012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789"}],"messageId":"m3"}],"input":{}}');
CREATE INDEX tasks_by_state ON tasks (state, updated_at, id, owner, skill, context_id);
CREATE INDEX turns_by_context ON turns (context_id, owner, at, bytes);
CREATE INDEX ledger_by_owner ON ledger (owner, task_id);
CREATE INDEX routing_decisions_task ON routing_decisions (task_id);
CREATE INDEX webhooks_pending ON webhooks (due_at) WHERE pending = 1;
COMMIT;
