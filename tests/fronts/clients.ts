// One turn through each front, with the official clients. `turn` sends `history`, appends the answer
// to it as the client's own docs do, and gives `{text, calls, cost}`. `answer` appends the results.
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const TOOLS = [
  { name: "weather", parameters: object({ city: { type: "string" } }) },
  { name: "add", parameters: object({ a: { type: "number" }, b: { type: "number" } }) },
];
const RUN = {
  weather: ({ city }) => `${{ Oslo: 3, Rome: 18 }[city]} degrees`,
  add: ({ a, b }) => String(a + b),
};

export const FRONTS = {
  chat: {
    protocol: "openai",
    reasoning: { reasoning_effort: "low" },
    async turn({ openai }, history, { stream, ...options }) {
      const tools = TOOLS.map((tool) => ({ type: "function", function: tool }));
      const request = { model: "chain", messages: history, tools, ...options };
      const { choices: [{ message }], usage } =
        await (stream
          ? openai.chat.completions.stream({ ...request, stream_options: { include_usage: true } })
            .finalChatCompletion()
          : openai.chat.completions.create(request));
      history.push(message);
      const calls = (message.tool_calls ?? [])
        .map(({ id, function: call }) => ({
          id,
          name: call.name,
          args: JSON.parse(call.arguments),
        }));
      return { text: message.content ?? "", calls, cost: usage.cost };
    },
    answer: (results) =>
      results.map(({ id, content }) => ({ role: "tool", tool_call_id: id, content })),
  },
  responses: {
    protocol: "openai-responses",
    reasoning: { reasoning: { effort: "low", summary: "auto" } },
    async turn({ openai }, history, { stream, ...options }) {
      const tools = TOOLS.map((tool) => ({ type: "function", ...tool }));
      const request = { model: "chain", input: history, tools, store: false, ...options };
      const { id, output, output_text: text, usage } =
        await (stream
          ? openai.responses.stream(request).finalResponse()
          : openai.responses.create(request));
      history.push(...output);
      const calls = output.filter(({ type }) => type === "function_call")
        .map((call) => ({ id: call.call_id, name: call.name, args: JSON.parse(call.arguments) }));
      return { id, text, calls, cost: usage.cost };
    },
    answer: (results) =>
      results.map(({ id, content }) => ({
        type: "function_call_output",
        call_id: id,
        output: content,
      })),
  },
  messages: {
    protocol: "anthropic",
    reasoning: { thinking: { type: "adaptive" } },
    async turn({ anthropic }, history, { stream, ...options }) {
      const tools = TOOLS.map(({ name, parameters }) => ({ name, input_schema: parameters }));
      const request = { model: "chain", max_tokens: 2_000, messages: history, tools, ...options };
      let cost;
      const { content, usage } = await (stream
        ? anthropic.messages.stream(request)
          .on("streamEvent", (event) => cost = event.usage?.cost ?? cost).finalMessage()
        : anthropic.messages.create(request));
      history.push({ role: "assistant", content });
      const calls = content.filter(({ type }) => type === "tool_use")
        .map(({ id, name, input }) => ({ id, name, args: input }));
      const text = content.map((block) => block.text ?? "").join("");
      return { text, calls, cost: cost ?? usage.cost };
    },
    answer: (results) => [{
      role: "user",
      content: results.map(({ id, content }) => ({
        type: "tool_result",
        tool_use_id: id,
        content,
      })),
    }],
  },
};

/** Runs the weather job to its end. `betweenTurns` is awaited after each round of calls. */
export async function runLoop(front, clients, options, betweenTurns = () => {}) {
  const history = [{ role: "user", content: "Add the temperatures of Oslo and Rome." }];
  const turns = [];
  while (turns.length < 5) {
    const turn = await front.turn(clients, history, options);
    turns.push(turn);
    if (turn.calls.length === 0) break;
    history.push(...front.answer(turn.calls.map(({ id, name, args }) => ({
      id,
      content: RUN[name](args),
    }))));
    await betweenTurns(turns.length);
  }
  return { turns, history };
}
