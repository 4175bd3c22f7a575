// Fill the form from a file, a link, a word list or the sample.

import { call } from "../api.js";
import { ask } from "./dialogs.js";
import { $ } from "./dom.js";
import { attempt } from "./messages.js";
import { setText } from "./text.js";

function uploads(button, picker, route, use) {
  button.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const body = new FormData();
    body.append("file", picker.files[0]);
    // The same file can then be picked again, once it is mended.
    picker.value = "";
    attempt(button, async () => use(await call("POST", route, body)));
  });
}

function useOne(texts) {
  if (texts.length === 1) return setText(texts[0]);
  ask("part", {
    prepare(fields) {
      const name = ({ text, origin }, place) => `${place + 1}. ${origin.title ?? ""} “${text.slice(0, 40)}…”`;
      fields.chapter.replaceChildren(...texts.map((each, place) => new Option(name(each, place), place)));
    },
    submit: (fields) => setText(texts[fields.chapter.value]),
  });
}

uploads($("#upload-text"), $("#text-file"), "/read/file", useOne);

uploads($("#upload-words"), $("#words-file"), "/read/words", (words) => {
  const box = $("#words");
  box.value = [box.value.trim(), ...words].filter(Boolean).join("\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

$("#use-link").addEventListener("click", () =>
  ask("link", { submit: async (fields) => useOne(await call("POST", "/read/link", { url: fields.url.value })) }),
);

$("#sample").addEventListener("click", ({ currentTarget: { dataset } }) => {
  const origin = { title: dataset.text.split("\n")[0], source: "vocabgen sample", licence: dataset.licence, model_written: true };
  setText({ text: dataset.text, origin });
});
