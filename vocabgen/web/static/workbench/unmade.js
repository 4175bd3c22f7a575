// The words that got no item: why, and what the teacher can do about each.

import { call } from "../api.js";
import { checked } from "./cards.js";
import { ask } from "./dialogs.js";
import { $, $$, counted, element } from "./dom.js";
import { attempt, say } from "./messages.js";

const FIRST_FIELDS = { sentence: "sentence", key: "key", item: "sentence" };
const ALWAYS = [
  { action: "item", label: "Write it myself" },
  { action: "dismiss", label: "Leave it out" },
];
const MOST_UNFOLDED = 3;

export const asDrafts = (entries) => entries.map((entry) => ({ ...entry, status: "draft" }));

export function watchUnmade(work, pickMore) {
  const box = $("#unmade");
  let shown;

  function update() {
    const unmade = work.state?.unmade ?? [];
    if (unmade === shown) return;
    shown = unmade;
    const words = unmade.filter(({ skip }) => skip.word).length;
    box.hidden = !unmade.length;
    box.open ||= unmade.length <= MOST_UNFOLDED || !work.state.entries.length;
    $("summary", box).textContent = words ? `${counted(words, "word")} got no question` : "There are fewer questions than you asked for";
    $("ul", box).replaceChildren(...unmade.map((each) => row(work, each, pickMore)));
  }
  work.watch(update);
  update();
}

function row(work, unmade, pickMore) {
  const { skip, why, remedies } = unmade;
  const offered = [...remedies, ...ALWAYS.filter(({ action }) => !remedies.some((each) => each.action === action))];
  const buttons = offered.map((remedy) => {
    const onclick = ({ currentTarget }) => attempt(currentTarget, () => follow(work, unmade, remedy));
    const label = remedy.action === "dismiss" && !skip.word ? "That will do" : remedy.label;
    return element("button", { className: remedies.includes(remedy) ? "small" : "link", onclick }, label);
  });
  if (!skip.word) buttons.unshift(element("button", { className: "small", onclick: ({ currentTarget }) => attempt(currentTarget, pickMore) }, "Pick more words"));
  const word = skip.word && element("b", {}, skip.word, skip.profile && ` (${skip.profile})`, ": ");
  return element("li", {}, element("p", {}, word, why), element("div", { className: "buttons" }, ...buttons));
}

function follow(work, unmade, remedy) {
  if (remedy.action === "retry") return retry(work, unmade, remedy);
  if (remedy.action === "dismiss") return work.change("leaving it out", { unmade: without(work, unmade) });
  supply(work, unmade, FIRST_FIELDS[remedy.action]);
}

const without = (work, unmade) => work.state.unmade.filter((each) => each !== unmade);

async function retry(work, unmade, remedy) {
  // A skip that came of an earlier remedy has remedies that build on it.
  const changes = { ...unmade.changes, ...remedy.changes };
  const { request, origin } = work.state;
  const made = await call("POST", "/make", { request: { ...request, ...changes }, origin });
  const entries = asDrafts(made.entries);
  if (!unmade.skip.word) {
    // The teacher's verdicts and edits outlast a wider search.
    const held = new Map(work.state.entries.map((entry) => [entry.item.lemma, entry]));
    const more = entries.filter(({ item }) => !held.has(item.lemma));
    const room = (request.count ?? Infinity) - held.size;
    const added = request.profile === "each" ? more : more.slice(0, Math.max(0, room));
    const left = added.length < room ? made.unmade : [];
    work.change("the remedy", { request: made.request, entries: joined(work, added), unmade: [...without(work, unmade), ...left] });
    return say(`Added ${counted(added.length, "question")}.`);
  }
  const again = made.unmade.map((each) => ({ ...each, changes }));
  const fields = { entries: joined(work, entries), unmade: work.state.unmade.flatMap((each) => (each === unmade ? again : each)) };
  work.change("the remedy", fields, { id: entries[0]?.item.id });
  say(entries.length ? `Added a question on “${entries[0].item.target}”.` : "That made no question either. Try another way.");
}

// New items from the text take their place in it. Others go last.
export function joined(work, added) {
  const entries = [...work.state.entries];
  for (const entry of added) {
    const { id, at } = entry.item;
    if (entries.some(({ item }) => item.id === id)) continue;
    const later = at === null ? -1 : entries.findIndex(({ item }) => item.at > at);
    entries.splice(later < 0 ? entries.length : later, 0, entry);
  }
  return entries;
}

function supply(work, unmade, first) {
  const { request, origin } = work.state;
  const { skip, terms, changes } = unmade;
  ask("supply", {
    prepare(fields) {
      fields.word.value = skip.word ?? "";
      return fields[skip.word ? first : "word"];
    },
    async submit(fields) {
      const [word, sentence, key] = ["word", "sentence", "key"].map((name) => fields[name].value.trim() || null);
      if (!sentence && !key) throw new Error("Give a sentence, the right answer, or both.");
      const reviewed = await call("POST", "/editor/supply", {
        ...{ word, sentence, key, terms, origin },
        distractors: $$("#supply [name=distractor]").map((field) => field.value.trim()).filter(Boolean),
        text: { ...request, ...changes }.text,
        at: skip.at,
        remember: fields.remember.checked,
      });
      const { item, remembered } = reviewed;
      if (work.state.entries.some((each) => each.item.id === item.id)) throw new Error("You have this question already.");
      const added = joined(work, asDrafts([{ item: checked(reviewed), terms }]));
      work.change("the new question", { entries: added, unmade: without(work, skip.word && unmade) }, { id: item.id, remembered });
    },
  });
}
