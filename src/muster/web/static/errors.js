// Showing an error beside the field or the button that it is about.

let count = 0;

export function clearErrors(within) {
  within.querySelectorAll(".error[data-local]").forEach((message) => message.remove());
  for (const control of within.querySelectorAll("[aria-errormessage]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

// Puts a message under the row that holds `element`, where a long one has room.
export function placeBeside(element, message) {
  const row = element.closest("[data-row], .fields, .buttons, fieldset") ?? element.closest("label, p, form") ?? element;
  row.matches("form, [data-row]") ? row.append(message) : row.after(message);
}

// The message goes beside `element`, or beside a `button` if one is given.
export function showError(element, text, button) {
  document.getElementById(element.getAttribute("aria-errormessage"))?.remove();
  const message = Object.assign(document.createElement("p"), { className: "error", id: `error-${++count}`, textContent: text });
  message.setAttribute("role", "alert");
  message.setAttribute("data-local", "");
  message.toggleAttribute("data-at-button", Boolean(button));
  if (element.matches("input, select, textarea")) {
    element.setAttribute("aria-invalid", "true");
    element.setAttribute("aria-errormessage", message.id);
  }
  // The masthead has no room, so its errors go to the top of the page.
  element.closest("header") ? document.getElementById("messages").append(message) : placeBeside(button ?? element, message);
  for (let fold = message; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
  message.scrollIntoView({ block: "nearest" });
  return message;
}

// A message goes as soon as its mistake is being corrected.
document.addEventListener("input", ({ target }) => {
  document.getElementById(target.getAttribute("aria-errormessage"))?.remove();
  target.removeAttribute("aria-invalid");
  target.removeAttribute("aria-errormessage");
});
