// Edit any text of an item, or write one from nothing.

import { call } from "../api.js";
import { checked } from "./cards.js";
import { ask } from "./dialogs.js";
import { $, $$, element } from "./dom.js";
import { apply } from "./picking.js";

const CREDIT = ["title", "source", "licence"];
const BLANK = { kind: "written", stem: "", options: ["", "", "", ""], answer: 0, feedback: "" };
const MOST_OPTIONS = 26;

const textsOf = ({ passage, stem, definition, feedback }) => ({ passage: passage?.text, stem, definition, feedback });

export function edit(work, entry) {
  const { item } = entry;
  ask("edit", {
    prepare: (fields, dialog) => prepare(item, fields, dialog),
    submit: (fields) => apply(work, entry, "the edit", changeTo(item, fields), fields.remember.checked),
  });
}

export function write(work) {
  ask("edit", {
    prepare: (fields, dialog) => prepare(BLANK, fields, dialog),
    async submit(fields) {
      const { origin, ...written } = changeTo(BLANK, fields);
      if (!written.stem || !written.options) throw new Error("Type the question and at least two options.");
      let reviewed = await call("POST", "/editor/write", written);
      if (origin) reviewed = await call("POST", "/editor/edit", { item: reviewed.item, change: { origin } });
      const entries = [...work.state.entries, { item: checked(reviewed), status: "draft" }];
      work.change("the new question", { entries }, { id: reviewed.item.id });
    },
  });
}

function prepare(item, fields, dialog) {
  $("h2", dialog).textContent = item === BLANK ? "Write a question" : "Edit the question";
  for (const part of $$(".vocabulary", dialog)) part.hidden = item.kind !== "vocabulary";
  for (const [name, text] of Object.entries(textsOf(item))) fields[name].value = text ?? "";
  for (const name of CREDIT) fields[name].value = item.passage?.[name] ?? "";
  fields.passage.setSelectionRange(0, 0);
  fields.passage.rows = item.passage ? 6 : 2;
  $("#edit-options").replaceChildren();
  item.options.forEach((text, place) => addOption(text, place === item.answer));
  $("#add-option").hidden ||= Boolean(item.option_pictures);
  return item.passage ? fields.passage : fields.stem;
}

function addOption(text, isAnswer) {
  const rows = $("#edit-options");
  const letter = String.fromCharCode(65 + rows.children.length);
  const typed = element("input", { name: "option", value: text, ariaLabel: `Option ${letter}`, autocomplete: "off" });
  const mark = element("input", { type: "radio", name: "answer", checked: isAnswer, ariaLabel: `${letter} is the answer` });
  rows.append(element("div", {}, element("label", { className: "tick" }, mark, letter), typed));
  $("#add-option").hidden = rows.children.length === MOST_OPTIONS;
  return typed;
}

// Only what was changed is sent, so that the server can make the rest follow.
function changeTo(item, fields) {
  const differs = (name, old) => fields[name].value !== (old ?? "");
  const change = {};
  for (const [name, old] of Object.entries(textsOf(item))) {
    if (differs(name, old)) change[name] = fields[name].value;
  }
  if (CREDIT.some((name) => differs(name, item.passage?.[name]))) {
    const stated = Object.fromEntries(CREDIT.map((name) => [name, fields[name].value.trim() || null]));
    change.origin = { ...stated, model_written: item.passage?.model_written ?? false };
  }
  // An option that was emptied is dropped, unless it is the label of a picture.
  const rows = $$("#edit-options > div")
    .map((row) => ({ text: $("[name=option]", row).value.trim(), right: $("[name=answer]", row).checked }))
    .filter(({ text }) => text || item.option_pictures);
  const [options, answer] = [rows.map(({ text }) => text), rows.findIndex(({ right }) => right)];
  if (answer < 0) throw new Error("The option marked as the answer is empty. Type it, or mark another.");
  if (fields.fresh.checked) return { ...change, key: options[answer] };
  if (options.length < 2) throw new Error("A question needs at least two options.");
  const same = answer === item.answer && JSON.stringify(options) === JSON.stringify(item.options);
  return same ? change : { ...change, options, answer };
}

$("#add-option").addEventListener("click", () => addOption("", false).focus());
