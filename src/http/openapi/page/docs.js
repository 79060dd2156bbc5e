const TASK_ID = /"(?:task":\{"id|kind":"task","id|taskId)":"([\da-f-]{36})"/;

const EVENTS = "text/event-stream";

let lastTaskId;

/** Lets the examples be sent one after another, unedited. */
function prepare(request) {
  const fill = (text) => lastTaskId ? text.replaceAll("TASK_ID", lastTaskId) : text;
  request.url = fill(request.url.replace(/#.*/, ""));
  if (typeof request.body === "string") request.body = fill(request.body);
  return request;
}

async function rememberTask(response) {
  if (!response.url.includes("/a2a")) return response;
  const text = typeof response.text === "string" ? response.text : await response.data.text();
  lastTaskId = TASK_ID.exec(text)?.[1] ?? lastTaskId;
  return response;
}

/** Searches paths, method names and summaries. Swagger UI's own filter looks only at tags. */
function opsFilter(groups, phrase) {
  const matches = (...texts) => texts.join(" ").toLowerCase().includes(phrase.trim().toLowerCase());
  return groups
    .map((group, tag) =>
      group.update(
        "operations",
        (operations) =>
          operations.filter((op) =>
            matches(tag, op.get("path"), op.getIn(["operation", "summary"]))
          ),
      )
    )
    .filter((group) => group.get("operations").size > 0);
}

/** Relabels Swagger UI's search box to match. */
function FilterContainer(Original, { React }) {
  const relabel = (node) => node?.querySelector("input")?.setAttribute("placeholder", "Search");
  return (props) =>
    React.createElement("div", { ref: relabel }, React.createElement(Original, props));
}

const spec = await (await fetch("docs/reference.json")).json();

/** Shows the events of a stream first, and its JSON errors on request. */
const currentProducesFor = (original) => (_state, [path, method]) =>
  spec.paths[path]?.[method]?.responses[200]?.content?.[EVENTS] ? EVENTS : original([path, method]);

const plugin = () => ({
  fn: { opsFilter },
  wrapComponents: { FilterContainer },
  statePlugins: { spec: { wrapSelectors: { currentProducesFor } } },
});

globalThis.SwaggerUIBundle({
  dom_id: "#reference",
  // Wherever this page was reached is where the API is, also behind a proxy.
  spec: { ...spec, servers: [{ url: new URL(".", location.href).href.slice(0, -1) }] },
  plugins: [plugin],
  requestInterceptor: prepare,
  responseInterceptor: rememberTask,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  displayRequestDuration: true,
  filter: true,
  tryItOutEnabled: true,
  validatorUrl: null,
});
