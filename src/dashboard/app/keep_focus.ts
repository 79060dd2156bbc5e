const FOCUSABLE = ":is(a[href], button, input, select, textarea, summary):not(:disabled)";

/**
 * When the focused control disappears, as Cancel does once it has worked, focus moves to the nearest
 * control that is left. The browser would send it back to the top of the page.
 */
export function keepFocus(root: HTMLElement): void {
  let path: Element[] = [];
  root.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((node) => node instanceof Element);
  });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== root) return;
    const holder = path.find((element) => element.isConnected && element.querySelector(FOCUSABLE));
    path = [];
    // A whole new page places the focus itself.
    if (holder?.parentElement?.closest("main")) {
      holder.querySelector<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
    }
  }).observe(root, { childList: true, subtree: true });
}
