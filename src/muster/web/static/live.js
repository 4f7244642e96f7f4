// Keeps the page current. The server's stream says only "changed", and the page is fetched again.

import { followServer } from "./drafts.js";
import { patchChildren } from "./patch.js";
import "./picker.js";
import "./seat.js";
import { listen } from "./stream.js";

const RETRY_MS = 1000;
const TIMEOUT_MS = 15_000;
const address = document.body.dataset.live;
const offline = document.getElementById("offline");
let retry, fetching, again, refused, stale, streamLost;

function showBanner() {
  offline.hidden = !stale && (!streamLost || refused);
}

export function refreshSoon() {
  clearTimeout(retry);
  retry = setTimeout(() => document.hidden || refresh(), RETRY_MS);
}

export const isRefreshing = () => Boolean(fetching);

export async function refresh() {
  again = true;
  fetching ??= (async () => {
    try {
      while (again) {
        again = false;
        clearTimeout(retry);
        const askedAt = performance.now();
        const parts = [...document.querySelectorAll("[data-revision]")].map(({ dataset }) => dataset.revision);
        const headers = { "Muster-Parts": parts.join(" ") };
        const response = await fetch(location.href, { headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
        show(await response.text(), askedAt);
        // The page itself says why it is not being updated, so the banner would only mislead.
        refused = [403, 503].includes(response.status);
        // The page says what is wrong with the file, which may pass with no signal.
        if (response.status >= 500) refreshSoon();
      }
      stale = false;
    } catch {
      stale = true;
      refreshSoon();
    } finally {
      fetching = null;
      showBanner();
    }
  })();
  return fetching;
}

function show(html, askedAt) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const page = document.getElementById("page");
  if (!fresh.getElementById("page")) throw new Error("That is not one of Muster's pages.");
  // Another campaign is open now, and must not get what is half typed here.
  const [ours, theirs] = [document, fresh].map(({ body }) => body.getAttribute("hx-headers"));
  if (theirs && theirs !== ours) return location.assign("/referee");
  // Muster has been upgraded, and its new pages need its new scripts and stylesheets.
  const [before, now] = [document, fresh].map((each) => each.querySelector("[rel=stylesheet]").getAttribute("href"));
  if (before !== now) return location.reload();
  document.title = fresh.title;
  const added = patchChildren(page, fresh.getElementById("page"));
  followServer(askedAt);
  for (const element of added) {
    htmx.process(element);
    if (element.matches("[data-focus]")) {
      element.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    if (element.matches("[data-show]")) element.scrollIntoView({ block: "nearest" });
  }
  htmx.trigger(document.body, "changed");
}

document.addEventListener("drafts-sent", refresh);

if (address) {
  listen(address, (news) => {
    streamLost = news === "lost";
    refresh();
  });
}
