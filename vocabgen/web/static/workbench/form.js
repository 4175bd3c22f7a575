// Keep the form's parts in step with each other, and keep what was typed.

import { $, $$, counted } from "./dom.js";
import { keep, recall } from "./memory.js";
import "./sources.js";
import { clicked, place, showText, tintedHtml } from "./text.js";

const FACTORS = ["rpd", "sim", "dwd"];
// The server names a mistake by the request's field, which may have two controls here.
const CONTROLS = { level: "level_from", bounds: "rpd_low", at: "text" };

export const form = $("#make");
const fields = form.elements;

export const typed = () => new URLSearchParams(new FormData(form));

export function pointAt(field) {
  for (const control of $$("[aria-invalid]", form)) control.ariaInvalid = null;
  const control = field && $(`[name="${CONTROLS[field] ?? field}"]`, form);
  if (!control) return;
  control.closest("details")?.setAttribute("open", "");
  control.ariaInvalid = "true";
  control.focus();
}

function showChoice() {
  const words = clicked().map((box) => box.parentElement.textContent);
  const listed = fields.words.value.trim();
  $("#automatic").hidden = Boolean(words.length || listed);
  $("#chosen").hidden = !$("#automatic").hidden;
  const parts = [words.length && `${counted(words.length, "word")} chosen`, listed && (words.length ? "and those typed" : "Your own words")];
  $("#chosen-count").textContent = parts.filter(Boolean).join(", ");
  $("#chosen-words").textContent = words.join(", ") || "Each word that you typed gets a question.";
  $("#unchoose").hidden = Boolean(listed);
  fields.words.rows = Math.min(8, Math.max(2, fields.words.value.split("\n").length));
}

function showDifficulty(control) {
  const own = [...FACTORS, "spread"].includes(control?.name);
  if (own) fields.difficulty.value = "own";
  if (control?.name === "difficulty") fields.spread.value = "one";
  const { withText, fromLibrary, description } = $("[name=difficulty]:checked").dataset;
  const letters = fields.text.value.trim() ? withText : fromLibrary;
  if (letters) FACTORS.forEach((factor, place) => (fields[factor].value = letters[place]));
  for (const radio of $$("#factors [type=radio]")) radio.disabled = fields.spread.value !== "one";
  $("#difficulty-hint").textContent = description;
}

function update(event) {
  showText();
  showChoice();
  showDifficulty(event?.target);
  $("#wiki").hidden = fields.online.value !== "wiki";
  keep("form", { values: [...typed()], tinted: tintedHtml });
}

function restore({ values, tinted }) {
  const saved = new URLSearchParams(values);
  for (const control of $$("[name]", form)) {
    const known = control.type !== "select-one" || [...control.options].some(({ value }) => value === saved.get(control.name));
    if (control.type === "checkbox") control.checked = saved.getAll(control.name).includes(control.value);
    else if (control.type === "radio") control.checked ||= saved.get(control.name) === control.value;
    else if (known) control.value = saved.get(control.name) ?? "";
  }
  place(tinted, saved.getAll("at"));
}

$("#unchoose").addEventListener("click", () => {
  for (const box of clicked()) box.checked = false;
  update();
  fields.count.focus();
});
form.addEventListener("input", update);
form.addEventListener("change", update);
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

const saved = recall("form");
if (saved) restore(saved);
update();
