// Shows each form's errors beside their fields, and its results beside its button.

import "./drafts.js";
import { clearErrors, placeBeside, showError } from "./errors.js";
import { refresh, refreshSoon } from "./live.js";
import "./sending.js";

const result = document.getElementById("result");

const formOf = (event) => event.detail.elt.closest("form");
const isSubmission = (event) => event.detail.requestConfig.triggeringEvent?.type === "submit";
const submitterOf = (event) => event.detail.requestConfig.triggeringEvent?.submitter;

// Shows an error beside the named field, or else beside the button that was pressed.
function showFormError(form, text, field, button) {
  clearErrors(form);
  const control = [...form.elements].findLast((each) => field && each.name === field && each.type !== "hidden");
  // Where the fields are above a list of buttons, a message among them would move every button.
  const atButton = button && form.hasAttribute("data-refuse-at-button");
  showError(control ?? button ?? form, text, atButton ? button : undefined);
  if (button) control?.focus({ preventScroll: atButton });
}

// Resets a form that has been sent. One with `data-clear` clears only the field that is named there.
function clearFields(form) {
  // A draft's fields follow the server, which clears those that it should.
  if (form.closest("[data-draft]") || form.querySelector("[data-draft]")) return;
  if (!form.dataset.clear) return form.classList.contains("keep") || form.reset();
  form.elements[form.dataset.clear].value = "";
}

// An error beside a button may cover part of its row, so it goes at the next change to the form.
document.addEventListener("input", ({ target }) => {
  if (target.form?.hasAttribute("data-refuse-at-button")) target.form.querySelector(".error[data-at-button]")?.remove();
});

// The refresh fails too if the server has gone, and the page then says so.
document.addEventListener("htmx:sendError", refreshSoon);

document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, successful, target } = event.detail;
  const form = formOf(event);
  const submitted = isSubmission(event);
  // A request that was overtaken by a later one ends with no status.
  if (!form || (!xhr.status && !submitted)) return;
  if (!successful) {
    const lost = "Muster did not answer. Check the chronicle before you try again.";
    const field = decodeURIComponent(xhr.getResponseHeader("Muster-Field") ?? "");
    if (!submitted) target.replaceChildren();
    // A roll may be refused because it has changed, and its card must then show how.
    if (form.closest(".asked")) refresh();
    return showFormError(form, xhr.status ? xhr.responseText : lost, field, submitterOf(event));
  }
  clearErrors(form);
  if (!submitted) return;
  // Whatever is done next, an undo above all, may make a report untrue.
  if (target.id !== "report") document.getElementById("report")?.replaceChildren();
  clearFields(form);
  // A form of this class folds itself away once its job is done.
  const fold = form.matches(".closes") && form.closest("details");
  if (fold) {
    fold.open = false;
    fold.querySelector("summary").focus();
  }
  if (target.matches("[data-show], #result:not(:empty)")) target.scrollIntoView({ block: "nearest" });
  refresh();
});

// A result is shown beside its form, unless the page has a fixed place for results. It is moved
// before the answer comes, since screen readers announce only what is added to it where it stands.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isSubmission(event)) return;
  const messages = document.getElementById("messages");
  const form = formOf(event);
  clearErrors(messages);
  result.replaceChildren();
  if (messages.hasAttribute("data-fixed") || !form.closest("main")) messages.append(result);
  else placeBeside(submitterOf(event) ?? form, result);
});

// The form may have gone from the page, or been folded away, and taken its result with it.
document.body.addEventListener("changed", () => {
  if (result.isConnected && !result.parentElement.closest("[hidden], details:not([open])")) return;
  document.getElementById("messages")?.append(result);
  if (result.querySelector(".has-notices")) result.scrollIntoView({ block: "nearest" });
});

result.addEventListener("click", (event) => event.target.matches("[data-dismiss]") && result.replaceChildren());

const closeMenus = (except) => document.querySelectorAll(".dropdown[open]").forEach((menu) => (menu.open = menu === except));
document.addEventListener("click", ({ target }) => closeMenus(target.closest(".dropdown")));
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  result.replaceChildren();
  event.target.closest?.(".dropdown")?.querySelector("summary").focus();
  closeMenus();
});
