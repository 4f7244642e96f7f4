// The Table's keys. A control names its key in `aria-keyshortcuts`, and a set of choices in `data-cycle`.

import { isRefreshing } from "./live.js";

const POLL_MS = 10;
const PATIENCE_MS = 3000;
const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";
const stage = () => document.getElementById("stage");
const isBusy = () => document.body.dataset.drafts === "sending" || stage()?.querySelector("[aria-busy]") || isRefreshing();
let queue = Promise.resolve();
let behind = false;
let lastKey;

// Resolves once the page shows the result of all that has been done on it.
async function caughtUp() {
  for (const until = Date.now() + PATIENCE_MS; isBusy() && Date.now() < until; ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  behind = false;
}

// Keys may be pressed faster than the server answers, so each waits for the one before.
const inTurn = (action) => (queue = queue.then(caughtUp).then(action).catch(reportError));

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#stage [data-draft]")) return;
  behind = true;
  inTurn(() => {});
});

// A button sends what its row shows, so it waits until the row shows the change just made.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#stage button");
    if (!button || !behind) return;
    event.preventDefault();
    event.stopPropagation();
    inTurn(() => button.isConnected && button.click());
  },
  { capture: true },
);

// A tap anywhere on a row opens it, unless the tap is on a control that does something else.
document.addEventListener("click", ({ target }) => {
  if (target.closest("label, a, button:not([data-opens])")) return;
  target.closest(".compact-row")?.querySelector("[name=chosen]")?.click();
});

// A menu closes once its button has done its work. After an error it stays open.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const menu = detail.requestConfig.triggeringEvent?.submitter?.closest(".popover");
  if (!menu || !detail.successful) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A menu opens toward whichever side has more room. It is fixed, so no scrolling list clips it.
document.addEventListener("click", ({ target }) => {
  const summary = target.closest(".popover > summary");
  if (!summary) return;
  const { top, bottom, right } = summary.getBoundingClientRect();
  const upward = top > innerHeight - bottom;
  const place = { top: upward ? "auto" : `${bottom + 4}px`, bottom: upward ? `${innerHeight - top + 4}px` : "auto" };
  Object.assign(place, { right: `${right}px`, room: `${(upward ? top : innerHeight - bottom) - 12}px` });
  // The root holds these, since the menu's own attributes are patched from the server's page.
  for (const [name, value] of Object.entries(place)) document.documentElement.style.setProperty(`--menu-${name}`, value);
});

// A menu that begins with a box is ready for typing. Otherwise the first space typed would close it,
// and the letters after that would be taken for the Table's keys.
document.addEventListener("click", ({ target }) => {
  const menu = target.closest(".popover > summary")?.parentElement;
  const first = menu?.querySelector("div :is(input:not([type=hidden]), select, textarea, button)");
  if (first?.matches("input") && first.matches(TYPING)) setTimeout(() => menu.open && first.focus());
});

// No key lands on a choice marked `data-deliberate`, such as a friend or someone who is down.
function step(all, by) {
  const choices = all.filter((choice) => !choice.closest("[data-deliberate]"));
  const at = choices.findIndex((choice) => choice.checked);
  const next = choices.at(at < 0 ? Math.min(by, 0) : (at + by) % choices.length);
  next?.focus();
  next?.click();
}

function press(key, backward) {
  // Two different keys are meant, however quickly one follows the other.
  if (key !== lastKey) document.body.classList.remove("tapped");
  lastKey = key;
  const choices = (selector) => [...stage().querySelectorAll(selector)];
  if (key.startsWith("ARROW")) return step(choices("[name=chosen]"), key === "ARROWUP" ? -1 : 1);
  step(choices(`[data-cycle="${CSS.escape(key)}"] input`), backward ? -1 : 1);
  const [control] = choices(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  control?.matches(TYPING) ? control.select() || control.focus() : control?.click();
}

addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !stage()) return;
  if (target !== document.body && !target.closest("#stage")) return;
  if (target.closest(".popover[open]")) return;
  if (target.matches(TYPING)) {
    if (event.key === "Escape" || (event.key === "Enter" && target.closest("[data-draft]")?.matches(".stage-body"))) {
      stage().querySelector("[name=chosen]:checked")?.focus() ?? (document.activeElement === target && target.blur());
    }
    return;
  }
  const key = event.key.toUpperCase();
  const isArrow = ["ARROWUP", "ARROWDOWN"].includes(key) && stage().querySelector("[name=chosen]");
  if (!isArrow && !/^[A-Z1-6/]$/.test(key)) return;
  event.preventDefault();
  if (!event.repeat) inTurn(() => press(key, event.shiftKey));
});
