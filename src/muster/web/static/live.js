// Keeps the page current. The server's stream says only "changed", and the page is fetched again.

import { patchChildren } from "./patch.js";

const RETRY_MS = 1000;
const address = document.body.dataset.live;
const offline = document.getElementById("offline");
let stream, retry, fetching, again, signedOut;

export async function refresh() {
  again = true;
  fetching ??= (async () => {
    try {
      while (again) {
        again = false;
        const response = await fetch(location.href);
        signedOut = response.status === 403;
        show(await response.text());
      }
    } catch {
      // The stream has noticed too, and refreshes the page when it is back.
    } finally {
      fetching = null;
    }
  })();
  return fetching;
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const page = document.getElementById("page");
  document.title = fresh.title;
  for (const element of patchChildren(page, fresh.getElementById("page"))) {
    htmx.process(element);
    if (element.matches("[data-focus]")) {
      element.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    if (element.matches("[data-show]")) element.scrollIntoView({ block: "nearest" });
  }
  htmx.trigger(document.body, "changed");
}

// Browsers allow six connections to a server, so a hidden tab gives its stream up.
function connect() {
  clearTimeout(retry);
  stream?.close();
  if (!address || document.hidden) return;
  stream = new EventSource(address);
  stream.onmessage = () => {
    offline.hidden = true;
    refresh();
  };
  // EventSource gives up for good on some failures, so the retrying is done here.
  stream.onerror = async () => {
    stream.close();
    retry = setTimeout(connect, RETRY_MS);
    await refresh();
    offline.hidden = signedOut || stream.readyState === EventSource.OPEN;
    if (signedOut) clearTimeout(retry);
  };
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", () => stream?.close());
connect();
