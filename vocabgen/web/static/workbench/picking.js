// Pick another option, sense or passage for an item.

import { call } from "../api.js";
import { checked, previews } from "./cards.js";
import { ask, STAY } from "./dialogs.js";
import { $, counted, element } from "./dom.js";

// Have the server change, check and measure an item, as one step that can be undone.
export async function apply(work, { item, terms }, label, change, remember = true) {
  const reviewed = await call("POST", "/editor/edit", { item, terms, change, remember });
  work.changeEntry(label, item.id, { item: checked(reviewed) }, reviewed.remembered);
}

// A dialog covers the card, and a choice cannot be judged without the word's sentence.
function showSentence(dialog, { text, start, end }, note) {
  const letters = [...text];
  const [before, word, after] = [[0, start], [start, end], [end]].map((span) => letters.slice(...span).join(""));
  const sentences = new Intl.Segmenter("en", { granularity: "sentence" }).segment(text);
  const { index, segment } = sentences.containing(before.length);
  const rest = Math.max(0, index + segment.length - before.length - word.length);
  $(".context", dialog).replaceChildren(before.slice(index), element("mark", {}, word), after.slice(0, rest), element("small", {}, note));
}

export function swap(work, entry, option) {
  const { options, answer, spare_keys, spare_distractors } = entry.item;
  const old = options[option];
  const spares = (option === answer ? spare_keys : spare_distractors[old]) ?? [];
  ask("swap", {
    prepare(fields, dialog) {
      $("h2", dialog).textContent = `Swap the ${option === answer ? "answer" : "wrong option"} “${old}”`;
      const others = options.filter((each, place) => place !== option && place !== answer).join(", ");
      showSentence(dialog, entry.item.passage, option === answer ? `Wrong options: ${others}` : `Answer: ${options[answer]}. Other options: ${others}`);
      $("#swap-hint").textContent = spares.length
        ? "These pass the same checks, and keep the difficulty that you asked for."
        : "There is no checked spare for it, but you can type a word.";
      const pick = (word) => ({ currentTarget }) => {
        fields.word.value = word;
        currentTarget.form.requestSubmit();
      };
      $("#spares").replaceChildren(...spares.map((word) => element("button", { type: "button", onclick: pick(word) }, word)));
    },
    submit(fields) {
      const word = fields.word.value.trim();
      if (!word) throw new Error("Pick a word, or type one.");
      return apply(work, entry, `the swap of “${old}”`, { swap: { option, word } }, fields.remember.checked);
    },
  });
}

export async function pickSense(work, entry) {
  const { item, terms } = entry;
  const senses = await call("POST", "/editor/senses", { item, terms });
  ask("sense", {
    prepare(fields, dialog) {
      $("h2", dialog).textContent = `Which meaning of “${item.lemma}”?`;
      showSentence(dialog, item.passage);
      $("#senses").replaceChildren(...senses.map((each, place) => senseChoice(each, place, each.sense === item.sense)));
      return $(":checked", dialog);
    },
    async submit(fields) {
      const { sense, definition } = senses[$("#senses :checked")?.value] ?? {};
      if (!sense) throw new Error("Pick a meaning.");
      if (fields.move.checked) return pickPassage(work, entry, sense);
      await apply(work, entry, "the change of meaning", { sense, definition, key: fields.key.value.trim() || null });
    },
  });
}

function senseChoice({ definition, example, keys, chance }, place, isCurrent) {
  const notes = [
    keys.length ? `Answers: ${keys.join(", ")}` : "Needs an answer from you",
    chance !== null && `${Math.round(100 * chance)}% likely in this sentence`,
  ];
  return element(
    "label",
    { className: "tick" },
    element("input", { type: "radio", name: "sense", value: place, checked: isCurrent }),
    element(
      "span",
      {},
      element("b", {}, definition),
      example && element("i", {}, example),
      element("small", {}, notes.filter(Boolean).join(" · ")),
    ),
  );
}

export async function pickPassage(work, { item, terms }, sense) {
  let text = item.at === null ? null : (work.state.request?.text ?? null);
  let offered;

  async function search() {
    offered = await call("POST", "/editor/passages", { item, terms, text, origin: work.state.origin, sense });
    const shown = await previews(offered.map((each) => each.item));
    const offers = shown.map((seen, place) =>
      element(
        "div",
        { className: "offer" },
        element("h3", {}, `Passage ${place + 1}: ${counted(offered[place].item.passage.text.split(/\s+/).length, "word")}`),
        seen,
        ...offered[place].findings.map(({ message }) => element("p", { className: "notice" }, message)),
        element("button", { value: place }, "Use this passage"),
      ),
    );
    const none = `${text ? "Your text" : "The library"} has no other passage for this word. Under Edit you can write one.`;
    $("#passages").replaceChildren(...(offers.length ? offers : [element("p", {}, none)]));
    $("#in-library").hidden = !text;
  }

  await search();
  ask("passage", {
    prepare: (fields, dialog) => $("h2", dialog),
    async submit(fields, button) {
      if (button.value !== "library") {
        return work.changeEntry("the change of passage", item.id, { item: checked(offered[button.value]) });
      }
      text = null;
      await search();
      $("#passage h2").focus();
      return STAY;
    },
  });
}
