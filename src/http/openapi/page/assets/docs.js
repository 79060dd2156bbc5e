import "./search.js";
import "./try_it.js";

const sidebar = document.querySelector("#sidebar");

function chooseLanguage(language) {
  for (const tab of document.querySelectorAll("[data-choose]")) {
    tab.ariaPressed = tab.dataset.choose === language;
  }
  for (const sample of document.querySelectorAll("[data-language]")) {
    sample.hidden = sample.dataset.language !== language;
  }
}

async function copySample(button) {
  const code = button.closest(".samples").querySelector("[data-language]:not([hidden]) code");
  // A page on plain HTTP has no clipboard, unless it is local.
  if (!navigator.clipboard) return getSelection().selectAllChildren(code);
  await navigator.clipboard.writeText(code.textContent);
  button.textContent = "Copied";
  setTimeout(() => button.textContent = "Copy", 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".copy")) copySample(target);
  if (target.closest("#sidebar:popover-open a")) sidebar.hidePopover();
  if (!target.dataset.choose) return;
  // The samples above change their height too, which would move this one.
  const { top } = target.getBoundingClientRect();
  chooseLanguage(target.dataset.choose);
  scrollBy(0, target.getBoundingClientRect().top - top);
  sessionStorage.setItem("docs.language", target.dataset.choose);
});

chooseLanguage(sessionStorage.getItem("docs.language") ?? "curl");
const current = sidebar.querySelector("[aria-current]");
if (current) sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;
