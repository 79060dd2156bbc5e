import { assertEquals } from "@std/assert";

export function assertTrace({ resilience_trace: trace }, expected) {
  assertEquals(trace.map(({ event, provider }) => `${event} ${provider}`), expected);
}
