// The provider of a caller who takes all the memory it can. The path's first word says what it does.
const encode = (text) => new TextEncoder().encode(text);
const event = (choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`;
const reply = (body, type) => new Response(body, { headers: { "content-type": type } });

function endless(first, piece) {
  const bytes = encode(piece);
  return new ReadableStream({
    start: (controller) => controller.enqueue(encode(first)),
    pull: (controller) => controller.enqueue(bytes),
  });
}

const WORDS = "word ".repeat(6_000);
const BEHAVIOURS = {
  "silent": () => new Promise(() => {}),
  async "slow"() {
    await new Promise((resolve) => setTimeout(resolve, 2_000));
    const choices = [{ message: { role: "assistant", content: "Yes" }, finish_reason: "stop" }];
    return Response.json({ choices, usage: { prompt_tokens: 10, completion_tokens: 1 } });
  },
  "endless-json": () =>
    reply(endless('{"choices":[{"message":{"content":"', WORDS), "application/json"),
  "endless-events": () =>
    reply(endless(":\n\n", event({ delta: { content: WORDS } })), "text/event-stream"),
};

const onListen = ({ port }) => console.log(`http://127.0.0.1:${port}`);
Deno.serve({ hostname: "127.0.0.1", port: 0, onListen }, async (request) => {
  await request.body.pipeTo(new WritableStream()).catch(() => {});
  return await BEHAVIOURS[new URL(request.url).pathname.split("/")[1]]();
});
