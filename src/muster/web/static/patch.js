// Brings part of the page up to date in place, so that focus, scrolling and typing all survive.
//
// Only attributes and text are changed. A browser stops following a control's `value`, `checked`
// and `selected` attributes once someone has touched it, which is what keeps a half-filled form.

const keyOf = (node) =>
  node.nodeType !== Node.ELEMENT_NODE
    ? node.nodeName
    : `${node.nodeName}:${
        node.getAttribute("id") ??
        node.getAttribute("data-key") ??
        node.getAttribute("action") ??
        (node.nodeName === "OPTION" ? node.value : "")
      }`;

// These belong to the reader or to forms.js, and the server knows nothing of them.
const LOCAL_ATTRIBUTES = ["open", "aria-invalid", "aria-errormessage", "aria-busy"];
const isLocal = (node) => node?.hasAttribute?.("data-local");

export function patchChildren(old, fresh, added = []) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (isLocal(child)) continue;
    const key = keyOf(child);
    spare.has(key) ? spare.get(key).push(child) : spare.set(key, [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  // Whoever is chosen stays on offer, or the form would silently be about someone else.
  for (const gone of [...spare.values()].flat()) {
    if (gone.selected && gone.closest(".picker")) continue;
    // Not `gone.remove()`: in a form, a button that is named "remove" hides that method.
    old.removeChild(gone);
  }

  let next = old.firstChild;
  for (const [match, child] of pairs) {
    while (isLocal(next)) next = next.nextSibling;
    // Moving an element would cost it the focus, so white space gives way to it instead.
    if (match?.nodeType === Node.ELEMENT_NODE) {
      let ahead = next;
      while (ahead && ahead !== match && ahead.nodeType !== Node.ELEMENT_NODE) ahead = ahead.nextSibling;
      if (ahead === match) next = match;
    }
    if (match && match === next) next = next.nextSibling;
    else old.insertBefore(match ?? child, next);
    if (match) patch(match, child, added);
    else if (child.nodeType === Node.ELEMENT_NODE) added.push(child);
  }
  return added;
}

function patch(old, fresh, added) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // An element with `data-own`, such as a chart or a new link, is filled in by a request of its own.
  if (old.hasAttribute("data-own") || fresh.hasAttribute("data-unchanged")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !LOCAL_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // What the reader has folded stays folded.
    if (name === "open" && old.hasAttribute("data-fold")) continue;
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh, added);
}
