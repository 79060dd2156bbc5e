import type { Call } from "../a2a/mod.ts";
import { AgentError, type Caller } from "../core/mod.ts";
import type { Api, ApiContext } from "./api.ts";
import type { JsonBody } from "./body.ts";

// Deno makes a request's signal on first use, at a cost that a quick reply need not pay.
const WATCH_AFTER_MS = 50;

export function switchedOff(): AgentError {
  return new AgentError(
    "disabled",
    "A2A is switched off. Start the server with --enable, use the switch in the dashboard, or " +
      'send PATCH /api/settings {"a2aEnabled": true}.',
  );
}

export function callFrom(api: Api, c: ApiContext, caller: Caller, body?: JsonBody): Call {
  const request = c.req.raw;
  return {
    caller,
    baseUrl: api.gatekeeper.baseUrl(request, c.env),
    holdMemory: body?.hold,
    onHangUp(listener: () => void): () => void {
      let signal: AbortSignal | undefined;
      const stopTimer = api.realTime.after(WATCH_AFTER_MS, () => {
        signal = request.signal;
        if (signal.aborted) listener();
        else signal.addEventListener("abort", listener);
      });
      return () => {
        stopTimer();
        signal?.removeEventListener("abort", listener);
      };
    },
  };
}
