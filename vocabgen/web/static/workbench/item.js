// A saved item in the editor. Changes stay in this tab until they are saved.

import { call } from "../api.js";
import "./actions.js";
import { previews } from "./cards.js";
import { ask, STAY } from "./dialogs.js";
import { $, $$, element, tagsIn } from "./dom.js";
import { startEditor } from "./editor.js";
import { forget } from "./memory.js";
import { leave, onClick } from "./messages.js";
import { Work } from "./work.js";

const loaded = JSON.parse($("#saved").dataset.entry);
const path = `/bank/items/${loaded.item.id}`;
const work = new Work(path);
const tags = $("[name=tags]");

// `base` is the saved entry that the draft began from.
const draftOf = ({ item, status, tags, revision }) => ({ base: { item, status, tags, revision }, entries: [{ item, status, tags }] });

function changes() {
  const { base, entries: [mine] } = work.state;
  return Object.fromEntries(Object.entries(mine).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(base[name])));
}

const isChanged = () => Object.keys(changes()).length > 0;

function update() {
  $("#state").textContent = isChanged() ? "You have changes that are not saved." : "Saved.";
  $("#discard").disabled = !isChanged();
  tags.value = work.state.entries[0].tags.join(", ");
}

async function save(revision, changed) {
  try {
    await call("PATCH", path, { revision, ...changed });
  } catch (error) {
    if (error.code !== "conflict") throw error;
    return reconcile(await call("GET", path));
  }
  forget(work.name);
  leave("Your changes are saved.");
}

async function reconcile(theirs) {
  const { base, entries: [mine] } = work.state;
  // What was left alone here keeps the other's change. Tags have no versions, so none is dropped.
  const added = theirs.tags.filter((tag) => !base.tags.includes(tag));
  const changed = { ...changes(), tags: [...new Set([...mine.tags, ...added])] };
  const merged = { ...theirs, ...changed };
  const shown = await previews([theirs.item, merged.item]);
  $("#conflict").classList.toggle("same-passage", JSON.stringify(theirs.item.passage) === JSON.stringify(merged.item.passage));
  [["#theirs", theirs], ["#mine", merged]].forEach(([side, entry], place) => {
    const marks = `Status: ${entry.status}. Tags: ${entry.tags.join(", ") || "none"}.`;
    $(side).replaceChildren(shown[place], element("p", { className: "hint" }, entry.item.feedback), element("p", { className: "hint" }, marks));
  });
  ask("conflict", {
    prepare: (fields, dialog) => $("h2", dialog),
    submit(fields, button) {
      if (button.value === "theirs") return work.change("taking the other version", draftOf(theirs));
      // If it has changed yet again, the dialog stays and shows the newest.
      return save(theirs.revision, changed).then(() => STAY);
    },
  });
}

if (!work.state || !isChanged()) work.reset(draftOf(loaded));

tags.addEventListener("change", () => work.change("the tags", { entries: [{ ...work.state.entries[0], tags: tagsIn(tags.value) }] }));
onClick($("#save-item"), () => (isChanged() ? save(work.state.base.revision, changes()) : leave("There was nothing to save.")));
onClick($("#discard"), () => work.change("discarding your changes", draftOf(loaded)));
for (const button of $$("[data-item]")) {
  onClick(button, () => work.changeEntry("going back to that version", loaded.item.id, { item: JSON.parse(button.dataset.item) }));
}
startEditor(work, $("#save-item"));
work.watch(update);
update();
