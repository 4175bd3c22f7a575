// The review of newly made items, up to their being printed, exported or saved.

import { call } from "../api.js";
import { addWords } from "./adding.js";
import { ask } from "./dialogs.js";
import { $, counted, element, tagsIn } from "./dom.js";
import { startEditor } from "./editor.js";
import { exportFrom, posted } from "./export.js";
import { forget } from "./memory.js";
import { leave, onClick } from "./messages.js";
import { printsFrom } from "./printing.js";
import { watchUnmade } from "./unmade.js";
import { write } from "./wording.js";
import { Work } from "./work.js";

export const work = new Work("review");

const kept = () => work.state?.entries.filter(({ status }) => status !== "rejected") ?? [];
const items = () => kept().map(({ item }) => item);
const having = (status) => work.state.entries.filter((entry) => entry.status === status).length;

function title() {
  const { request, origin } = work.state;
  return (request.text && origin.title?.slice(0, 200)) || "Vocabulary quiz";
}

function update() {
  if (!work.state) return;
  const count = kept().length;
  $("#review-title").textContent = count ? counted(count, "question") : "No questions yet";
  const verdicts = ["approved", "rejected"].filter(having).map((status) => `${having(status)} ${status}`);
  $("#tally").textContent = `${[...verdicts, "not saved yet"].join(", ").replace(/^n/, "N")}.`;
  $("#seed-used").textContent = work.state.request.seed;
  $("#warnings").replaceChildren(...work.state.warnings.map((text) => element("p", { className: "notice" }, text)));
  for (const id of ["#print-items", "#export-items", "#save-items"]) $(id).disabled = !count;
  $("#approve-rest").hidden = !having("draft");
}

function save() {
  ask("save", {
    prepare(fields) {
      const rejected = having("rejected") ? ` Those that you rejected are left out.` : "";
      $("#saving").textContent = `${counted(kept().length, "question")} will go in your bank, to edit and use again.${rejected}`;
      fields.title.value = title();
      fields.title.select();
      fields.title.disabled = false;
      fields.bank_only.onchange = () => (fields.title.disabled = fields.bank_only.checked);
    },
    async submit(fields) {
      const { ids, quiz } = await call("POST", "/keep", {
        entries: kept().map(({ item, status }) => ({ item, status })),
        tags: tagsIn(fields.tags.value),
        title: fields.bank_only.checked ? null : fields.title.value,
      });
      work.reset();
      // The next quiz must not begin with this one's words.
      forget("form");
      leave(`Saved ${counted(ids.length, "question")}.`, quiz ? `/quizzes/${quiz}` : "/bank");
    },
  });
}

function print() {
  ask("print", {
    prepare(fields) {
      fields.namedItem("items").value = JSON.stringify(items());
      fields.title.value = title();
    },
  });
}

function approveRest() {
  const entries = work.state.entries.map((entry) => (entry.status === "draft" ? { ...entry, status: "approved" } : entry));
  work.change("approving the rest", { entries });
  $("#save-items").focus();
}

$("#save-items").addEventListener("click", save);
$("#print-items").addEventListener("click", print);
$("#export-items").addEventListener("click", () =>
  exportFrom({ ...posted({ items: items() }), title: title(), ids: items().map(({ id }) => id) }),
);
$("#approve-rest").addEventListener("click", approveRest);
onClick($("#add-word"), () => addWords(work));
$("#write").addEventListener("click", () => write(work));
printsFrom($("#print form"));
startEditor(work, $("#save-items"));
watchUnmade(work, () => addWords(work));
work.watch(update);
update();
