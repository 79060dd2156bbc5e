import type { z } from "zod";
import type { ChatCompletionRequest } from "../fronts/chat_completions.ts";
import type { OmniSendParams } from "../rpc/omniroute.ts";
import { EXAMPLE_PROMPT } from "../rpc/method_docs.ts";
import type { SmartRoutingInput } from "../skills/smart_routing.ts";

/** A request of the API reference's guide. Each works against the demo server, in this order. */
export interface GuideCall {
  /** As in `/docs/reference.json`. */
  operationId: string;
  headers?: Record<string, string>;
  /** The body, or a JSON-RPC method's params. */
  input: unknown;
}

type Routed<Params> = Params & { metadata?: z.input<typeof SmartRoutingInput> };

function sendOmniroute(input: Routed<z.input<typeof OmniSendParams>>): GuideCall {
  return { operationId: "omniroute.message_send", input };
}

function sendV1(input: Routed<{ message: object }>, operationId = "httpSendMessage"): GuideCall {
  return { operationId, input };
}

function say(messageId: string, text: string): object {
  return { messageId, role: "ROLE_USER", parts: [{ text }] };
}

const messages = [{ role: "user" as const, content: EXAMPLE_PROMPT }];

const weather = {
  name: "weather",
  parameters: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
};

export const GUIDE_CALLS: Readonly<Record<string, GuideCall>> = {
  "first-call": sendOmniroute({ messages }),
  "chat-completion": {
    operationId: "createChatCompletion",
    headers: { "x-omniroute-budget": "0.05" },
    input: { model: "auto", messages } satisfies z.input<typeof ChatCompletionRequest>,
  },
  "budget": sendOmniroute({ messages, metadata: { model: "auto/smart", budget: 0.05 } }),
  "refusal": sendOmniroute({
    messages,
    metadata: { model: "simulated-premium/sim-sage", budget: 0 },
  }),
  "stream": sendV1({ message: say("m-1", EXAMPLE_PROMPT) }, "httpSendStreamingMessage"),
  "conversation": sendV1({ message: { ...say("m-2", "My name is Ada."), contextId: "my-chat" } }),
  "tool-call": sendV1({
    message: say("m-3", "Will it rain in Rome?"),
    metadata: { tools: [{ type: "function", function: weather }], budget: 0.05 },
  }),
  "tool-result": sendV1({
    message: {
      messageId: "m-4",
      role: "ROLE_USER",
      taskId: "TASK_ID",
      parts: [{
        data: { id: "CALL_ID", name: weather.name, response: { rain: false } },
        metadata: { adk_type: "function_response" },
      }],
    },
  }),
  "error": sendV1({ message: say("m-5", EXAMPLE_PROMPT), metadata: { temperature: 9 } }),
};
