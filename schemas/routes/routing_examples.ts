const TARGET = "local/tiny";
const available = { available: true, availableAt: null, obstacle: null };
const trackRecord = { calls: 12, failures: 0, latencyMs: 410 };

export const decision = {
  id: "01a2f0c4-5b10-7000-8d3e-6f1c2a9b7e44",
  via: "a2a",
  taskId: "01a2f0c4-5a02-7000-b1c7-0e5d8a3f6c21",
  owner: "",
  timestamp: "2027-03-10T12:00:00.000Z",
  requested: "fast-coding",
  requestedCombo: "fast-coding",
  combo: "fast-coding",
  strategy: "priority",
  outcome: "answered",
  provider: "local",
  model: "tiny",
  reason: "fast-coding: the first available in order",
  latencyMs: 412,
  cost: 0.000021,
  costIsEstimate: false,
  candidates: [{ target: TARGET, score: 0 }],
  skipped: [],
  moreSkipped: false,
  attempts: [
    {
      target: TARGET,
      connectionId: "local:3f9a1c07",
      outcome: "success",
      latencyMs: 410,
      cost: 0.000021,
    },
  ],
};

export const provider = {
  id: "local",
  name: "local",
  protocol: "openai",
  capabilities: ["chat", "local"],
  freeTier: false,
  noAuth: false,
  oauth: null,
  modelCount: 1,
  connections: ["local:3f9a1c07"],
  health: "healthy",
  available: true,
  retryAfterMs: 0,
  breaker: { state: "closed", failures: 0, openUntil: null, retryAfterMs: 0 },
  holds: [],
  lastFailure: null,
  lastFailureReason: null,
  ...trackRecord,
  inFlight: 0,
};

export const model = {
  id: TARGET,
  provider: "local",
  model: "tiny",
  contextWindow: 8192,
  maxOutputTokens: 1024,
  price: { input: 0.1, output: 0.4 },
  free: false,
  images: false,
  pdfs: false,
  reasoning: false,
  uses: ["general"],
  ...available,
  ...trackRecord,
};

export const combo = {
  name: "fast-coding",
  strategy: "priority",
  hedgeAfterMs: null,
  targets: [{ target: TARGET, weight: 1, free: false, freeTier: false, ...available }],
};

const figures = {
  quotaUsed: 12,
  quotaTotal: 1000,
  percentRemaining: 98.8,
  resetAt: "2027-03-11T00:00:00.000Z",
};

export const quota = {
  provider: "local",
  connectionId: "local:3f9a1c07",
  ...figures,
  tokenStatus: "valid",
  usable: true,
  heldUntil: null,
  limits: [{ unit: "requestsPerDay", source: "config", model: null, remaining: 988, ...figures }],
};

export const health = {
  status: "healthy",
  providerSummary: { total: 1, healthy: 1, degradedCount: 0 },
  degradedProviders: [],
  activeRateLimits: 0,
  lockoutCount: 0,
  cooldowns: [],
  lockouts: [],
  checks: [],
  telemetry: { count: 12, avg: 412, p50: 398, p95: 520, p99: 520, errorRate: 0, uptime: 3600 },
};
