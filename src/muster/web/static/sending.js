// Every form acts once: a second tap or Enter is dropped, and a lost answer is asked for again.

// Long enough to swallow the second press of two, which would land on whatever came next.
const DOUBLE_TAP_MS = 500;
const RETRY_MS = 1000;
const TIMEOUT_MS = 15_000;
const TRIES = 4;
// By the event that submitted each form. The server acts only once on a ticket.
const sendings = new WeakMap();
let tapTimer;

const isTapped = () => document.body.classList.contains("tapped");
const untap = () => document.body.classList.remove("tapped");
const before = (type, listener) => addEventListener(type, listener, { capture: true });

function tap() {
  document.body.classList.add("tapped");
  clearTimeout(tapTimer);
  tapTimer = setTimeout(untap, DOUBLE_TAP_MS);
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Enter held down repeats, after a longer pause than a double tap has.
before("keydown", (event) => event.key === "Enter" && event.repeat && event.target.matches("input, button") && drop(event));
// A press that follows typing is deliberate, however soon it comes.
before("input", (event) => event.isTrusted && untap());

before("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  if (isTapped() || form.hasAttribute("aria-busy")) return drop(event);
  tap();
});

before("htmx:configRequest", ({ detail }) => {
  const submit = detail.triggeringEvent;
  if (submit?.type !== "submit") return;
  const ticket = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const sending = sendings.get(submit) ?? { ticket, first: Date.now(), fields: detail.formData, tries: 0 };
  sendings.set(submit, sending);
  detail.headers["Muster-Ticket"] = `${sending.ticket} ${sending.tries++ && Math.max(0, Date.now() - sending.first)}`;
  // The page may have moved on since the first try, and its buttons with it.
  detail.parameters = sending.fields;
  detail.timeout = TIMEOUT_MS;
  detail.elt.setAttribute("aria-busy", "true");
});

before("htmx:afterRequest", (event) => {
  const { xhr, requestConfig } = event.detail;
  const { elt: form, triggeringEvent: submit, path } = requestConfig;
  if (!sendings.has(submit)) return;
  if (xhr.status || sendings.get(submit).tries === TRIES) return form.removeAttribute("aria-busy");
  event.stopImmediatePropagation();
  // A failure comes back here, so its promise has nothing to add.
  setTimeout(() => htmx.ajax("post", path, { source: form, event: submit }).catch(() => {}), RETRY_MS);
});
