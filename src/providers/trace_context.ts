type Carrier = Record<string, string>;

/** What Deno registers, under the key that OpenTelemetry's API reads, when tracing is on. */
interface Telemetry {
  context?: { active(): unknown };
  propagation?: {
    inject(
      context: unknown,
      carrier: Carrier,
      setter: { set(carrier: Carrier, name: string, value: string): void },
    ): void;
  };
}

const REGISTRY = Symbol.for("opentelemetry.js.api.1");

const traceOnly = {
  set(carrier: Carrier, name: string, value: string): void {
    // Baggage is the caller's own data, and no business of a provider's.
    if (name === "traceparent" || name === "tracestate") carrier[name] = value;
  },
};

/** Adds the active trace to `headers`. Deno does this for `fetch`, but not for other sockets. */
export function withTraceContext(headers: Carrier): Carrier {
  const telemetry: Telemetry | undefined = Reflect.get(globalThis, REGISTRY);
  if (!telemetry?.propagation || !telemetry.context) return headers;
  const traced = { ...headers };
  telemetry.propagation.inject(telemetry.context.active(), traced, traceOnly);
  return traced;
}
