// A call is one kind of request: `{ path, headers, body(), holds(replyText) }`. No body means GET.
import { ANSWER, TOKENS } from "./answer.ts";

export const PROMPT = "Explain in a few sentences why the sky is blue by day and red at sunset. ";

/** Checks for the whole answer. A stream must have every token in order, and then `ending`. */
function holdsAnswer(stream, ending) {
  if (!stream) return (text) => text.includes(ANSWER);
  const pieces = [...TOKENS, ending];
  return (text) => {
    let at = 0;
    return pieces.every((piece) => (at = text.indexOf(piece, at)) >= 0);
  };
}

export function rpcCall(method, params, holds, headers) {
  const body = () => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: params() });
  return { path: "/a2a", headers, body, holds };
}

const metadata = { model: "auto" };
export const V1_HEADERS = { "a2a-version": "1.0" };

export function omnirouteCall({ stream, prompt = PROMPT, messages, model = "auto" } = {}) {
  const params = { messages: messages ?? [{ role: "user", content: prompt }], metadata: { model } };
  return rpcCall(
    stream ? "message/stream" : "message/send",
    () => params,
    holdsAnswer(stream, '"completed"'),
  );
}

export function v03Call({ stream, prompt = PROMPT } = {}) {
  const parts = [{ kind: "text", text: prompt }];
  const params = () => ({
    message: { kind: "message", messageId: crypto.randomUUID(), role: "user", parts },
    configuration: { blocking: true },
    metadata,
  });
  return rpcCall(
    stream ? "message/stream" : "message/send",
    params,
    holdsAnswer(stream, '"completed"'),
  );
}

export function v1Call({ stream, contextId, prompt = PROMPT } = {}) {
  const parts = [{ text: prompt }];
  const params = () => ({
    message: { messageId: crypto.randomUUID(), contextId, role: "ROLE_USER", parts },
    metadata,
  });
  const holds = holdsAnswer(stream, "TASK_STATE_COMPLETED");
  return rpcCall(stream ? "SendStreamingMessage" : "SendMessage", params, holds, V1_HEADERS);
}

export function chatCall({ stream, prompt = PROMPT } = {}) {
  const body = JSON.stringify({
    model: "m0",
    messages: [{ role: "user", content: prompt }],
    stream,
  });
  return { path: "/v1/chat/completions", body: () => body, holds: holdsAnswer(stream, "[DONE]") };
}

export const DIALECTS = { "OmniRoute": omnirouteCall, "A2A 0.3": v03Call, "A2A 1.0": v1Call };

/** The three dialects in turn. */
export function mixedCall(options) {
  const calls = Object.values(DIALECTS).map((make) => make(options));
  let turn = 0;
  return {
    path: "/a2a",
    body: () => calls[turn++ % calls.length].body(),
    holds: (text) => calls.some((call) => call.holds(text)),
  };
}

export const getCall = (path, expected) => ({ path, holds: (text) => text.includes(expected) });
