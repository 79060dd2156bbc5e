export { createMetrics, type Metrics } from "./metrics.ts";
export { testProvider, type TestServices } from "./test_call.ts";
export { type Alerts, startAlerts } from "./alerts/mod.ts";
