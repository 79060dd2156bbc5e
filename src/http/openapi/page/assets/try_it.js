/** Wherever this script was reached is where the API is, also behind a proxy. */
const ROOT = new URL("..", import.meta.url);

const keyBox = document.querySelector("#key");

// Servers beneath one host share the tab's storage, so each has its own names.
const recall = (name) => sessionStorage.getItem(`${ROOT}docs.${name}`);
const remember = (name, value) => sessionStorage.setItem(`${ROOT}docs.${name}`, value);

function call(path, { headers, ...init } = {}) {
  const key = keyBox.value.trim().replace(/^bearer\s+/i, "");
  return fetch(`${ROOT}${path.slice(1)}`, {
    ...init,
    headers: { ...(key && { Authorization: `Bearer ${key}` }), ...headers },
    redirect: "error",
  });
}

async function describeKey() {
  if (keyBox.value.trim() === "") return "";
  const { credential, authenticated } = await (await call("/api/auth/status")).json();
  if (credential === null) return "Not accepted";
  return credential !== "key" || authenticated ? "Accepted, with management" : "Accepted";
}

async function showStanding() {
  document.querySelector("#standing").textContent = await describeKey().catch(() => "Not checked");
}

/** Puts the ids of what was last made into the examples, where the reader can see them. */
function fillExamples() {
  for (const field of document.querySelectorAll("form :is(input, textarea):not([data-edited])")) {
    field.value = field.defaultValue.replaceAll(/\b[A-Z]+_ID\b/g, (name) => recall(name) || name);
  }
}

/** Notes the id in a reply, or in one event of a stream, of a call that makes something. */
function noteMade(placeholder, reply) {
  const body = reply.result ?? reply.params ?? reply.error?.data ?? reply.response ?? reply;
  const made = body.task ?? body;
  const id = made.task_id ?? (made.jsonrpc ? undefined : made.id);
  if (typeof id !== "string") return;
  remember(placeholder, id);
  const toolCall = made.status?.message?.parts.find((part) => part.data?.id);
  if (toolCall) remember("CALL_ID", toolCall.data.id);
  fillExamples();
}

function readRequest(form) {
  const given = (place) =>
    [...form.querySelectorAll(`[data-in=${place}]`)]
      .map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value !== "");
  const path = given("path").reduce(
    (path, [name, value]) => path.replace(`{${name}}`, encodeURIComponent(value)),
    form.dataset.path,
  );
  const query = String(new URLSearchParams(given("query")));
  const body = form.querySelector("textarea")?.value;
  const headers = Object.fromEntries(given("header"));
  if (body !== undefined) headers["Content-Type"] = "application/json";
  return { target: path + (query && `?${query}`), method: form.dataset.verb, headers, body };
}

/** Shows a stream as it arrives, and any other reply once it is whole. */
async function showReply(reply, view, onValue) {
  const type = reply.headers.get("content-type") ?? "";
  const told = [...reply.headers].filter(([name]) => /^(x-omniroute-|retry-after)/.test(name));
  if (told.length > 0) view.append(`${told.map((header) => header.join(": ")).join("\n")}\n\n`);
  if (type.includes("json")) {
    const value = await reply.json();
    onValue(value);
    return view.append(JSON.stringify(value, null, 2));
  }
  if (!type.startsWith("text/event-stream")) return view.append(await reply.text());
  const { createParser } = await import("eventsource-parser");
  const parser = createParser({
    onEvent: ({ data }) => data[0] === "{" && onValue(JSON.parse(data)),
  });
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let read; !(read = await reader.read()).done;) {
    parser.feed(read.value);
    view.append(read.value);
    view.scrollTop = view.scrollHeight;
  }
}

async function send(form) {
  const [button, stop, status, view] = [".primary", ".stop", ".status", ".live"]
    .map((selector) => form.querySelector(selector));
  if (button.ariaDisabled === "true") return;
  const { makes } = form.dataset;
  const { target, ...request } = readRequest(form);
  const controller = new AbortController();
  const showBusy = (busy) => {
    button.ariaDisabled = busy;
    stop.hidden = !busy;
  };
  stop.onclick = () => controller.abort();
  showBusy(true);
  view.replaceChildren();
  status.value = "Sending…";
  const start = performance.now();
  try {
    const reply = await call(target, { ...request, signal: controller.signal });
    view.hidden = false;
    status.value = "Receiving…";
    await showReply(reply, view, (value) => makes && noteMade(makes, value));
    const hint = reply.status === 401 ? ". Paste a key at the top of the page." : "";
    status.value = `${reply.status} in ${Math.round(performance.now() - start)} ms${hint}`;
  } catch (error) {
    status.value = controller.signal.aborted ? "Stopped" : `The call failed: ${error.message}`;
  } finally {
    showBusy(false);
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});
document.addEventListener("input", ({ target }) => target.dataset.edited = "");
keyBox.addEventListener("input", () => remember("key", keyBox.value));
keyBox.addEventListener("change", showStanding);

function restore() {
  keyBox.value = recall("key") ?? "";
  fillExamples();
  showStanding();
}

restore();
// The Back button can bring a page out of the browser's cache, with an older key and ids.
addEventListener("pageshow", ({ persisted }) => persisted && restore());
