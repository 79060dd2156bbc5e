// A reasoning model behind each provider protocol, as strict as the real ones: it refuses another
// provider's signature, its own call without its signature, and a result that answers no call. It
// is written apart from the product's codecs, and keeps its own bill.
export const PROTOCOLS = ["openai", "anthropic", "gemini", "openai-responses"];
export const PRICE = { input: 1, output: 2 };
export const THOUGHT = "Let me think.";

const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];
const blocks = (content) => Array.isArray(content) ? content : [{ type: "text", text: content }];
const joinText = (content) => blocks(content ?? "").map(({ text }) => text ?? "").join("");
const named = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
const plain = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`);

/** `read` gives a request's tools, call ids and results; `whole` and `frames` write an answer. */
const WIRES = {
  "openai": {
    read: ({ tools = [], messages }) => ({
      tools: tools.map((tool) => tool.function?.name),
      callIds: messages.flatMap(({ tool_calls }) => tool_calls ?? []).map(({ id }) => id),
      results: messages.filter(({ role }) => role === "tool")
        .map(({ tool_call_id: id, content }) => ({ id, text: joinText(content) })),
    }),
    whole({ text, calls, signature, input, output }) {
      const message = {
        role: "assistant",
        content: text || null,
        tool_calls: calls.length === 0 ? undefined : calls.map(({ id, name, args }, at) => ({
          id,
          type: "function",
          function: { name, arguments: JSON.stringify(args) },
          extra_content: at > 0 ? undefined : { google: { thought_signature: signature } },
        })),
      };
      return {
        id: `chatcmpl-${crypto.randomUUID()}`,
        object: "chat.completion",
        created: 1,
        model: "m",
        choices: [{ index: 0, message, finish_reason: calls.length ? "tool_calls" : "stop" }],
        usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
      };
    },
    frames(answer) {
      const { choices: [{ message, finish_reason }], usage, ...heading } = this.whole(answer);
      const chunk = (choices, more) => ({
        ...heading,
        object: "chat.completion.chunk",
        choices,
        ...more,
      });
      const deltas = [
        { role: "assistant", content: "" },
        ...halves(answer.text).map((content) => ({ content })),
        ...(message.tool_calls ?? []).flatMap((call, index) => [
          { ...call, index, function: { ...call.function, arguments: "" } },
          ...halves(call.function.arguments).map((half) => ({
            index,
            function: { arguments: half },
          })),
        ]).map((piece) => ({ tool_calls: [piece] })),
      ];
      return [
        ...plain([
          ...deltas.map((delta) => chunk([{ index: 0, delta, finish_reason: null }])),
          chunk([{ index: 0, delta: {}, finish_reason }]),
          chunk([], { usage }),
        ]),
        "data: [DONE]\n\n",
      ];
    },
  },

  "anthropic": {
    read({ tools = [], messages }) {
      const all = messages.flatMap(({ content }) => blocks(content));
      return {
        tools: tools.map(({ name }) => name),
        callIds: all.filter(({ type }) => type === "tool_use").map(({ id }) => id),
        results: all.filter(({ type }) => type === "tool_result")
          .map(({ tool_use_id: id, content }) => ({ id, text: joinText(content) })),
        fault:
          messages.some(({ content }) =>
            blocks(content).some(({ type, thinking }, at) =>
              type === "thinking" && (at > 0 || thinking !== THOUGHT)
            )
          ) && "A thinking block was changed or moved",
      };
    },
    whole: ({ text, calls, signature, input, output }) => ({
      id: `msg_${crypto.randomUUID()}`,
      type: "message",
      role: "assistant",
      model: "m",
      content: [
        { type: "thinking", thinking: THOUGHT, signature },
        ...text ? [{ type: "text", text }] : [],
        ...calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
      ],
      stop_reason: calls.length ? "tool_use" : "end_turn",
      stop_sequence: null,
      usage: { input_tokens: input, output_tokens: output },
    }),
    frames(answer) {
      const { content, stop_reason, usage, ...message } = this.whole(answer);
      const split = (block) =>
        ({
          thinking: () => [
            { type: "thinking", thinking: "", signature: "" },
            ...halves(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking })),
            { type: "signature_delta", signature: block.signature },
          ],
          text: () => [
            { type: "text", text: "" },
            ...halves(block.text).map((text) => ({ type: "text_delta", text })),
          ],
          tool_use: () => [
            { ...block, input: {} },
            ...halves(JSON.stringify(block.input))
              .map((partial_json) => ({ type: "input_json_delta", partial_json })),
          ],
        })[block.type]();
      const opening = { content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
      return named([
        { type: "message_start", message: { ...message, ...opening } },
        { type: "ping" },
        ...content.map(split).flatMap(([content_block, ...deltas], index) => [
          { type: "content_block_start", index, content_block },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ]),
        {
          type: "message_delta",
          delta: { stop_reason, stop_sequence: null },
          usage: { output_tokens: usage.output_tokens },
        },
        { type: "message_stop" },
      ]);
    },
  },

  "gemini": {
    read({ tools = [], contents }) {
      const parts = contents.flatMap((content) => content.parts);
      const pick = (field) => parts.flatMap((part) => part[field] ?? []);
      return {
        tools: tools.flatMap((tool) => tool.functionDeclarations).map(({ name }) => name),
        callIds: pick("functionCall").map(({ id, name }) => id ?? name),
        results: pick("functionResponse").map(({ id, name, response }) => ({
          id: id ?? name,
          text: String(Object.values(response)[0]),
        })),
      };
    },
    whole: ({ text, calls, signature, input, output }) => ({
      candidates: [{
        content: {
          role: "model",
          parts: [
            ...halves(text).filter(Boolean).map((half) => ({ text: half })),
            ...calls.map((functionCall, at) => ({
              functionCall,
              thoughtSignature: at > 0 ? undefined : signature,
            })),
          ],
        },
        finishReason: "STOP",
      }],
      usageMetadata: {
        promptTokenCount: input,
        candidatesTokenCount: output,
        totalTokenCount: input + output,
      },
    }),
    frames(answer) {
      const { candidates: [{ content }], usageMetadata } = this.whole(answer);
      return plain([
        ...content.parts.map((part) => ({
          candidates: [{ content: { ...content, parts: [part] } }],
        })),
        { candidates: [{ finishReason: "STOP" }], usageMetadata },
      ]);
    },
  },

  "openai-responses": {
    read({ tools = [], input, store, previous_response_id }) {
      const items = Array.isArray(input) ? input : [];
      return {
        tools: tools.flatMap((tool) => tool.tools ?? tool).map(({ name, type }) => name ?? type),
        callIds: items.filter(({ type }) => /_call$/.test(type)).map(({ call_id }) => call_id),
        results: items.filter(({ type }) => /_output$/.test(type))
          .map(({ call_id: id, output }) => ({ id, text: joinText(output) })),
        fault: (store !== false || previous_response_id ||
          items.some(({ type }) => type === "item_reference")) && "Nothing may be stored here",
      };
    },
    whole: ({ text, calls, signature, input, output }, { tools = [] }) => ({
      id: "resp_theirs",
      object: "response",
      created_at: 1,
      model: "m",
      status: "completed",
      output: [
        {
          type: "reasoning",
          id: `rs_${crypto.randomUUID()}`,
          summary: [{ type: "summary_text", text: THOUGHT }],
          encrypted_content: signature,
        },
        ...[text].filter(Boolean).map(() => ({
          type: "message",
          id: `msg_${crypto.randomUUID()}`,
          status: "completed",
          role: "assistant",
          content: [{ type: "output_text", text, annotations: [] }],
        })),
        ...calls.map(({ id, name, args }) => ({
          id: `fc_${id}`,
          call_id: id,
          name,
          status: "completed",
          ...tools.some((tool) => tool.type === "custom" && tool.name === name)
            ? { type: "custom_tool_call", input: args.input }
            : { type: "function_call", arguments: JSON.stringify(args) },
        })),
      ],
      usage: {
        input_tokens: input,
        input_tokens_details: { cached_tokens: 0 },
        output_tokens: output,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: input + output,
      },
    }),
    frames(answer, body) {
      const response = this.whole(answer, body);
      const fill = (type, text, more) => halves(text).map((delta) => ({ type, delta, ...more }));
      const split = (item) =>
        ({
          reasoning: () => [
            { summary: [], encrypted_content: undefined },
            {
              type: "reasoning_summary_part.added",
              summary_index: 0,
              part: { type: "summary_text", text: "" },
            },
            ...fill("reasoning_summary_text.delta", THOUGHT, { summary_index: 0 }),
          ],
          message: () => [
            { content: [] },
            {
              type: "content_part.added",
              content_index: 0,
              part: { ...item.content[0], text: "" },
            },
            ...fill("output_text.delta", answer.text, { content_index: 0 }),
          ],
          function_call: () => [
            { arguments: "" },
            ...fill("function_call_arguments.delta", item.arguments),
          ],
          custom_tool_call:
            () => [{ input: "" }, ...fill("custom_tool_call_input.delta", item.input)],
        })[item.type]();
      const events = [
        {
          type: "created",
          response: { ...response, status: "in_progress", output: [], usage: null },
        },
        ...response.output.flatMap((item, output_index) => {
          const [empty, ...steps] = split(item);
          return [
            { type: "output_item.added", output_index, item: { ...item, ...empty } },
            ...steps.map((step) => ({ ...step, item_id: item.id, output_index })),
            { type: "output_item.done", output_index, item },
          ];
        }),
        { type: "completed", response },
      ];
      return named(events.map((event, sequence_number) => ({
        ...event,
        type: `response.${event.type}`,
        sequence_number,
      })));
    },
  },
};

/** Asks for the weather in two cities at once, then for the sum, and then reports it. */
export function weatherJob({ tools, results }) {
  if (!tools.includes("weather")) return { text: "Hello there" };
  if (results.length === 0) {
    const calls = ["Oslo", "Rome"].map((city) => ({ name: "weather", args: { city } }));
    return { text: "Checking.", calls };
  }
  const [a, b, sum] = results.map(({ text }) => Number(/\d+/.exec(text)));
  return sum ? { text: `The sum is ${sum}.` } : { calls: [{ name: "add", args: { a, b } }] };
}

/** `plan` is given a request's `{tools, results, body}`, and gives `{text, calls}`. */
export function startModel(name, protocol, plan = weatherJob) {
  const wire = WIRES[protocol];
  const requests = [];
  const faults = [];
  let millionths = 0;

  function findFault(text, { callIds, results, fault }) {
    const [foreign] = text.match(new RegExp(`oa2a|SIG-(?!${name}-)\\w+`)) ?? [];
    if (foreign) return `Invalid signature: ${foreign}`;
    const unsigned = callIds.map((id) => new RegExp(`^call_${name}_(\\d+)_`).exec(id)?.[1])
      .find((turn) => turn && !text.includes(`"SIG-${name}-${turn}"`));
    if (unsigned) return `The calls of turn ${unsigned} came back without their signature`;
    const answered = String(results.map(({ id }) => id).sort());
    return answered === String(callIds.toSorted()) ? fault : "Calls and results do not pair up";
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const text = await request.text();
    const body = JSON.parse(text);
    const turn = requests.push({ body, headers: request.headers });
    const view = wire.read(body);
    const message = findFault(text, view);
    if (message) {
      faults.push(message);
      return Response.json({ error: { type: "invalid_request_error", message } }, { status: 400 });
    }
    const planned = await plan({ ...view, body });
    const answer = {
      text: planned.text ?? "",
      calls: (planned.calls ?? []).map((call, at) => ({
        id: `call_${name}_${turn}_${at}`,
        ...call,
      })),
      signature: `SIG-${name}-${turn}`,
      input: Math.ceil(text.length / 4),
      output: 20 + turn,
    };
    millionths += answer.input * PRICE.input + answer.output * PRICE.output;
    if (!body.stream && !request.url.includes(":stream")) {
      return Response.json(wire.whole(answer, body));
    }
    const frames = ReadableStream.from(wire.frames(answer, body));
    return new Response(frames.pipeThrough(new TextEncoderStream()), {
      headers: { "content-type": "text/event-stream" },
    });
  });

  const close = () => server.shutdown();
  return {
    requests,
    faults,
    /** In millionths of a dollar. */
    bill: () => millionths,
    entry: {
      protocol,
      baseUrl: `http://127.0.0.1:${server.addr.port}/v1`,
      models: { m: { price: PRICE, reasoning: true, images: true, contextWindow: 200_000 } },
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
