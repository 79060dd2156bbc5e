const ROOT = new URL("..", import.meta.url);
const MOST_RESULTS = 20;
const WEIGHTS = { guide: 6, topic: 2.5, field: 1 };
/** Every word as it is typed; failing that, with a letter wrong; failing that, any of the words. */
const ATTEMPTS = [{ combineWith: "AND" }, { combineWith: "AND", fuzzy: 1 }, { prefix: false }];

const FILLER = /^(an?|the|how|what|do|does|can|i|my|is|to|of|for|with)$/i;

const box = document.querySelector("#search");
const results = document.querySelector("#results");

async function buildIndex() {
  const [{ default: MiniSearch }, entries] = await Promise.all([
    import("minisearch"),
    fetch(new URL("docs/search.json", ROOT)).then((reply) => reply.json()),
  ]);
  const index = new MiniSearch({
    fields: ["title", "place", "text"],
    storeFields: ["kind", "title", "place", "text"],
    searchOptions: {
      prefix: true,
      processTerm: (term) => !FILLER.test(term) && term.toLowerCase(),
      boost: { title: 4, place: 0.5 },
      boostDocument: (_id, _term, { kind }) => WEIGHTS[kind],
    },
  });
  index.addAll(entries);
  return index;
}

function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function renderHit({ id, title, place, text, terms }) {
  const start = Math.max(0, text.lastIndexOf(" ", text.toLowerCase().indexOf(terms[0]) - 40));
  const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, start + 200)}`;
  const lines = [create("strong", {}, title), create("small", {}, place), create("p", {}, excerpt)];
  return create("li", {}, create("a", { href: new URL(id, ROOT) }, ...lines));
}

let loading;

async function showResults() {
  const status = results.querySelector("[role=status]");
  try {
    const index = await (loading ??= buildIndex());
    const hits = ATTEMPTS.map((options) => index.search(box.value, options))
      .find((found) => found.length > 0) ?? [];
    // A method or route that is named in full comes first.
    const isNamed = ({ kind, place }) => kind === "topic" && place.endsWith(` ${box.value.trim()}`);
    hits.sort((a, b) => isNamed(b) - isNamed(a));
    results.querySelector("ul").replaceChildren(...hits.slice(0, MOST_RESULTS).map(renderHit));
    status.textContent = `${hits.length || "Nothing"} found for “${box.value.trim()}”`;
  } catch {
    loading = undefined;
    status.textContent = "The search could not be loaded from the server.";
  }
  results.hidden = box.value.trim() === "";
}

box.addEventListener("input", showResults);
box.addEventListener("focus", showResults);

box.parentElement.addEventListener("keydown", (event) => {
  const stops = [box, ...results.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  }
  if (event.key === "Enter" && event.target === box) {
    showResults().then(() => results.querySelector("a")?.click());
  }
  if (event.key === "Escape") results.hidden = true;
});

document.addEventListener("click", ({ target }) => {
  if (target !== box) results.hidden = true;
});

document.addEventListener("keydown", (event) => {
  const isSlash = event.key === "/" && !event.target.matches("input, textarea");
  if (!isSlash && !(event.key === "k" && (event.ctrlKey || event.metaKey))) return;
  event.preventDefault();
  box.select();
  box.focus();
});
