// Sends the referee's work in progress to the server as it is typed, and keeps every tab in step.
//
// A named control inside `data-draft="KEY"` is a field of that draft. The server draws its stored
// value, and the control follows that, except while this tab has a change of its own to send.

import { clearErrors, showError } from "./errors.js";

const RETRY_MS = 1000;
const TIMEOUT_MS = 15_000;
// For each field that was changed here: its value, the values that it may replace, and its state,
// which is "waiting", "sending", "stored", "refused" or "conflict".
const edits = new Map();
const isUnsent = ({ state }) => state === "waiting" || state === "sending";
const isTick = (control) => control.type === "checkbox" || control.type === "radio";
let sending, unreachable;

function holderOf(control) {
  const isField = control.matches("input[name]:not([type=hidden], [type=file]), select[name], textarea[name]");
  const holder = isField && control.closest("[data-draft]");
  return holder && holder.dataset.draft ? holder : null;
}

const idOf = (control) => `${holderOf(control).dataset.draft} ${control.name}`;

// Ticks that share a name are one field, with a line for each that is ticked.
function valueOf(control, ticked = "checked") {
  if (!isTick(control)) return ticked === "checked" ? control.value : drawnValue(control);
  const group = [...holderOf(control).querySelectorAll(`input[name="${CSS.escape(control.name)}"]`)];
  return group.filter((each) => each[ticked]).map((each) => each.value).join("\n");
}

function drawnValue(control) {
  if (!control.options) return control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
}

function showState() {
  const all = [...edits.values()];
  const failed = (unreachable && all.some(isUnsent)) || all.some(({ state }) => state === "refused" || state === "conflict");
  document.body.dataset.drafts = failed ? "failed" : all.some(isUnsent) ? "sending" : "kept";
}

function post(edit, options) {
  const holder = edit.holder;
  const body = new URLSearchParams({ key: edit.key, field: edit.control.name, value: edit.value });
  edit.seen.forEach((value) => body.append("seen", value));
  // If the answer is lost, the server may hold this value when the next is sent.
  edit.seen = [edit.seen[0], ...edit.seen.slice(1).slice(-3), edit.value];
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers") ?? "{}"), "HX-Request": "true" };
  return fetch(holder.dataset.draftTo ?? "/referee/draft", { method: "POST", body, headers, ...options });
}

async function send(edit) {
  const { value } = edit;
  edit.state = "sending";
  const response = await post(edit, { signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  const answer = await response.text();
  // The file may be locked or the disk full just now, so this is worth trying again.
  if (response.status >= 500) throw new Error(answer);
  if (response.ok) edit.seen = [value];
  if (edit.state !== "sending") return;
  edit.state = response.ok ? "stored" : response.headers.has("Muster-Conflict") ? "conflict" : "refused";
  edit.storedAt = performance.now();
  if (edit.state === "conflict") offerChoice(edit, answer);
  if (edit.state === "refused") showError(edit.control, answer);
}

function offerChoice(edit, theirs) {
  const quoted = (value) => (value ? `“${value}”` : "nothing");
  const message = showError(edit.control, `Another tab changed this to ${quoted(theirs)}. You have ${quoted(edit.value)}. `);
  for (const [label, mine] of [["Keep mine", true], ["Use the other", false]]) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: label });
    button.onclick = () => {
      Object.assign(edit, mine ? { seen: [theirs], state: "waiting" } : { state: "stored" });
      clearErrors(message.parentElement);
      flush();
    };
    message.append(button);
  }
}

// Resolves when the server has answered every change, in the order in which they were made.
export function flush() {
  showState();
  return (sending ??= Promise.resolve().then(async () => {
    for (let edit; (edit = [...edits.values()].find(isUnsent)); showState()) {
      try {
        await send(edit);
        unreachable = false;
      } catch {
        unreachable = true;
        showState();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    sending = null;
    document.dispatchEvent(new Event("drafts-sent"));
  }));
}

// Makes each field show what the server drew, in a page that was asked for at `askedAt`.
export function followServer(askedAt) {
  for (const [id, edit] of edits) {
    const abandoned = !isUnsent(edit) && !edit.control.isConnected;
    if (abandoned || (edit.state === "stored" && edit.storedAt < askedAt)) edits.delete(id);
  }
  for (const control of document.querySelectorAll("[data-draft] [name], [data-draft][name]")) {
    if (!holderOf(control) || edits.has(idOf(control))) continue;
    if (isTick(control)) control.checked = control.defaultChecked;
    else if (control.value !== drawnValue(control)) control.value = drawnValue(control);
  }
  showState();
}

document.addEventListener("input", ({ target: control }) => {
  const holder = holderOf(control);
  if (!holder) return;
  const id = idOf(control);
  const edit = edits.get(id) ?? { key: holder.dataset.draft, seen: [valueOf(control, "defaultChecked")] };
  edits.delete(id);
  edits.set(id, Object.assign(edit, { holder, control, value: valueOf(control), state: "waiting" }));
  flush();
});

// A command may read the draft, so its form waits until the server has all of that.
addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    const undecided = [...edits.values()].find(({ state, control }) => state === "conflict" && control.form === form);
    if (!sending && !undecided) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (undecided) return undecided.control.focus();
    if (unreachable) return showError(submitter ?? form, "Muster is not answering, so nothing was done. What you typed is still here.");
    sending.then(() => form.isConnected && (!submitter || submitter.form === form) && form.requestSubmit(submitter));
  },
  { capture: true },
);

addEventListener("beforeunload", (event) => document.body.dataset.drafts === "failed" && event.preventDefault());
addEventListener("pagehide", () => {
  for (const edit of [...edits.values()].filter(isUnsent)) post(edit, { keepalive: true }).catch(() => {});
});
