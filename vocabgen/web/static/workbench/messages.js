// Say what happened, and what went wrong.

import { $, element } from "./dom.js";

const SHOWN_MS = 5000;
let timer;

// News goes by itself. An error stays until it is dismissed, or other news comes.
// An `offer` is a button's label and what it does.
export function say(text, kind = "news", offer = kind === "error" && { label: "Dismiss" }) {
  const toast = $("#toast");
  const clear = () => toast.replaceChildren();
  const onclick = () => {
    clear();
    offer.take?.();
  };
  toast.replaceChildren(element("p", { className: kind }, text, offer && element("button", { className: "link", onclick }, offer.label)));
  clearTimeout(timer);
  if (kind !== "error") timer = setTimeout(clear, offer ? 2 * SHOWN_MS : SHOWN_MS);
}

// Load a page, by default this one again, with a message at its top.
export function leave(message, url) {
  sessionStorage.setItem("message", message);
  history.scrollRestoration = url ? "auto" : "manual";
  if (url) location.assign(url);
  else location.reload();
}

// Run a control's work, once at a time. A failure is shown in the form or card that holds it.
export async function attempt(control, work) {
  if (control.ariaBusy) return;
  const trouble = control.closest("dialog, .card")?.querySelector(".trouble");
  if (trouble) trouble.hidden = true;
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (!trouble) return say(error.message, "error");
    Object.assign(trouble, { textContent: error.message, hidden: false });
    trouble.scrollIntoView({ block: "nearest" });
  } finally {
    control.ariaBusy = null;
  }
}

export function onClick(control, work) {
  control.addEventListener("click", () => attempt(control, work));
}

export function onSubmit(form, work) {
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(form, () => work(event.submitter));
  };
}

const left = sessionStorage.getItem("message");
sessionStorage.removeItem("message");
if (left) $("main").prepend(element("p", { className: "notice good", role: "status" }, left));
history.scrollRestoration = "auto";
