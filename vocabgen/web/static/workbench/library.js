// Add texts and graded lists.

import { call } from "../api.js";
import "./actions.js";
import { ask } from "./dialogs.js";
import { $, $$, counted, filled } from "./dom.js";
import { leave } from "./messages.js";

function report({ collection, added, unchanged, failures }) {
  const faults = failures.map(({ message }) => message).join(" ");
  if (faults && !added) throw new Error(faults);
  const parts = [`Added ${counted(added, "text")}.`, unchanged && `Already there: ${unchanged}.`, faults && `Not added: ${faults}`];
  leave(parts.filter(Boolean).join(" "), `/library?${new URLSearchParams({ collection })}`);
}

const ADDING = {
  async pasting(form) {
    const { text, ...filing } = filled(form);
    report(await call("POST", "/library/texts", { ...filing, texts: [{ text }] }));
  },
  async uploading(form) {
    report(await call("POST", "/library/uploads", new FormData(form)));
  },
  async linking(form) {
    const { urls, ...filing } = filled(form);
    report(await call("POST", "/library/urls", { ...filing, urls: urls.trim().split(/\s+/) }));
  },
  async grading(form) {
    const { name, words } = await call("POST", "/levels", new FormData(form));
    leave(`The list “${name}” has ${counted(words, "word")}.`);
  },
};

for (const button of $$("[data-open]")) {
  const id = button.dataset.open;
  button.addEventListener("click", () => ask(id, { submit: () => ADDING[id]($(`#${id} form`)) }));
}
