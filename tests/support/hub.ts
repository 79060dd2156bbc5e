/**
 * An OmniConductor hub on loopback. `emit` adds an event and applies it to the job it names.
 * `overrides["METHOD /path"]` replaces a route; it gets the request and the route's own handler.
 */
export function startHub() {
  const jobs = new Map();
  const frames = [];
  const readers = new Set();
  const closing = Promise.withResolvers();
  const send = (text) =>
    readers.forEach((reader) => reader.enqueue(new TextEncoder().encode(text)));
  const STATUS = { "task.scheduled": "running", "task.input_required": "running" };

  const hub = {
    calls: [],
    overrides: {},
    runners: [
      {
        id: "r1",
        online: true,
        capabilities: { clis: [{ profile: "claude", models: [{ id: "m1" }, "m2"] }] },
      },
      { id: "r2", online: false, capabilities: { clis: [{ profile: "asleep" }] } },
    ],
    jobs,
    readers,
    send,
    /** For a route that never answers. */
    hang: () => closing.promise.then(() => new Response(null, { status: 503 })),
    emit(event, payload, { lost = false } = {}) {
      const job = jobs.get(payload.task_id);
      if (job) {
        job.status = STATUS[event] ?? event.slice("task.".length);
        job.assigned_runner ??= payload.runner_id;
        job.manifest ??= payload.manifest;
      }
      const data = JSON.stringify({ ts: new Date().toISOString(), payload });
      const frame = lost ? "" : `id: ${frames.length + 1}\nevent: ${event}\ndata: ${data}\n\n`;
      frames.push(frame);
      if (!lost) send(frame);
      return frame;
    },
    dropStreams() {
      readers.forEach((reader) => reader.close());
      readers.clear();
    },
    callsTo: (route) => hub.calls.filter((call) => call.route === route),
  };

  function events(url) {
    let reader;
    const start = (controller) => {
      readers.add(reader = controller);
      const missed = frames.slice(Number(url.searchParams.get("last_event_id")));
      controller.enqueue(new TextEncoder().encode(`: open\n\n${missed.join("")}`));
    };
    const body = new ReadableStream({ start, cancel: () => void readers.delete(reader) });
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }

  function answer(route, url, body) {
    if (route === "GET /v1/runners") return Response.json(hub.runners);
    if (route === "GET /v1/events") return events(url);
    if (route === "POST /v1/tasks") {
      const job = { id: `job-${jobs.size + 1}`, status: "created", ...body };
      jobs.set(job.id, job);
      return Response.json({ id: job.id }, { status: 201 });
    }
    const job = jobs.get(url.pathname.split("/")[3]);
    if (!job) return Response.json({ error: "no such task" }, { status: 404 });
    if (!route.endsWith("/cancel")) return Response.json(job);
    if (["completed", "failed"].includes(job.status)) return new Response(null, { status: 409 });
    hub.emit("task.canceled", { task_id: job.id });
    return new Response(null, { status: 204 });
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const url = new URL(request.url);
    const route = `${request.method} ${url.pathname}`;
    const authorization = request.headers.get("authorization");
    const text = await request.text();
    const body = text ? JSON.parse(text) : undefined;
    hub.calls.push({ route, query: url.search, authorization, body });
    const usual = () => answer(route, url, body);
    return (hub.overrides[route] ?? hub.overrides["*"])?.(usual) ?? usual();
  });
  return Object.assign(hub, {
    url: `http://127.0.0.1:${server.addr.port}`,
    async [Symbol.asyncDispose]() {
      closing.resolve();
      hub.dropStreams();
      await server.shutdown();
    },
  });
}
