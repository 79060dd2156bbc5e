// The least a proxy can do: pass the request on and the reply back, parsing neither.
const [upstream] = Deno.args;
const headers = { "content-type": "application/json" };

/** Every chunk passes through JavaScript, as it must in any server that looks at it. */
function relay(body) {
  const reader = body.getReader();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

const onListen = ({ port }) => console.log(`http://127.0.0.1:${port}`);
Deno.serve({ hostname: "127.0.0.1", port: 0, onListen }, async (request) => {
  const reply = await fetch(upstream, { method: "POST", headers, body: await request.text() });
  const type = reply.headers.get("content-type");
  const body = type === "text/event-stream" ? relay(reply.body) : await reply.text();
  return new Response(body, { headers: { "content-type": type } });
});
