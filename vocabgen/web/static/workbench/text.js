// The form's text: shown with its testable words tinted, or as a box to type in.

import { post } from "../api.js";
import { $, $$, fragment } from "./dom.js";
import { say } from "./messages.js";

// More than this at once was pasted, not typed. A text longer than a chapter waits to be asked.
const PASTED = 40;
const LONGEST_UNASKED = 40_000;
export const CREDIT = ["title", "source", "licence"];

const form = $("#make");
const box = $("#text");
const tinted = $("#tinted");
let flight;
let before = "";

export const clicked = () => $$(":checked", tinted);

const changed = () => form.dispatchEvent(new Event("change"));

export function showText() {
  const hasText = Boolean(box.value.trim());
  form.classList.toggle("has-text", hasText);
  box.hidden = !tinted.hidden;
  $("#edit-text").hidden = tinted.hidden;
  $("#show-words").hidden = !hasText || !tinted.hidden || Boolean(flight);
  $("#clear-text").hidden = $("#origin").hidden = !hasText;
  $("#upload-text").hidden = $("#use-link").hidden = $("#starters").hidden = hasText;
  $("#reading").textContent = flight ? "Finding the words that can be tested…" : "";
  $("#credit").textContent = CREDIT.map((name) => form.elements[name].value).filter(Boolean).join(" · ");
  before = box.value;
}

export function stopTinting() {
  flight?.abort();
  flight = null;
  showText();
}

// `chosen` holds the offsets to tick. They are the server's, in code points, and never computed here.
export async function tint(chosen = clicked().map(({ value }) => value)) {
  flight?.abort();
  const mine = (flight = new AbortController());
  const trouble = $("#source .trouble");
  trouble.hidden = true;
  showText();
  try {
    const fields = new URLSearchParams({ text: box.value, word_list: form.elements.word_list.value });
    const html = await post("/make/text", fields, mine.signal);
    if (mine.signal.aborted) return;
    const focused = [box, $("#show-words"), document.body].includes(document.activeElement);
    place(html, chosen);
    if (focused) tinted.focus({ preventScroll: true });
  } catch (error) {
    if (mine.signal.aborted) return;
    Object.assign(trouble, { textContent: error.message, hidden: false });
  }
  flight = null;
  changed();
}

export let tintedHtml = null;

export function place(html, chosen) {
  tintedHtml = html;
  tinted.replaceChildren(fragment(html ?? ""));
  tinted.hidden = !html;
  for (const word of $$("input", tinted)) word.checked = chosen.includes(word.value);
}

// Offsets mean nothing in another text, so the chosen words go with it.
function untint() {
  place(null, []);
  $("#source .trouble").hidden = true;
  stopTinting();
}

function credit(origin) {
  for (const name of CREDIT) form.elements[name].value = origin[name] ?? "";
  form.elements.model_written.checked = Boolean(origin.model_written);
}

export function setText({ text, origin }) {
  box.value = text;
  credit(origin);
  untint();
  changed();
  if (text && text.length <= LONGEST_UNASKED) tint();
}

// A text that is wholly replaced must not keep the credit of the one before.
let replacing = false;
box.addEventListener("beforeinput", () => {
  replacing = box.selectionEnd - box.selectionStart >= box.value.trim().length;
});
box.addEventListener("input", () => {
  // Chromium may report one insertion once for each of its lines.
  if (box.value === before) return;
  const pasted = box.value.length - (replacing ? 0 : before.length) > PASTED;
  if (replacing || !box.value) credit({});
  untint();
  if (pasted && box.value.trim() && box.value.length <= LONGEST_UNASKED) tint();
});

// A word that is not tinted can still be tested, with the teacher's help.
tinted.addEventListener("click", ({ target }) => {
  const { focusNode, focusOffset, isCollapsed } = getSelection();
  if (!target.matches(".prose p") || !isCollapsed || focusNode?.parentNode !== target) return;
  const words = [...new Intl.Segmenter("en", { granularity: "word" }).segment(focusNode.textContent)];
  const word = words.find(({ index, segment, isWordLike }) => isWordLike && index <= focusOffset && focusOffset <= index + segment.length)?.segment;
  if (!word) return;
  const take = () => {
    const typed = form.elements.words;
    typed.value = [typed.value.trim(), word].filter(Boolean).join("\n");
    changed();
    say(`“${word}” is now under Words. You may be asked for its answer.`);
  };
  say(`vocabgen has no answer ready for “${word}” here.`, "news", { label: "Test it anyway", take });
});

$("#show-words").addEventListener("click", () => tint());
$("#word_list").addEventListener("change", () => tinted.hidden || tint());
$("#edit-text").addEventListener("click", () => {
  tinted.hidden = true;
  changed();
  box.focus();
});
$("#clear-text").addEventListener("click", () => {
  setText({ text: "", origin: {} });
  box.focus();
});
