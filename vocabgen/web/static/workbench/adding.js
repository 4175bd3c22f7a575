// Add questions on more words, and keep the review as it is.

import { call, post } from "../api.js";
import { ask } from "./dialogs.js";
import { $, $$, counted, fragment } from "./dom.js";
import { say } from "./messages.js";
import { asDrafts, joined } from "./unmade.js";

export async function addWords(work) {
  const { request, origin } = work.state;
  const fields = new URLSearchParams({ text: request.text, word_list: request.word_list ?? "" });
  const tinted = fragment(request.text ? await post("/make/text", fields) : "");
  const tested = work.state.entries.map(({ item }) => item.target?.toLowerCase());
  for (const box of $$("input", tinted)) {
    box.defaultChecked = box.disabled = tested.includes(box.parentElement.textContent.toLowerCase());
  }
  $("#more-words").replaceChildren(...$$(".legend, .prose", tinted));
  ask("more", {
    prepare: ({ typed }, dialog) => (request.text ? $("h2", dialog) : typed),
    async submit({ typed }) {
      const at = $$("#more-words :checked:enabled").map(({ value }) => Number(value));
      const words = typed.value.split(",").map((word) => word.trim()).filter(Boolean);
      if (!at.length && !words.length) throw new Error("Click a word, or type one.");
      const changes = { at: at.length ? at : null, words: words.length ? words : null, count: null, level: null };
      const made = await call("POST", "/make", { request: { ...request, ...changes }, origin });
      if (made.job) return say("That is a large request, so it is being made under Jobs.");
      const entries = joined(work, asDrafts(made.entries));
      const added = entries.length - work.state.entries.length;
      // The teacher has now chosen for themselves, so a shortfall is no longer news.
      const unmade = [...work.state.unmade.filter(({ skip }) => skip.word), ...made.unmade.map((each) => ({ ...each, changes }))];
      work.change("adding words", { entries, unmade }, { id: made.entries[0]?.item.id });
      say(`Added ${counted(added, "question")}.${made.unmade.length ? " The words that got none are listed at the top." : ""}`);
    },
  });
}
