// Keeps the figures and the sample career beside the world editor in step with its tables.

import { patchChildren } from "./patch.js";

// Careers rolled for each side: a few for a chart at once, and then many for a more exact one.
const SAMPLES = [100, 4000];
const PAUSE_MS = 400;
const byId = (id) => document.getElementById(id);
let charted, running;

async function draw(id, path, more, signal) {
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
  const body = new URLSearchParams([...new FormData(byId("trial")), ...Object.entries(more)]);
  const response = await fetch(`/referee/world/${path}`, { method: "POST", headers, body, signal });
  const answer = await response.text();
  if (!response.ok) throw new RangeError(answer);
  patchChildren(byId(id), new DOMParser().parseFromString(answer, "text/html").body);
}

function say(status) {
  byId("charts")?.classList.toggle("stale", Boolean(status));
  byId("chart-status")?.replaceChildren(status);
}

function fail(error) {
  if (error.name === "AbortError") return;
  // An error would only come again, but a lost request is tried again at the next refresh.
  if (!(error instanceof RangeError)) charted = null;
  say(error instanceof RangeError ? error.message : "Muster did not answer, so these figures are out of date.");
}

async function follow() {
  const trial = byId("trial");
  const wanted = trial && `${trial.dataset.version} ${trial.elements.terms.value}`;
  if (wanted === charted) return;
  charted = wanted;
  running?.abort();
  if (!trial) return;
  byId("sample").replaceChildren();
  if ("blocked" in trial.dataset) return say("These figures are out of date until the errors are corrected.");
  const { signal } = (running = new AbortController());
  await draw("charts", "compare", { count: SAMPLES[0] }, signal);
  say("");
  // The slower work waits for a pause in the typing.
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  await draw("sample", "sample", {}, signal);
  await draw("charts", "compare", { count: SAMPLES[1] }, signal);
}

document.addEventListener("changed", () => follow().catch(fail));
document.addEventListener("change", () => follow().catch(fail));
document.addEventListener("click", ({ target }) => target.id === "another" && draw("sample", "sample", {}).catch(fail));
follow().catch(fail);
