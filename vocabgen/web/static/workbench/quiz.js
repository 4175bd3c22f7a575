// Reorder, rename, print and export a quiz.

import { call } from "../api.js";
import "./actions.js";
import { ask } from "./dialogs.js";
import { $, $$ } from "./dom.js";
import { exportFrom, stored } from "./export.js";
import { leave, onClick, say } from "./messages.js";
import { printsFrom } from "./printing.js";

const { id, version } = $("#quiz").dataset;
const path = `/quizzes/${id}`;
let revision = Number($("#quiz").dataset.revision);
let saving = Promise.resolve();

const ids = () => $$("#order > li").map((row) => row.dataset.id);

// Changes go one after another, since each needs the revision that the last one made.
function change(fields) {
  const sent = saving.then(async () => ({ revision } = await call("PATCH", path, { revision, ...fields })));
  saving = sent.catch(() => {});
  return sent;
}

function move(button) {
  const row = button.closest("li");
  const up = button.dataset.move === "up";
  const other = up ? row.previousElementSibling : row.nextElementSibling;
  if (!other) return;
  // Moving the neighbour instead of the row leaves the focus on the button.
  row[up ? "after" : "before"](other);
  row.scrollIntoView({ block: "nearest" });
  change({ ids: ids() }).then(
    () => say("The new order is saved."),
    (error) => say(`The order was not saved. ${error.message}`, "error"),
  );
}

onClick($("#rename"), () =>
  ask("renaming", {
    prepare: (fields) => fields.title.select(),
    submit: (fields) => change({ title: fields.title.value }).then(() => leave("The quiz was renamed.")),
  }),
);
onClick($("#delete"), async () => {
  if (!confirm("Delete this quiz? Its questions stay in the bank.")) return;
  await saving;
  await call("DELETE", `${path}?revision=${revision}`);
  leave("The quiz was deleted.", "/quizzes");
});
for (const button of $$("[data-move]")) button.addEventListener("click", () => move(button));
for (const button of $$("[data-remove]")) {
  onClick(button, async () => {
    await change({ remove: [button.closest("li").dataset.id] });
    leave("The question is out of the quiz, but still in the bank.");
  });
}
if ($("#order")) {
  printsFrom($("#printing"));
  const title = $("h1").textContent.slice(0, 188) + (version && ` (version ${version})`);
  onClick($("#export-items"), () => exportFrom({ ...stored(path, version ? { version } : {}), title, ids: ids() }));
}
