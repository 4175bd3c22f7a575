// Select items of the bank, and do one thing to them all.

import { call } from "../api.js";
import "./actions.js";
import { ask } from "./dialogs.js";
import { $, $$, counted, tagsIn } from "./dom.js";
import { exportFrom, posted } from "./export.js";
import { leave, onClick } from "./messages.js";

const boxes = $$("[name=id]");
const filter = JSON.parse($("#found").dataset.filter);
const total = Number($("#found").dataset.total);
const PER_CALL = 500;
let everything = false;

const ticked = () => boxes.filter((box) => box.checked);
const size = () => (everything ? total : ticked().length);
// The page lists the newest first, but a quiz or a file should have them as they were made.
const ids = () => ticked().map(({ value }) => value).reverse();

function selection() {
  if (everything) return { filter };
  return { ids: ids(), revisions: Object.fromEntries(ticked().map((box) => [box.value, Number(box.dataset.revision)])) };
}

function update() {
  const wholePage = ticked().length === boxes.length;
  everything &&= wholePage;
  Object.assign($("#select-page"), { checked: wholePage, indeterminate: !wholePage && size() > 0 });
  $("#selected").textContent = size() ? `${size().toLocaleString("en")} selected` : counted(total, "question");
  $("#select-all").hidden = !wholePage || size() === total;
  $("#bulk").disabled = !size();
}

async function everyId() {
  const found = [];
  for (let page = 1; page <= Math.ceil(total / PER_CALL); page++) {
    const { entries } = await call("GET", `/bank/items?${new URLSearchParams({ ...filter, page, per_page: PER_CALL })}`);
    found.push(...entries.map(({ item }) => item.id));
  }
  return found.reverse();
}

async function mark(marks) {
  const { items } = await call("POST", "/bank/mark", { ...selection(), ...marks });
  leave(`Changed ${counted(items, "question")}.`);
}

async function addToQuiz({ quiz, title }) {
  const add = everything ? await everyId() : ids();
  const { id } = await (quiz.value
    ? call("PATCH", `/quizzes/${quiz.value}`, { add })
    : call("POST", "/quizzes", { title: title.value, ids: add }));
  leave(`The quiz has the ${counted(add.length, "question")} that you selected.`, `/quizzes/${id}`);
}

function askForTitle() {
  const { quiz, title } = $("#adding form").elements;
  $("#new-title").hidden = Boolean(quiz.value);
  title.required = !quiz.value;
}

$("#select-page").addEventListener("input", ({ target }) => boxes.forEach((box) => (box.checked = target.checked)));
$("#found").addEventListener("change", update);
$("#quiz").addEventListener("change", askForTitle);
onClick($("#select-all"), () => {
  everything = true;
  update();
});
for (const button of $$("[data-status]")) onClick(button, () => mark({ status: button.dataset.status }));
onClick($("#retag"), () =>
  ask("tagging", { submit: ({ add, remove }) => mark({ add_tags: tagsIn(add.value), remove_tags: tagsIn(remove.value) }) }),
);
onClick($("#to-quiz"), () => ask("adding", { prepare: askForTitle, submit: addToQuiz }));
onClick($("#export-items"), () => exportFrom({ ...posted({ selection: selection() }), title: filter.tag ?? "Vocabulary quiz" }));
onClick($("#delete"), async () => {
  if (!confirm(`Delete ${counted(size(), "question")} from the bank and from every quiz?`)) return;
  const { items } = await call("POST", "/bank/delete", selection());
  leave(`Deleted ${counted(items, "question")}.`);
});
