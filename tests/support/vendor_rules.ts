// What real vendors refuse in a conversation, for the scriptable provider to refuse too.

const list = (value) => Array.isArray(value) ? value : [];
const ofType = (blocks, type) => list(blocks).filter((block) => block.type === type);
const sameIds = (a, b) => JSON.stringify(a.toSorted()) === JSON.stringify(b.toSorted());
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function* checkOpenai({ messages = [], tools, tool_choice, parallel_tool_calls }, signatures) {
  if (tools?.length === 0) yield "tools: empty array";
  if (!tools && (tool_choice ?? parallel_tool_calls) !== undefined) {
    yield "tool_choice and parallel_tool_calls are only allowed when tools are specified";
  }
  let open = [];
  for (const message of messages) {
    if (message.role === "tool") {
      if (!open.includes(message.tool_call_id)) yield "A tool message must answer tool_calls";
      if (ofType(message.content, "image_url").length) yield "Images are only for user messages";
      open = open.filter((id) => id !== message.tool_call_id);
      continue;
    }
    if (open.length) yield "tool_calls must be followed by a tool message for each id";
    open = list(message.tool_calls).map(({ id }) => id);
    if (open.some((id) => !id || id.length > 40)) yield "A tool call's id takes 1 to 40 characters";
    if (list(message.tool_calls).some((call) => typeof call.function.arguments !== "string")) {
      yield "A tool call's arguments must be a string";
    }
    if (list(message.reasoning_details).some(({ signature }) => !signatures.has(signature))) {
      yield "Invalid signature in reasoning_details";
    }
  }
  if (open.length) yield "tool_calls must be followed by a tool message for each id";
}

function* checkAnthropic(body, signatures) {
  const { messages = [], thinking, tool_choice, max_tokens, temperature = 1 } = body;
  const seen = new Set();
  let open = [];
  for (const { role, content } of messages) {
    if (role === "system") continue;
    const results = ofType(content, "tool_result");
    if (!sameIds(open, results.map((block) => block.tool_use_id))) {
      yield "Each tool_use needs its tool_result in the next message, and each result its tool_use";
    }
    if (results.some((block, at) => content[at] !== block)) yield "tool_result blocks come first";
    if (content.length === 0) yield "messages: content must be non-empty";
    if (ofType(content, "text").some(({ text }) => !text.trim())) yield "Text must not be blank";
    if (
      ofType(content, "thinking").some(({ signature }) => !signature || !signatures.has(signature))
    ) {
      yield "Invalid `signature` in `thinking` block";
    }
    open = ofType(content, "tool_use").map(({ id }) => id);
    if (ofType(content, "tool_use").some(({ input }) => !isObject(input))) yield "input: no object";
    for (const id of open) {
      if (!/^[\w-]+$/.test(id) || seen.has(id)) yield "tool_use ids must be unique and plain";
      seen.add(id);
    }
  }
  if (JSON.stringify(body).split('"cache_control":').length > 5) yield "At most 4 cache_control";
  if (thinking?.type !== "enabled") return;
  if (thinking.budget_tokens < 1024 || thinking.budget_tokens >= max_tokens) {
    yield "budget_tokens must be at least 1024, and less than max_tokens";
  }
  if (temperature !== 1 || ["any", "tool"].includes(tool_choice?.type)) {
    yield "Thinking cannot be combined with a temperature or a forced tool";
  }
  const start = messages.findLastIndex(({ role, content }) =>
    role === "user" && !ofType(content, "tool_result").length
  );
  const first = messages[start + 1]?.content[0];
  if (first && !first.type?.endsWith("thinking")) {
    yield "With thinking enabled, the final assistant turn must start with a thinking block";
  }
}

function* checkGemini({ contents = [] }, signatures, model) {
  let open = [];
  for (const { parts } of contents) {
    if (parts.length === 0) yield "contents.parts must not be empty";
    const results = parts.flatMap(({ functionResponse }) => functionResponse ?? []);
    if (String(open) !== String(results.map(({ name }) => name))) {
      yield "Function responses must match the function calls of the turn before";
    }
    if (results.some(({ response }) => !isObject(response))) yield "response must be an object";
    const calls = parts.filter((part) => part.functionCall);
    open = calls.map(({ functionCall }) => functionCall.name);
    if (calls.length && !calls[0].thoughtSignature && !/gemini-[12]\./.test(model)) {
      yield "Function call is missing a thought_signature";
    }
    const known = (given) => signatures.has(given) || given === "skip_thought_signature_validator";
    if (parts.some(({ thoughtSignature: given }) => given && !known(given))) {
      yield "Corrupted thought signature";
    }
  }
  if (open.length) yield "A function call turn must be followed by its responses";
}

function* checkResponses(body, signatures) {
  const ids = (type) => ofType(body.input, type).map(({ call_id }) => call_id);
  if (!sameIds(ids("function_call"), ids("function_call_output"))) {
    yield "Each function_call needs its function_call_output, and each output its call";
  }
  if (ids("function_call").some((id) => id.length > 64)) yield "call_id takes up to 64 characters";
  for (const { encrypted_content, summary } of ofType(body.input, "reasoning")) {
    if (!summary) yield "Missing required parameter: summary";
    if (!encrypted_content) yield "Items are not persisted when store is false";
    else if (!signatures.has(encrypted_content)) {
      yield "The encrypted content could not be verified";
    }
  }
  const strange = ["stop", "seed", "messages", "max_tokens"].find((name) => name in body);
  if (strange) yield `Unknown parameter: '${strange}'`;
}

const CHECKS = {
  "openai": checkOpenai,
  "anthropic": checkAnthropic,
  "gemini": checkGemini,
  "openai-responses": checkResponses,
};

/** Why the vendor would refuse this call, if it would. `signatures` are those that it gave. */
export function findRefusal({ protocol, body, model }, signatures) {
  return CHECKS[protocol](body, signatures, model).next().value;
}
