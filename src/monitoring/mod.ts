export { createMetrics, type Metrics } from "./metrics.ts";
export { testProvider, type TestServices } from "./test_call.ts";
