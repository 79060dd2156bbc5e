// Opened at `/agent` in place of `/agent/`, the page's relative URLs would all miss the server.
if (!location.pathname.endsWith("/")) {
  location.replace(`${location.origin}${location.pathname}/${location.search}${location.hash}`);
}
